"""The loop in which a curator teaches the cue detector. Pages and `simulate` share it."""

BATCH = 10
"""Decisions between one turn and the next."""

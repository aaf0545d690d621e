"""The loop in which a curator teaches the cue detector. Pages and `simulate` share it."""

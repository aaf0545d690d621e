"""Labelling a test set, blind."""

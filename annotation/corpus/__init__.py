"""Importing papers."""

"""Ranking sentences, and reviewing them."""

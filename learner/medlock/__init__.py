"""Weakly supervised hedge classification (Medlock and Briscoe 2007)."""

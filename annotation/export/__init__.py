"""Taking sentences and labels out."""

"""Reading and searching papers."""

"""Projects, their people and their home page."""

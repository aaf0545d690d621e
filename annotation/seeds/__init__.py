"""Making and cleaning seeds."""

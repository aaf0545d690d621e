"""Text, features, models and metrics for hedge detection."""

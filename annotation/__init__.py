"""The Django app: one folder a step of the work."""

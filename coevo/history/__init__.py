"""A run's record: its identity, its file, and the store that keeps it."""

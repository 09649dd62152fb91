"""A user's own Python, inside a run."""

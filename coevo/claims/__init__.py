"""Tidy data in, verdicts out."""

"""Histories in, tidy data out."""

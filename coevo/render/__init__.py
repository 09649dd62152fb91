"""Tidy data in, tables, figures and pages out."""

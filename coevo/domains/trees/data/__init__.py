"""Data as people have it, in files and in arrays."""

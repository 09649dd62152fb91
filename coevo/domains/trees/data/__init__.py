"""Data as people have it, in CSV files and in arrays."""

"""Domains written as plain NumPy functions."""

"""Fit the constants of trees by least squares."""

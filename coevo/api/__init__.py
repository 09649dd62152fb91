"""The Python interface, for notebooks and scripts. `coevo` itself offers each of its calls."""

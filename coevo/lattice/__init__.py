"""The algorithm of Williams (2004), section 2.3, for any domain. Start at `evolve.py`."""

"""Williams (2004): genetic programming on a lattice. Start reading at `evolve.py`."""

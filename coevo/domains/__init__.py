"""What hosts and problems are, for the lattice to evolve."""

"""Rules of cellular automata as hosts, and rings to classify by density as problems."""

"""Trees as SymPy expressions: node for node, or as a short formula."""

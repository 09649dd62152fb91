"""Expression trees as hosts, and the points of a formula or a data set as problems."""

"""A scikit-learn regressor on top of `coevo.run`."""

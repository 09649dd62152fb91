"""Sim and Jun (1998): bit strings and their parasitic schemata. Start at `algorithm.py`."""

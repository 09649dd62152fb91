"""Sim and Jun (1998): hosts are bit strings, and parasites are schemata. Start at `algorithm.py`."""

"""The default solver for one-vs-all. Start at `descent.py`."""

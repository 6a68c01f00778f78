"""A file's bytes as named arrays. Start at `variables.py`."""

"""Trying a function, and saying what is wrong with it."""

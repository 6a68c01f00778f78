"""Tabs and panels that only one page has."""

"""Marking a whole class."""

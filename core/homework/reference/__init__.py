"""The right values, and the known mistakes."""

"""Checking Octave solutions, through an installed Octave."""

"""Checking a learner's solution, and naming its mistake."""

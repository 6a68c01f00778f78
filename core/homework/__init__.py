"""Checking a learner's solution, and naming its mistake.

Python goes through loading -> identifying -> calling -> judging, and `checking` joins them up.
"""

"""A learner's files, turned into functions."""

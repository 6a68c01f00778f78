"""The one error that bad input raises."""


class InputError(ValueError):
    """Says what is wrong with the input and what to do. Any other exception is a bug."""

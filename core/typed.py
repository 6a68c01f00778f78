"""λ as people type it."""

import re

from .errors import InputError

MAX_LAMBDA = 1e6  # the course's weights are all but zero long before this
NUMBER = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
THOUSANDS = re.compile(r"\+?[1-9]\d{0,2},\d{3}")
MAX_LENGTH = 40  # characters: twice what a float can use


def read_lambda(text: str) -> float:
    """From "0.5", "0,5" or "5e-1", to the six figures that the pages show."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if THOUSANDS.fullmatch(text):
        raise InputError("That comma could mark thousands or decimals. Type 1000 or 1.5.")
    if len(text) <= MAX_LENGTH and NUMBER.fullmatch(text):
        lam = float(text.replace(",", "."))
        if lam <= MAX_LAMBDA:
            return float(f"{lam:g}")
    raise InputError(f"λ must be a number from 0 to {MAX_LAMBDA:.0f}, such as 0.5 or 1e-3.")

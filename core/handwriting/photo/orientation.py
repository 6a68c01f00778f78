"""Which way up a page is, from how well it reads each way."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..reading import READS_WELL, Reading

TURNS = {1: "a quarter turn clockwise", 2: "half a turn", 3: "a quarter turn anticlockwise"}

USUAL_WIDTH = 0.85  # of its height: five digits in six are narrower

# The rest are log-likelihoods.
PRIORS = (0.0, -2.5, -4.0, -2.5)  # by quarter turns: most pages are upright, few upside down
# By a digit's confidence. Upright pen digits nearly all get over 0.94, and most turned ones less.
CLARITY = {0.0: -5.0, 0.5: -3.0, 0.8: -1.9, 0.9: -1.2, 0.95: -0.6, 0.98: 0.0}
PLAINLY_UPRIGHT = -0.3  # for each digit: a page this clear is not tried any other way
PROVEN = -1.7  # for each digit: a turned page that reads worse may only be the least bad
CLEAR_LEAD = 1.5  # over every way that reads differently, or the answer is in doubt
WIDE_COST = 4.0  # times the log of how much wider than usual a digit is
COLUMN_COST = 0.7  # for a digit alone in its row, as each is in a row that lies on its side
LOST_COST = 3.0  # for each digit, if all the ink were passed over


@dataclass(frozen=True)
class WayUp:
    turns: int
    is_sure: bool


def way_up(read: Callable[[int], Reading], all_ink: float) -> WayUp:
    """`read` reads the page after some quarter turns. `all_ink` is the area of its marks."""
    upright = read(0)
    if _fit(upright, all_ink) > PLAINLY_UPRIGHT:
        return WayUp(0, is_sure=True)
    readings = [upright, read(1), read(2), read(3)]
    most_ink = max(map(_ink, readings))
    fits = np.array([_fit(reading, most_ink) for reading in readings])
    scores = PRIORS + fits * len(readings[fits.argmax()].digits)
    turns = int(scores.argmax())
    if (
        len(upright.digits) == len(readings[turns].digits) == 1
        and upright.digits[0].confidence > READS_WELL
    ):
        turns = 0  # one digit is too little evidence to overrule a clear reading
    best = readings[turns]
    if best.is_mostly_not_digits:
        return WayUp(0, is_sure=False)
    has_a_rival = any(
        scores[turns] - score < CLEAR_LEAD and reading.best_guess != best.best_guess
        for reading, score in zip(readings, scores, strict=True)
    )
    # On its side, any dash is a 1, and a word can be a column of digits.
    is_column = 2 * _alone(best) > len(best.rows)
    is_proven = fits[turns] > PROVEN and not _only_lines(best) and not is_column
    return WayUp(turns, is_sure=not has_a_rival and (not turns or is_proven))


def _fit(reading: Reading, all_ink: float) -> float:
    """Its digits' mean log-likelihood, by their shapes, their layout and the ink left over."""
    shapes = [max(digit.ink.width / digit.ink.height / USUAL_WIDTH, 1) for digit in reading.digits]
    return float(
        _clarity(reading)
        - WIDE_COST * np.mean(np.log(shapes))
        - COLUMN_COST * _alone(reading) / len(shapes)
        - LOST_COST * max(0, 1 - _ink(reading) / all_ink)
    )


def _clarity(reading: Reading) -> float:
    confidences = [digit.confidence for digit in reading.digits]
    return float(np.interp(confidences, list(CLARITY), list(CLARITY.values())).mean())


def _alone(reading: Reading) -> int:
    return sum(len(row) == 1 for row in reading.rows) if len(reading.rows) > 1 else 0


def _ink(reading: Reading) -> float:
    return sum(digit.ink.area for digit in reading.digits)


def _only_lines(reading: Reading) -> bool:
    return all(digit.value == 1 for digit in reading.digits)

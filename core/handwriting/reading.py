"""From the marks on a page to its text: the part that strokes and photos share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Matrix, Vector
from ..pixels import FEATURES, to_features
from .grouping import distance, group, may_be_several, mend, separate
from .guess import Guess, guess
from .ink import Ink, join
from .rows import into_rows, slant

MAX_SEPARATED = 20  # cutting is slow, and a page with more such marks is not of digits
LEVEL = math.radians(10)  # a row slanted less than this is read as it stands

# Telling one broken digit from a small page of them.
MAX_FRAGMENTS = 16  # even a dry pen breaks a digit into fewer pieces
FULL_HEIGHT = 0.7  # of the whole: a piece this tall is a digit in a row, not a fragment
READS_WELL = 0.8  # confidence: pieces this clear are likely to be digits themselves
HAIRLINE_GAP = 0.07  # of the whole: so they are joined only across a gap this fine
WIDEST_BREAK = 0.25  # of the whole: a wider gap is a space, however poorly the pieces read
WHOLE_READS = 0.7  # confidence: joining must give a clear digit


@dataclass(frozen=True, eq=False)
class Digit:
    value: int  # always the best guess, even in doubt
    confidence: float
    doubt: bool
    picture: Matrix  # (28, 28), prepared as MNIST was
    ink: Ink  # where it lies on the page

    @property
    def x(self) -> Vector:
        """The course's row of 400."""
        return to_features(self.picture[None]).ravel()


@dataclass(frozen=True, eq=False)
class Reading:
    rows: tuple[tuple[Digit, ...], ...]

    @property
    def text(self) -> str:
        return "\n".join("".join(str(digit.value) for digit in row) for row in self.rows)

    @property
    def digits(self) -> list[Digit]:
        return [digit for row in self.rows for digit in row]

    @property
    def doubt(self) -> bool:
        return any(digit.doubt for digit in self.digits)

    @property
    def X(self) -> Matrix:
        """The digits as the course's rows, for any model to predict from."""
        return np.array([digit.x for digit in self.digits]).reshape(-1, FEATURES)


def read_marks(marks: Sequence[Ink], dot: float, may_touch: bool = False) -> Reading:
    """`dot` is the size up to which a mark has no shape to read."""
    if not marks:
        return Reading(())
    marks = mend(marks)
    angle = slant(marks)
    levelled = [mark.turned(angle) for mark in marks]
    layout = into_rows(levelled)
    # The page may be turned, digits and all, or upright digits may wander up or down it.
    turns = [(marks, 0.0)]
    if abs(angle) > LEVEL:
        turns.append((levelled, angle))
    readings = [
        ([group([page[mark] for mark in row]) for row in layout], turn) for page, turn in turns
    ]
    rows, turn = max(readings, key=lambda reading: _plausibility(reading[0]))
    if one := _as_one_digit(rows, marks):
        rows, turn = [[one]], 0
    elif may_touch:
        suspects = [found for row in rows for found in row if may_be_several(found)]
        parts = {found: separate(found) for found in suspects[:MAX_SEPARATED]}
        rows = [[part for found in row for part in parts.get(found, [found])] for row in rows]
    return Reading(tuple(tuple(_digit(found, turn, dot) for found in row) for row in rows))


def _plausibility(rows: list[list[Guess]]) -> float:
    return float(np.mean([found.confidence for row in rows for found in row]))


def _as_one_digit(rows: list[list[Guess]], marks: Sequence[Ink]) -> Guess | None:
    """A lone digit whose line is broken can look like a small page of them."""
    if not 1 < len(marks) <= MAX_FRAGMENTS:
        return None
    whole, found = join(marks), [each for row in rows for each in row]
    if len(rows) == 1 and max(each.ink.height for each in found) > FULL_HEIGHT * whole.height:
        return None
    downwards = sorted(marks, key=lambda mark: mark.low[1])
    gaps = [distance(join(downwards[:cut]), join(downwards[cut:])) for cut in range(1, len(marks))]
    reads_well = all(each.confidence > READS_WELL for each in found)
    [one] = guess([whole])
    is_close = max(gaps) < (HAIRLINE_GAP if reads_well else WIDEST_BREAK) * whole.size
    return one if is_close and one.confidence > WHOLE_READS else None


def _digit(found: Guess, turn: float, dot: float) -> Digit:
    doubt = not found.sure or found.ink.size <= dot
    return Digit(found.digit, found.confidence, doubt, found.picture, found.ink.turned(-turn))

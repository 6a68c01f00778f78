"""From the marks on a page to its text: the part that strokes and photos share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..arrays import Matrix, Vector
from ..pixels import FEATURES, to_features
from .grouping import distance, group, is_a_column, may_be_several, mend, separate
from .guess import SURE, Guess, guess
from .ink import Ink, join
from .punctuation import find_points, separators, slashes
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

# Telling words from numbers.
FEWEST_LETTERS = 3  # fewer unclear marks may be badly written digits
WORDY = 0.35  # of a row or a page: more of its marks are unclear in prose, and far fewer in numbers
NO_DIGIT = "[?]"


@dataclass(frozen=True, eq=False)
class Digit:
    value: int  # always the best guess, even in doubt
    confidence: float
    doubt: bool
    picture: Matrix  # (28, 28), prepared as MNIST was
    ink: Ink  # where it lies on the page
    is_digit: bool = True  # false for a letter, a slash, a dot or a scribble, which are in doubt
    before: str = ""  # a space, a point or a comma between it and the digit before

    @property
    def text(self) -> str:
        if not self.is_digit:
            return NO_DIGIT
        return f"{self.value}?" if self.doubt else str(self.value)

    @property
    def x(self) -> Vector:
        """The course's row of 400."""
        return to_features(self.picture[None]).ravel()


@dataclass(frozen=True, eq=False)
class Reading:
    rows: tuple[tuple[Digit, ...], ...]

    @property
    def text(self) -> str:
        """With its spaces and points. A digit in doubt is "7?", and other ink is "[?]"."""
        return self.layout.format(*(digit.text for digit in self.digits))

    @property
    def best_guess(self) -> str:
        """One digit for every mark, whatever the doubt, and a line for each row."""
        return "\n".join("".join(str(digit.value) for digit in row) for row in self.rows)

    @property
    def layout(self) -> str:
        """The text with {0}, {1} and so on for `digits`, to be filled with any model's answers."""
        fields = (f"{{{at}}}" if d.is_digit else NO_DIGIT for at, d in enumerate(self.digits))
        return "\n".join("".join(d.before + next(fields) for d in row) for row in self.rows)

    @property
    def is_mostly_not_digits(self) -> bool:
        return 2 * sum(digit.is_digit for digit in self.digits) < len(self.digits)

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

    def doubted(self) -> "Reading":
        """The same, with every digit in doubt."""
        return Reading(tuple(tuple(replace(d, doubt=True) for d in row) for row in self.rows))


def read_marks(
    marks: Sequence[Ink], dot: float, specks: Sequence[Ink], may_touch: bool = False
) -> Reading:
    """`dot` is the size up to which a mark has no shape to read.

    `specks` may be decimal points, whether or not they are among the `marks`.
    """
    if not marks:
        return Reading(())
    marks = mend(marks)
    angle = slant(marks)
    levelled = [mark.turned(angle) for mark in marks]
    layout = into_rows(levelled)
    points = [find_points([marks[mark] for mark in row], specks) for row in layout]
    layout = [
        [mark for mark in row if marks[mark] not in signs]
        for row, signs in zip(layout, points, strict=True)
    ]
    # The page may be turned, digits and all, or upright digits may wander up or down it.
    turns = [(marks, 0.0)]
    if abs(angle) > LEVEL:
        turns.append((levelled, angle))
    readings = [
        ([group([page[mark] for mark in row]) for row in layout], turn) for page, turn in turns
    ]
    rows, turn = max(readings, key=lambda reading: _plausibility(reading[0]))
    if one := _as_one_digit(rows, marks):
        rows, turn, points = [[one]], 0, [{}]
    elif may_touch:
        suspects = [found for row in rows for found in row if may_be_several(found)]
        parts = {found: separate(found) for found in suspects[:MAX_SEPARATED]}
        rows = [[part for found in row for part in parts.get(found, [found])] for row in rows]
    points = [{point.turned(turn): sign for point, sign in signs.items()} for signs in points]
    reading = Reading(tuple(_row(*each, turn, dot) for each in zip(rows, points, strict=True)))
    doubted = sum(digit.doubt for digit in reading.digits)
    return reading.doubted() if _is_wordy(doubted, len(reading.digits)) else reading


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
    if is_a_column(one, marks):
        return None
    is_close = max(gaps) < (HAIRLINE_GAP if reads_well else WIDEST_BREAK) * whole.size
    return one if is_close and one.confidence > WHOLE_READS else None


def _row(row: list[Guess], points: dict[Ink, str], turn: float, dot: float) -> tuple[Digit, ...]:
    before = separators([found.ink for found in row], points)
    starts = [at for at, sign in enumerate(before) if not at or " " in sign]
    digits: list[Digit] = []
    for start, end in pairwise([*starts, len(row)]):
        number = row[start:end]
        strokes = slashes(number)
        has_a_letter = any(found.not_a_digit >= SURE for found in number)
        for at, found in enumerate(number):
            is_digit = found.not_a_digit < SURE and found.ink.size > dot and at not in strokes
            doubt = has_a_letter or not (is_digit and found.sure)
            ink = found.ink.turned(-turn)
            digits.append(
                Digit(
                    found.digit,
                    found.confidence,
                    doubt,
                    found.picture,
                    ink,
                    is_digit,
                    before[start + at],
                )
            )
    if _is_wordy(sum(digit.confidence < READS_WELL for digit in digits), len(digits)):
        return tuple(replace(digit, doubt=True, is_digit=False) for digit in digits)
    return tuple(digits)


def _is_wordy(unclear: int, marks: int) -> bool:
    """Some letters pass for digits (o, l, S, g), so they are known by the company they keep."""
    return unclear >= FEWEST_LETTERS and unclear > WORDY * marks

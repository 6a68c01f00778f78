"""What judging asks of a language, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from numpy.typing import ArrayLike

from ..reference.cases import Case, Part
from ..reference.mistakes import Mistake
from ..report import Result, Verdict

# The learner's value for a case, or None if nothing came back. Rows and columns are both vectors.
#   sigmoid, its gradient, softmax   of z = case.X
#   cost, gradient                   for case.theta, with case.y as ones and zeros
#   training                         (10, n + 1), where row k is for case.y == k
#   predictions                      labels from 1, for case.thetas
#   network cost and gradient        case.y is the right output, from 0; unrolled by columns
#   initialisation                   for a layer of case.theta's shape, (L_out, 1 + L_in)
#   dense layers                     for W = case.theta[:, 1:].T, b = case.theta[:, 0] and case.g
Run = Callable[[Case], ArrayLike | None]


class LearnerError(Exception):
    """Their code raised an error. The message says where, and what."""

    def __init__(self, message: str, progress: float = 0) -> None:
        super().__init__(message)
        self.progress = progress  # how far it got, to choose between ways of calling it


class TimedOut(Exception):
    """Their code did not end. The message says where it was, if that is known."""


class CannotCheck(Exception):
    """Not their fault. The message says why, and what would work."""


class Nearness(IntEnum):
    """How near an attempt came to working, which shows how the function is meant to be called."""

    ERROR = 0
    UNAVAILABLE = 1
    SHAPE = 2
    KNOWN_SHAPE = 3
    VALUE = 4
    UNWRITTEN = 5
    BROADCAST = 6  # a known mistake, but right code makes it too when it is passed other shapes
    KNOWN = 7
    UNSURE = 8
    ENDLESS = 9
    RIGHT = 10


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    nearness: Nearness
    details: tuple[str, ...] = ()
    mistake: str = ""
    progress: float = 0  # among findings that are as near

    @property
    def rank(self) -> tuple[int, float]:
        return self.nearness, self.progress

    def result(self, part: Part, name: str) -> Result:
        return Result(part, self.verdict, name, self.mistake, self.details)


RIGHT_FINDING = Finding(Verdict.CORRECT, Nearness.RIGHT)


def mistaken(
    mistake: Mistake, *details: str, nearness: Nearness = Nearness.KNOWN, progress: float = 0
) -> Finding:
    hint = f"Hint: {mistake.hint}"
    return Finding(Verdict.WRONG, nearness, (hint, *details), mistake.name, progress)

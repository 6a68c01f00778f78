"""Confusion matrices whose cells can be clicked."""

from collections.abc import Sequence

import numpy as np

from ..arrays import DIGITS, Labels
from ..evaluation import Score
from . import svg

CELL = 32
MARGIN = 44  # for the digits and the title of each axis
SIDE = MARGIN + DIGITS * CELL + 2


def matrices(scores: Sequence[Score], picked: tuple[int, int]) -> list[str]:
    """On one colour scale, so that the same shade means as many mistakes in each."""
    is_mistake = ~np.eye(DIGITS, dtype=bool)
    worst = max(int(score.confusion[is_mistake].max()) for score in scores)
    return [_matrix(score.confusion, max(worst, 1), picked) for score in scores]


def _matrix(counts: Labels, worst: int, picked: tuple[int, int]) -> str:
    middle = MARGIN + DIGITS * CELL / 2
    parts = [
        svg.text(middle, 9, "Read as", "faint"),
        svg.tag("g", svg.text(-middle, 9, "True digit", "faint"), transform="rotate(-90)"),
    ]
    for digit in range(DIGITS):
        at = MARGIN + CELL * (digit + 0.5)
        parts += [svg.text(at, MARGIN - 12, digit), svg.text(MARGIN - 12, at, digit)]
    for (truth, read), count in np.ndenumerate(counts):
        x, y = MARGIN + CELL * read, MARGIN + CELL * truth
        kind, shade = ("for", 0.3) if truth == read else ("against", (count / worst) ** 0.5)
        parts.append(
            svg.button(
                f"{truth} {read}",
                f"{count} of the {truth}s read as {read}",
                svg.rect(x, y, CELL - 1, CELL - 1, kind, fill_opacity=0.04 + 0.8 * shade),
                svg.text(x + CELL / 2, y + CELL / 2, count or "", "tiny"),
            )
        )
    truth, read = picked
    parts.append(svg.rect(MARGIN + CELL * read, MARGIN + CELL * truth, CELL, CELL, "picked"))
    return svg.document(SIDE, SIDE, "A confusion matrix", *parts)

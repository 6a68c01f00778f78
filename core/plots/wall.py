"""A class's digits side by side, and how well models read them."""

import math
from collections.abc import Mapping, Sequence

from ..arrays import Labels
from ..digits import Digits
from ..evaluation import Score
from . import pictures, svg

WIDTH, HEIGHT = 700, 400
FEWEST_COLUMNS = 8
CHART_WIDTH, NAMES, FIGURES, ROW = 440, 80, 64, 24


def wall(digits: Digits, read: Labels, picks: Sequence[int], picked: int | None) -> str:
    """A misread digit is tinted, and says what it is and what it was read as."""
    columns = max(FEWEST_COLUMNS, math.ceil((len(digits) * WIDTH / HEIGHT) ** 0.5))
    cell, rows = WIDTH / columns, math.ceil(len(digits) / columns)
    sheet = pictures.grid(pictures.digit_pictures(digits.X), columns)
    parts = [svg.image(sheet, 0, 0, WIDTH)]
    for index, (truth, answer, pick) in enumerate(zip(digits.labels, read, picks, strict=True)):
        left, top = index % columns * cell, index // columns * cell
        face = svg.rect(left, top, cell, cell, "clear" if truth == answer else "wrong")
        if truth != answer:
            words, style = f"{truth}→{answer}", f"font-size:{0.2 * cell + 3:.0f}px"
            face += svg.tag(
                "text", words, x=left + cell / 2, y=top + 0.88 * cell, kind="mark", style=style
            )
        if index == picked:
            face += svg.rect(left, top, cell, cell, "picked")
        parts.append(svg.button(str(pick), f"A {truth}, read as {answer}", face))
    return svg.document(WIDTH, cell * rows, "The class's digits", *parts)


def accuracies(pairs: Mapping[str, tuple[Score, Score]], names: tuple[str, str]) -> str:
    """Each accuracy is a dot on the bar of its 95% interval."""
    span, parts, y = CHART_WIDTH - NAMES - FIGURES, [], ROW / 2
    for model, scores in pairs.items():
        parts.append(svg.text(0, y, model, "start bold"))
        for name, score, kind in zip(names, scores, ("for", "muted"), strict=True):
            y += ROW
            low, high = (NAMES + span * end for end in score.interval)
            parts += [
                svg.text(0, y, name, "start faint"),
                svg.rect(NAMES, y - 0.5, span, 1, "track"),
                svg.rect(low, y - 4, high - low, 8, kind, rx=4, opacity=0.4),
                svg.dot((NAMES + span * score.accuracy, y), 5, f"{kind} eased"),
                svg.text(CHART_WIDTH, y, f"{score.accuracy:.1%}", "end bold"),
            ]
        y += ROW
    parts.append(
        svg.text(NAMES + span / 2, y - 4, "0 to 100% right, with 95% intervals", "tiny faint")
    )
    return svg.document(CHART_WIDTH, y + 6, "Accuracies", *parts)

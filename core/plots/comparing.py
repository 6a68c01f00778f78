"""Models beside each other."""

from collections.abc import Mapping

import numpy as np

from ..arrays import DIGITS, Vector
from ..evaluation import Score
from . import panels, svg
from .axes import Axes, Scale, accuracy_scale

WIDTH, ROW, LEGEND, MARGIN = 380, 72, 30, 18
CARD = 160  # the width of one model's answer


def intervals(scores: Mapping[str, tuple[Score, Score]]) -> str:
    """Each model's accuracy on the test digits and on the course's, with 95% intervals."""
    scale = accuracy_scale(min(each.interval[0] for pair in scores.values() for each in pair))
    bottom = LEGEND + ROW * len(scores)

    def across(accuracy: float) -> float:
        return MARGIN + (WIDTH - 2 * MARGIN) * float(scale.share(accuracy))

    parts = [
        svg.dot((6, 10), 5, "for"),
        svg.text(16, 10, "10,000 test digits", "start for"),
        svg.dot((176, 10), 5, "muted"),
        svg.text(186, 10, "The course's 5,000", "start faint"),
    ]
    for tick in scale.ticks:
        parts.append(svg.text(across(tick), bottom + 8, f"{tick:.0%}", "tiny faint"))
    for place, (name, (test, course)) in enumerate(scores.items()):
        top = LEGEND + ROW * place
        parts += [
            svg.text(0, top + 13, name, "start bold"),
            svg.text(WIDTH - 66, top + 13, f"{test.accuracy:.2%}", "end bold for"),
            svg.text(WIDTH, top + 13, f"{course.accuracy:.2%}", "end faint"),
            svg.rect(0, top + 26, WIDTH, 38, "card", rx=6),
            *(svg.rect(across(tick), top + 26, 1, 38, "track") for tick in scale.ticks),
        ]
        for score, kind, y in ((test, "for", top + 38), (course, "muted", top + 53)):
            low, high = map(across, score.interval)
            parts.append(svg.rect(low, y - 5, high - low, 10, kind, rx=2, opacity=0.45))
            parts.append(svg.dot((across(score.accuracy), y), 4, f"{kind} eased"))
    return svg.document(WIDTH, bottom + 18, "Each model's accuracy, with 95% intervals", *parts)


def per_digit(scores: Mapping[str, Score]) -> str:
    """Of one or two models. A digit that the set lacks has no dot."""
    scale = accuracy_scale(min(float(np.nanmin(score.per_digit)) for score in scores.values()))
    axes, parts = Axes(Scale(range(DIGITS)), scale, 400), []
    for place, (name, score) in enumerate(scores.items()):
        kind, radius = (("for", 7), ("against", 5))[place]
        for digit in np.flatnonzero(~np.isnan(score.per_digit)).tolist():
            parts.append(axes.dot((digit, score.per_digit[digit]), kind, radius))
        parts.append(axes.label((0, scale.ticks[0]), name, f"start {kind}", rise=32 - 18 * place))
    return axes.panel("Accuracy on each digit", *parts)


def answer(name: str, scores: Vector, read: int, truth: int | None, note: str = "") -> str:
    """One model's answer over its ten scores, marked if the truth is known."""
    is_wrong = truth is not None and read != truth
    mark = "" if truth is None else " ✗" if is_wrong else " ✓"
    kind, step, top, height = "against" if is_wrong else "for", CARD / DIGITS, 100, 118
    parts = [svg.text(CARD / 2, 40, f"{read}{mark}", f"verdict {kind}")]
    parts.append(svg.text(CARD / 2, 82, f"score {scores[read]:.2f}", "tiny faint"))
    for digit, score in enumerate(scores):
        left, fill = step * digit + 1, f"{kind if digit == read else 'muted'} eased"
        parts += [
            svg.rect(left, top, step - 2, height, "card", rx=2),
            svg.rect(left, top + height * (1 - score), step - 2, height * score, fill, rx=2),
            svg.text(left + step / 2 - 1, top + height + 12, digit, "tiny"),
        ]
    return panels.panel(CARD, name, *parts, note=note)

"""What is done to a drawing before a model sees it."""

from collections.abc import Mapping

from ..arrays import Matrix
from ..handwriting.ink import PEN, ZOOM, Ink, draw
from ..pixels import MNIST_DIGIT_SIDE
from . import panels, pictures, svg

THIN = 0.035  # about as the pad's pen looks


def stages(ink: Ink) -> list[str]:
    """Up to the centring, whose result is the model's input."""
    side = MNIST_DIGIT_SIDE * ZOOM
    return [
        _square(draw(ink, 2 * side, THIN), "Cropped and scaled"),
        _square(draw(ink, side, PEN), "Thickened"),
    ]


def verdicts(answers: Mapping[str, int], doubt: bool) -> str:
    mark = "?" if doubt else ""
    step, parts = panels.HEIGHT / len(answers), []
    for place, (name, answer) in enumerate(answers.items()):
        middle = step * (place + 0.5)
        parts += [
            svg.text(0, middle, name, "start large faint"),
            svg.text(200, middle, f"{answer}{mark}", "end verdict"),
        ]
    return panels.panel(200, "They read", *parts, note="it may not be a digit" if doubt else "")


def _square(shades: Matrix, caption: str) -> str:
    picture = svg.image(pictures.shade(shades, pictures.INK), 0, 0, panels.HEIGHT)
    return panels.panel(panels.HEIGHT, caption, picture)

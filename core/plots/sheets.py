"""Many digits at once."""

from collections.abc import Iterable
from html import escape

from ..arrays import Matrix
from . import panels, pictures, svg

COLUMNS = 10  # of a sheet to pick from, which is square


def to_pick_from(X: Matrix, picked: int, caption: str) -> str:
    """Up to 100 digits. A click on one gives its place, counted from 1 as `picked` is."""
    cell = panels.HEIGHT / COLUMNS

    def box(place: int, kind: str) -> str:
        down, across = divmod(place - 1, COLUMNS)
        return svg.rect(cell * across, cell * down, cell, cell, kind)

    grid = svg.image(pictures.grid(pictures.digit_pictures(X), COLUMNS), 0, 0, panels.HEIGHT)
    buttons = [
        svg.button(str(n), f"Digit number {n}", box(n, "spot")) for n in range(1, len(X) + 1)
    ]
    return panels.panel(
        panels.HEIGHT, caption, grid, *buttons, box(picked, "picked"), note="click one to open it"
    )


def averages(X: Matrix) -> str:
    """The ten digits' mean pictures, laid out as a keypad is."""
    step, places = panels.HEIGHT / 4, [10, *range(9)]
    tiles = [
        panels.ink(x, place % 3 * step, place // 3 * step, step - 3)
        for x, place in zip(X, places, strict=True)
    ]
    return panels.panel(3 * step, "Each digit's average", *tiles)


def captioned(X: Matrix, captions: Iterable[object], what: str) -> str:
    """Any number of digits, which wrap to the screen."""
    figures = [
        svg.tag(
            "figure",
            svg.document(20, 20, f"{what} {caption}", panels.ink(x, 0, 0, 20)),
            svg.tag("figcaption", escape(str(caption))),
        )
        for x, caption in zip(X, captions, strict=True)
    ]
    return svg.tag("div", *figures, kind="digits")

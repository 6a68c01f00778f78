"""A figure as a row of captioned panels, which wraps on a phone; and the usual kinds of panel."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from ..arrays import Labels, Matrix, Vector
from ..pixels import SIDE
from . import pictures, svg

HEIGHT = 240  # of every panel, in its own units
SIGNS = {"×": "sign", "=": "sign", "→": "sign arrow"}
LABEL = 22  # the room under a tile for its name


def row(*parts: str) -> str:
    """Panels, and between them signs such as × and →."""
    laid = [svg.tag("span", part, kind=SIGNS[part]) if part in SIGNS else part for part in parts]
    return svg.tag("div", *laid, kind="panels")


def panel(width: float, caption: str, *parts: str, note: str = "") -> str:
    drawing = svg.document(width, HEIGHT, caption, *parts)
    words = svg.tag("figcaption", escape(caption), svg.tag("small", escape(note)))
    return svg.tag("figure", drawing, words, style=f"--width:{width:g}")


def digit(x: Vector, caption: str, note: str = "") -> str:
    return panel(HEIGHT, caption, ink(x, 0, 0, HEIGHT), note=note)


def signed(values: Vector, caption: str, note: str = "", reach: float | None = None) -> str:
    return panel(HEIGHT, caption, tile(values, 0, 0, HEIGHT, reach), note=note)


def answer(digit: int | str, caption: str) -> str:
    return panel(110, caption, svg.text(55, HEIGHT / 2, digit, "answer"))


def ink(x: Vector, left: float, top: float, side: float) -> str:
    return svg.image(pictures.digit_pictures(x[None])[0], left, top, side)


def tile(values: Vector, left: float, top: float, side: float, reach: float | None = None) -> str:
    """Blue where positive and orange where negative."""
    glaze = svg.image(pictures.glaze(values[None], reach)[0], left, top, side, pictures.GLAZES)
    return svg.rect(left, top, side, side, "card", rx=side / 30) + glaze


def templates(
    theta: Matrix, caption: str, note: str = "", reach: float | None = None, hidden: bool = False
) -> str:
    """The weights of ten classifiers under their digits, or of up to 32 hidden units."""
    is_ten = len(theta) == 10 and not hidden
    rows, label = (2, LABEL) if is_ten else (4, 0)
    columns, step = -(-min(len(theta), 32) // rows), HEIGHT / rows - label
    width, parts = max(columns * (step + 2), 180), []  # room for the caption
    margin = (width - columns * (step + 2)) / 2
    side, glazes = (step + 2) * SIDE / (SIDE + 1), pictures.glaze(theta[:32, 1:], reach)
    spaced = np.pad(glazes, ((0, 0), (0, 0), (0, 1)), constant_values=pictures.LEVELS)
    for first in range(0, len(glazes), columns):  # one image a row, which is far smaller to send
        tiles, top = spaced[first : first + columns], first // columns * (step + label)
        lefts = margin + (step + 2) * np.arange(len(tiles))
        parts += [svg.rect(left, top, side, side, "card", rx=3) for left in lefts]
        parts.append(
            svg.image(np.hstack(list(tiles)), margin, top, len(tiles) * (step + 2), pictures.GLAZES)
        )
        if is_ten:
            parts += [
                svg.text(x + side / 2, top + step + 8, first + k, "bold")
                for k, x in enumerate(lefts)
            ]
    return panel(width, caption, *parts, note=note)


def sheet(X: Matrix, columns: int) -> str:
    """Digits in a grid as tall as a panel."""
    grid = pictures.grid(pictures.digit_pictures(X), columns)
    return svg.image(grid, 0, 0, HEIGHT * grid.shape[1] / grid.shape[0])


def marks(truth: Labels, read: Labels, columns: int) -> str:
    """Over a sheet: each misread digit is tinted, and carries what it was read as."""
    cell = HEIGHT * columns / len(truth)
    parts = []
    for index in np.flatnonzero(truth != read):
        left, top = index % columns * cell, index // columns * cell
        parts.append(svg.rect(left, top, cell - 1, cell - 1, "wrong"))
        parts.append(svg.text(left + cell - 7, top + 9, read[index], "mark"))
    return svg.tag("g", *parts)


def bars(
    shares: Mapping[str, float],
    caption: str,
    note: str = "",
    stressed: Sequence[int] = (-1,),
    full: float = 1,
    width: float = 320,
    style: str = ".2%",
) -> str:
    """Shares, from nothing to `full`."""
    step = min(HEIGHT / len(shares), 80)
    parts = []
    for index, (name, share) in enumerate(shares.items()):
        top = (HEIGHT - step * len(shares)) / 2 + index * step + step / 2
        is_stressed = index in np.mod(stressed, len(shares))
        parts += [
            svg.text(0, top - 13, name, "start"),
            svg.text(width, top - 13, f"{share:{style}}", "end bold"),
            svg.rect(0, top, width, 18, "track", rx=4),
            svg.rect(
                0,
                top,
                width * np.clip(share / full, 0, 1),
                18,
                "for" if is_stressed else "muted",
                rx=4,
            ),
        ]
    return panel(width, caption, *parts, note=note)

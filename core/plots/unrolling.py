"""A picture as numbers, and as one row of the table X."""

import numpy as np

from ..arrays import Matrix, Vector
from ..pixels import FEATURES, SIDE, to_pictures
from . import panels, pictures, svg

FAINT = 0.05  # a pixel with less ink than this gets no number
LIGHT = 0.45  # on one with more, the number is written dark
WIDTH = 520
ROW_TOP, ROW_HEIGHT, TABLE_TOP = 78, 20, 110


def numbered(x: Vector, column: int, caption: str) -> str:
    """The picture with its pixels' values in hundredths, and one column outlined."""
    cell = panels.HEIGHT / SIDE
    values = [
        _value(cell * (across + 0.5), cell * (down + 0.5), value, "value")
        for (down, across), value in np.ndenumerate(to_pictures(x[None])[0])
        if value >= FAINT
    ]
    return panels.panel(
        panels.HEIGHT,
        caption,
        panels.ink(x, 0, 0, panels.HEIGHT),
        svg.tag("g", *values),
        svg.rect(cell * column, 0, cell, panels.HEIGHT, "picked"),
        note="in hundredths: paper is near 0, ink near 100",
    )


def table(x: Vector, X: Matrix, column: int, caption: str, note: str) -> str:
    """The column enlarged, its place in the picture's row, and under that the rows of `X`."""
    first, cell, step = SIDE * column, WIDTH / SIDE, WIDTH / FEATURES
    part = x[first : first + SIDE]
    left, right = step * first, step * (first + SIDE)
    funnel = [(0, 4 + cell), (left, ROW_TOP), (right, ROW_TOP), (WIDTH, 4 + cell)]
    return panels.panel(
        WIDTH,
        caption,
        svg.line(np.array(funnel), "for thin"),
        _rows(part[None], 4, cell),
        svg.tag(
            "g",
            *(_value(cell * (i + 0.5), 4 + cell / 2, v, "value tiny") for i, v in enumerate(part)),
        ),
        svg.text(WIDTH / 2, 44, f"x[{first}:{first + SIDE}]", "halo for"),
        _rows(x[None], ROW_TOP, ROW_HEIGHT),
        svg.rect(left, ROW_TOP, right - left, ROW_HEIGHT, "picked"),
        _rows(X, TABLE_TOP, panels.HEIGHT - TABLE_TOP),
        note=note,
    )


def _rows(X: Matrix, top: float, height: float) -> str:
    href = svg.data_uri(pictures.shade(np.round(X, 1), pictures.INK))
    return svg.tag(
        "image", href=href, y=top, width=WIDTH, height=height, preserveAspectRatio="none"
    )


def _value(x: float, y: float, value: float, kind: str) -> str:
    return svg.text(x, y, round(100 * value), f"{kind} dark" if value > LIGHT else kind)

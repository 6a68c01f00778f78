"""A filter sliding over a digit, and the maps that filters leave."""

import math

import numpy as np

from ..arrays import Labels, Matrix, Vector
from ..pixels import SIDE, to_pictures
from . import panels, pictures, svg

GLOW = (pictures.NIGHT, pictures.BLUE, pictures.SKY, pictures.WHITE)
SWEEP = 2  # the filter is shown at every second place of every second row


def still(x: Vector, weights: Matrix, found: Matrix) -> str:
    """What the frames of `sliding` share."""
    reach = 2 * np.abs(weights).max()
    tinted = pictures.shade(0.5 + weights / reach, pictures.SIGNED)
    return svg.definitions(
        svg.tag("g", panels.ink(x, 0, 0, panels.HEIGHT), id="digit"),
        svg.tag("g", svg.image(tinted, 0, 0, panels.HEIGHT), id="filter"),
        svg.tag("g", _map(found, 0, 0, panels.HEIGHT), id="map"),
    )


def places(found: Matrix) -> list[tuple[int, int]]:
    """Down and across."""
    last = len(found) - 1
    steps = [*range(0, last, SWEEP), last]
    return [(down, across) for down in steps[1:-1] for across in steps]


def best_place(found: Matrix) -> tuple[int, int]:
    return divmod(int(found.argmax()), len(found))


def sliding(
    x: Vector, found: Matrix, down: int, across: int, name: str, finished: bool = False
) -> list[str]:
    """The filter at one place, and the map as far as it has got."""
    side, whole = SIDE - len(found) + 1, panels.HEIGHT
    pixel, cell = whole / SIDE, whole / len(found)
    patch = to_pictures(x[None])[0, down : down + side, across : across + side]
    window = svg.rect(pixel * across, pixel * down, pixel * side, pixel * side, "picked")
    rest_of_row = svg.rect(
        cell * (across + 1), cell * down, whole - cell * (across + 1), cell, "card"
    )
    rows_below = svg.rect(0, cell * (down + 1), whole, whole - cell * (down + 1), "card")
    here = svg.rect(cell * across, cell * down, cell, cell, "ring against")
    return [
        panels.panel(whole, name, svg.tag("use", href="#digit"), window),
        "→",
        panels.panel(
            whole, "The patch", svg.image(pictures.shade(patch, pictures.INK), 0, 0, whole)
        ),
        "×",
        panels.panel(
            whole,
            "The filter",
            svg.tag("use", href="#filter"),
            note="the same 25 weights everywhere",
        ),
        "=",
        panels.panel(
            whole,
            "The feature map",
            svg.tag("use", href="#map"),
            "" if finished else rest_of_row + rows_below,
            here,
            note=f"the match here is {found[down, across]:.2f}",
        ),
    ]


def whole_map(found: Matrix, caption: str) -> str:
    return panels.panel(panels.HEIGHT, caption, _map(found, 0, 0, panels.HEIGHT))


def layer(maps: Matrix, shown: Labels, caption: str) -> str:
    """Some of one layer's (height, width, filters) maps, on one scale."""
    step, brightest = panels.HEIGHT / 4, float(maps[..., shown].max())
    tiles = [
        _map(maps[..., which], place % 2 * step, place // 2 * step, step - 3, brightest)
        for place, which in enumerate(shown)
    ]
    note = f"{len(shown)} of {maps.shape[2]} maps"
    return panels.panel(2 * step, caption, *tiles, note=note)


def units(values: Vector, caption: str) -> str:
    """A layer whose maps have shrunk to one number each."""
    columns = math.ceil((len(values) / 3) ** 0.5)
    grid = np.pad(values, (0, -len(values) % columns)).reshape(-1, columns)
    width = panels.HEIGHT * columns / len(grid)
    return panels.panel(width, caption, _map(grid, 0, 0, width), note=f"{len(values)} units")


def _map(found: Matrix, left: float, top: float, side: float, brightest: float = 0) -> str:
    return svg.image(
        pictures.shade(found / ((brightest or found.max()) + 1e-9), GLOW), left, top, side
    )

"""Digits and weights as coloured pictures, in one palette that is safe for colour-blind eyes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageColor

from ..arrays import Array, Matrix
from ..pixels import to_pictures

# Okabe and Ito's colours.
BLUE, ORANGE, GREEN, SKY = "#0072B2", "#E69F00", "#009E73", "#56B4E9"
NIGHT, WHITE, GRID = "#16202B", "#FFFFFF", "#55616E"
INK = (NIGHT, WHITE)
SIGNED = (ORANGE, "#F7F7F7", BLUE)  # against, nothing, for
LEVELS = 7  # of each colour: enough for the eye, and few enough to compress well
# From against to for, as RGBA. They are clear at nothing, so that they suit either theme.
GLAZES = bytes(
    channel
    for level in range(-LEVELS, LEVELS + 1)
    for channel in (
        *ImageColor.getrgb("#1585CC" if level > 0 else ORANGE),
        255 * abs(level) // LEVELS,
    )
)


def shade(values: Matrix, colours: Sequence[str]) -> Array:
    """Values from 0 to 1 as RGB bytes, along a scale through the colours."""
    return _scale(tuple(colours))[np.rint(values.clip(0, 1) * 254).astype(int)]


@cache
def _scale(colours: tuple[str, ...]) -> Array:
    stops = np.array([ImageColor.getrgb(colour) for colour in colours])
    at, levels = np.linspace(0, 1, len(stops)), np.linspace(0, 1, 255)
    return np.column_stack([np.interp(levels, at, channel) for channel in stops.T]).astype(np.uint8)


def resized(pixels: Array, long_side: int) -> Array:
    """Pillow's own `thumbnail` can leave a thin strip with no rows at all."""
    image = Image.fromarray(pixels)
    width, height = (max(1, round(side * long_side / max(image.size))) for side in image.size)
    return np.asarray(image.resize((width, height)))


def digit_pictures(X: Matrix) -> Array:
    """(m, 20, 20, 3)."""
    return shade(to_pictures(X), INK)


def signed_pictures(rows: Matrix) -> Array:
    """Blue where positive and orange where negative, each picture on its own scale."""
    reach = np.quantile(np.abs(rows), 0.99, axis=1, keepdims=True) + 1e-30
    return shade(to_pictures(0.5 + rows / (2 * reach)), SIGNED)


def glaze(rows: Matrix, reach: float | None = None) -> Array:
    """(m, 20, 20) places in `GLAZES`. Without a `reach`, each picture is on its own scale."""
    scale = reach or np.quantile(np.abs(rows), 0.99, axis=1, keepdims=True) + 1e-30
    return to_pictures(np.rint(LEVELS * (1 + (rows / scale).clip(-1, 1)))).astype(np.uint8)


def weight_pictures(theta: Matrix) -> Array:
    """A picture for each unit, without its bias."""
    return signed_pictures(theta[:, 1:])


def grid(pictures: Array, columns: int) -> Array:
    """Pictures side by side in one, with a line between them."""
    count, side = pictures.shape[:2]
    rows = max(1, -(-count // columns))
    cells = np.empty((rows * columns, side + 1, side + 1, 3), np.uint8)
    cells[:] = ImageColor.getrgb(GRID)
    cells[:, :side, :side] = ImageColor.getrgb(NIGHT)
    cells[:count, :side, :side] = pictures
    sheet = cells.reshape(rows, columns, side + 1, side + 1, 3).swapaxes(1, 2)
    return sheet.reshape(rows * (side + 1), -1, 3)[:-1, :-1]

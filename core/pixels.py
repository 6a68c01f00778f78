"""Pictures and feature rows. This is the one place that knows the course's pixel order."""

import math
from functools import cache

import numpy as np

from .arrays import Array, Matrix, read_only

SIDE = 20
FEATURES = SIDE * SIDE
MNIST_SIDE = 28
MNIST_DIGIT_SIDE = 20  # MNIST fits a digit's long side to 20 of its 28 pixels
MNIST_CENTRE = 14  # and puts the centre of mass on this pixel


def to_rows(pictures: Array) -> Array:
    """(m, side, side) pictures as (m, side²) rows, unrolled column by column."""
    return pictures.transpose(0, 2, 1).reshape(len(pictures), math.prod(pictures.shape[1:]))


def to_pictures(rows: Array) -> Array:
    """(m, side²) rows as (m, side, side) pictures, the right way up."""
    side = math.isqrt(rows.shape[1])
    return rows.reshape(len(rows), side, side).transpose(0, 2, 1)


def to_features(pictures: Matrix) -> Matrix:
    """Square pictures of any size, ink from 0 to 1, as the course's (m, 400) rows."""
    return to_rows(resize(pictures, SIDE))


def centre_by_mass(digit: Matrix, zoom: int = 1) -> Matrix:
    """A cropped digit in MNIST's frame, or in one `zoom` times as large."""
    side, total = MNIST_SIDE * zoom, digit.sum() or 1
    canvas = np.zeros((3 * side, 3 * side))
    top, left = (
        side + round((MNIST_CENTRE + 0.5) * zoom - 0.5 - mass @ np.arange(len(mass)) / total)
        for mass in (digit.sum(axis=1), digit.sum(axis=0))
    )
    canvas[top : top + digit.shape[0], left : left + digit.shape[1]] = digit
    return canvas[side:-side, side:-side]


def resize(pictures: Matrix, side: int) -> Matrix:
    """M · picture · Mᵀ for each picture."""
    if pictures.shape[-1] == side:
        return pictures
    M = resizing_matrix(pictures.shape[-1], side).astype(pictures.dtype)
    return M @ pictures @ M.T


@cache
def resizing_matrix(old: int, new: int) -> Matrix:
    """(new, old): MATLAB's antialiased bicubic interpolation, which made the course's X."""
    stretch = max(old / new, 1)
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    reach = math.ceil(2 * stretch)
    sources = np.arange(-reach, old + reach)
    d = np.abs(centres[:, None] - sources) / stretch
    near, far = 1.5 * d**3 - 2.5 * d**2 + 1, -0.5 * d**3 + 2.5 * d**2 - 4 * d + 2
    weights = np.select([d <= 1, d <= 2], [near, far])
    weights /= weights.sum(axis=1, keepdims=True)
    clamped = np.eye(old)[sources.clip(0, old - 1)]
    return read_only(weights @ clamped)

"""Ink as points on the page, and its one path to a picture like MNIST's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import ndimage

from ..arrays import Mask, Matrix, Vector
from ..pixels import MNIST_DIGIT_SIDE, MNIST_SIDE, centre_by_mass

PEN = 0.13  # MNIST's strokes are about this share of the digit's size
ZOOM = 3  # ink is drawn this much larger and then averaged, which smooths its edges
HALF_DIAGONAL = 0.71  # enlarged pixels leave holes between their centres, out to this far


@dataclass(frozen=True, eq=False)
class Ink:
    """A pen stroke, a connected mark in a photo, or several of either."""

    points: Matrix  # (n, 2) of (x, y), y downwards
    grain: float = 0  # the width that a point covers: a pixel in a photo, none along a stroke

    @cached_property
    def low(self) -> Vector:
        return np.array([axis.min() for axis in self.points.T]) - self.grain / 2

    @cached_property
    def high(self) -> Vector:
        return np.array([axis.max() for axis in self.points.T]) + self.grain / 2

    @property
    def centre(self) -> Vector:
        return (self.low + self.high) / 2

    @property
    def width(self) -> float:
        return float(self.high[0] - self.low[0])

    @property
    def height(self) -> float:
        return float(self.high[1] - self.low[1])

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def area(self) -> float:
        return len(self.points) * self.grain**2

    def turned(self, radians: float) -> "Ink":
        """The same ink with the page turned anticlockwise."""
        cos, sin = np.cos(radians), np.sin(radians)
        return replace(self, points=self.points @ np.array([[cos, -sin], [sin, cos]]))


def join(inks: Sequence[Ink]) -> Ink:
    return Ink(np.concatenate([ink.points for ink in inks]), max(ink.grain for ink in inks))


def to_picture(ink: Ink, pen: float = PEN) -> Matrix:
    """(28, 28): cropped, scaled, thickened to MNIST's pen and centred by mass, as MNIST was."""
    framed = centre_by_mass(draw(ink, MNIST_DIGIT_SIDE * ZOOM, pen), ZOOM)
    return framed.reshape(MNIST_SIDE, ZOOM, MNIST_SIDE, ZOOM).mean(axis=(1, 3))


def draw(ink: Ink, side: int, pen: float) -> Matrix:
    """The ink filling a square, with strokes at least `pen` of the side wide."""
    own_pen = _stroke_width(_distance(ink, side, side) <= 0) / side if ink.grain else 0
    thickening = max(pen - own_pen, 0) * side
    distance = _distance(ink, side, side - thickening)
    if thickening > 1:  # a whole pixel
        return np.clip(thickening / 2 + 0.5 - distance, 0, 1)
    return (distance <= 0).astype(float)


def _distance(ink: Ink, side: int, size: float) -> Matrix:
    """How far each pixel of a square is from the ink, which is scaled to `size` in its middle."""
    scale = size / ink.size if ink.size else 0
    columns, rows = ((ink.points - ink.centre) * scale + side / 2).astype(int).clip(0, side - 1).T
    paper = np.ones((side, side), bool)
    paper[rows, columns] = False
    enlarged = ink.grain * scale
    cover = max(HALF_DIAGONAL * enlarged, 1) if enlarged > 1 else 0
    return np.asarray(ndimage.distance_transform_edt(paper)) - cover


def _stroke_width(shape: Mask) -> float:
    """A long stroke's area is its width times half its outline."""
    padded = np.pad(shape, 1)
    steps = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
    return float(2 * shape.sum() / (steps * np.pi / 4))  # a staircase overstates by 4/π

"""Ways to spoil a digit's picture, to see which models still read it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..arrays import Matrix
from ..digits import BATCH, Digits
from ..handwriting.ink import Ink
from ..model import Model
from ..pixels import MNIST_DIGIT_SIDE, MNIST_SIDE, SIDE, to_features


@dataclass(frozen=True)
class Distortion:
    centred: bool = True
    right: int = 0  # in the course's pixels
    down: int = 0
    degrees: int = 0  # clockwise
    thicken: int = 0
    invert: bool = False
    transpose: bool = False
    noise: float = 0  # its standard deviation, where full ink is 1

    def apply(self, pictures: Matrix, placements: Matrix | None = None) -> Matrix:
        """(m, 28, 28) pictures as spoilt (m, 400) rows.

        With centring off, each keeps its placement: a scale, and a shift down and right as a share
        of the frame. Pictures that were never on a canvas get random ones.
        """
        rng = np.random.default_rng(0)
        if self.centred:
            placements = np.tile([1.0, 0, 0], (len(pictures), 1))
        elif placements is None:
            placements = rng.uniform([0.5, -0.2, -0.2], [1.2, 0.2, 0.2], (len(pictures), 3))
        pictures = pictures.mT if self.transpose else pictures  # first, so that right stays right
        moved = np.array([self._move(*pair) for pair in zip(pictures, placements, strict=True)])
        thick = ndimage.grey_dilation(moved, (1, 1 + self.thicken, 1 + self.thicken))
        X = to_features(thick)
        X = X + self.noise * rng.normal(size=X.shape)
        return 1 - X if self.invert else X

    def accuracies(self, models: Sequence[Model], digits: Digits) -> list[float]:
        """Each model's on all the digits, spoilt a batch at a time."""
        right = np.zeros(len(models))
        for start in range(0, len(digits), BATCH):
            batch = digits[start : start + BATCH]
            X = self.apply(batch.shades)
            right += [np.sum(model.predict(X) == batch.labels) for model in models]
        return list(right / len(digits))

    def _move(self, picture: Matrix, placement: Matrix) -> Matrix:
        angle, middle = np.radians(self.degrees), np.full(2, (MNIST_SIDE - 1) / 2)
        cos, sin = np.cos(angle), np.sin(angle)
        back = np.array([[cos, -sin], [sin, cos]]) / placement[0]
        shift = MNIST_SIDE * (placement[1:] + np.array([self.down, self.right]) / SIDE)
        offset = middle - back @ (middle + shift)
        return np.asarray(ndimage.affine_transform(picture, back, offset, order=1))


def placement_on_canvas(ink: Ink, width: int, height: int) -> Matrix:
    """(1, 3): how a digit would land in the frame if the whole canvas were shrunk to it."""
    share = np.clip(ink.size / height, 0.04, 1)
    offset = (ink.centre / np.array([width, height]) - 0.5).clip(share / 2 - 0.5, 0.5 - share / 2)
    return np.array([[share * MNIST_SIDE / MNIST_DIGIT_SIDE, offset[1], offset[0]]])

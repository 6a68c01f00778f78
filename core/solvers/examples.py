"""A training set as the network's training sees it: float32, and centred to learn faster."""

import numpy as np

from ..arrays import Labels, Matrix, Vector, one_hot
from ..backprop import Thetas, cost_and_gradients

PIXEL_RANGE = 2  # the step sizes suit inputs that span no more than this
PIECE = 500  # rows at a time for the whole gradient, so that X is never copied


class Examples:
    def __init__(self, X: Matrix, y: Labels) -> None:
        self.mean = X.mean(axis=0, dtype=np.float32)
        self.X, self.Y = X.astype(np.float32, copy=False), one_hot(y).astype(np.float32)
        self.spans = np.ptp(self.X, axis=0)

    def __len__(self) -> int:
        return len(self.X)

    @property
    def weight_units(self) -> Vector:
        """A column that spans 255 needs weights and steps 255 times smaller, or units saturate."""
        return np.r_[1, 1 / np.where(self.spans > PIXEL_RANGE, self.spans, 1)].astype(np.float32)

    def inputs(self, batch: Labels) -> Matrix:
        rows = self.X.take(batch, axis=0)
        rows -= self.mean
        return rows

    def of_batch(
        self, batch: Labels, thetas: Thetas, lam: float, activation: str
    ) -> tuple[float, Thetas]:
        """J and ∂J/∂Θ as these examples estimate them: they bear their share of the penalty."""
        share = len(batch) / len(self)
        return cost_and_gradients(
            thetas, self.inputs(batch), self.Y[batch], lam * share, activation
        )

    def of_all(self, thetas: Thetas, lam: float, activation: str) -> tuple[float, Thetas]:
        """J and ∂J/∂Θ."""
        cost, gradients = 0.0, tuple(np.zeros(theta.shape) for theta in thetas)
        for piece in np.split(np.arange(len(self)), range(PIECE, len(self), PIECE)):
            share = len(piece) / len(self)
            its_cost, its_gradients = self.of_batch(piece, thetas, lam, activation)
            cost += share * its_cost
            for total, part in zip(gradients, its_gradients, strict=True):
                total += share * part
        return cost, gradients

    def uncentred(self, thetas: Thetas) -> Thetas:
        """The same network for X as it is: the first layer's biases take up the shift."""
        first, *rest = (theta.astype(float) for theta in thetas)
        first[:, 0] -= first[:, 1:] @ self.mean
        return first, *rest

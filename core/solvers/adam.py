"""Adam: gradient descent with momentum, and a step size of its own for each weight."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix

MOMENTUM = 0.9
MEMORY = 0.99  # of each gradient's recent size


class Adam:
    def __init__(self, thetas: Sequence[Matrix], rate: float, steps: int) -> None:
        self.thetas = tuple(theta.astype(np.float32) for theta in thetas)
        self._velocities = [np.zeros_like(theta) for theta in self.thetas]
        self._squares = [np.zeros_like(theta) for theta in self.thetas]
        self._rate, self._steps, self._taken = rate, steps, 0

    def step(self, gradients: Sequence[Matrix]) -> None:
        """Full-sized for the first half of the steps, and then shrinking so as to settle."""
        rate = self._rate * min(1, 2 * (1 - self._taken / self._steps)) ** 2
        self._taken += 1
        rate *= (1 - MOMENTUM) * ((1 - MEMORY**self._taken) / (1 - MEMORY)) ** 0.5
        layers = zip(self.thetas, gradients, self._velocities, self._squares, strict=True)
        for theta, gradient, velocity, square in layers:
            velocity *= MOMENTUM
            velocity += gradient
            square *= MEMORY
            square += gradient * gradient
            theta -= rate * velocity / (np.sqrt(square) + 1e-5)

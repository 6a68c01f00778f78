"""Adam (Kingma and Ba, 2015): gradient descent with momentum, and a step size for each weight."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix

BETA_1 = 0.9  # how much of the gradient's running mean each step keeps
BETA_2 = 0.99  # and of its running square: the usual 0.999 would outlast a whole training run
EPSILON = 1e-6  # so that a weight with next to no gradient takes next to no step


class Adam:
    def __init__(self, thetas: Sequence[Matrix], units: Sequence[Matrix | float] = ()) -> None:
        """`units` scale each Theta's steps, for weights that must be far smaller than the rest."""
        self.units = units or [1.0] * len(thetas)
        self.thetas = tuple(theta.copy() for theta in thetas)
        self.m = [np.zeros_like(theta) for theta in thetas]  # first moments
        self.v = [np.zeros_like(theta) for theta in thetas]  # second moments
        self.t = 0

    def step(self, gradients: Sequence[Matrix], rate: float) -> None:
        """θ := θ - α m̂ / (√v̂ + ε). The hats correct for the moments having started at zero."""
        self.t += 1
        layers = zip(self.thetas, self.units, gradients, self.m, self.v, strict=True)
        for theta, unit, g, m, v in layers:
            m *= BETA_1
            m += (1 - BETA_1) * g
            v *= BETA_2
            v += (1 - BETA_2) * g**2
            m_hat = m / (1 - BETA_1**self.t)
            v_hat = v / (1 - BETA_2**self.t)
            theta -= rate * unit * m_hat / (np.sqrt(v_hat) + EPSILON)

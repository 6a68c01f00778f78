"""Newton's method within a few remembered directions, for several classifiers at once.

Scores are linear in the weights. Once a direction's scores are known, the cost, slope and
curvature of any mix of directions can be had without reading the data again.
"""

import numpy as np

from ...arrays import Mask, Matrix, Vector
from ...logistic import log_loss, sigmoid

DIRECTIONS = 5  # the last step, the weights themselves, and the three newest search directions
LAST_STEP, WEIGHTS, FIRST_SEARCH = 0, 1, 2  # their slots
SATURATED = 40  # the sigmoid is flat past this, and going on would reach slow subnormal floats
MAX_HALVINGS = 30  # by then a step is a billionth of itself, and not worth taking
DRIFT = 2e-4  # a running score further than this from the true one has more than float32's rounding
SPOT_CHECKS = 32  # examples checked for drift, which shows in nearly all of them at once
PARALLEL = 1e-5  # the share added to the diagonal, so that parallel directions can be solved for
EMPTY = 1e-30  # and the amount, so that a slot still at zero can be
ROUNDING = 100  # machine epsilons by which a summed cost may rise without the step being at fault


class Search:
    """Every array has one row for each unfinished class. Costs here are sums, not means."""

    weights: Matrix
    scores: Matrix
    losses: Vector
    errors: Matrix  # p - y
    variances: Matrix  # p(1 - p)

    def __init__(self, A: Matrix, Y: Mask, penalty: Vector, start: Matrix) -> None:
        self.A, self.penalty = A, penalty
        self.Y = Y.T.astype(A.dtype, order="C")
        self.directions = np.zeros((len(start), DIRECTIONS, A.shape[1]), A.dtype)
        self.direction_scores = np.zeros((len(start), DIRECTIONS, len(A)), A.dtype)
        self.steps = 0
        weights = start.astype(A.dtype)
        scores = self._scores(weights)
        self._move_to(weights, scores, self._losses(weights, scores))

    def gradients(self) -> Matrix:
        return self.penalty * self.weights + (self.A.T @ self.errors.T).T

    def step(self, new_directions: Matrix, newton_steps: int) -> Vector:
        """Moves, and returns by how much each class's cost was expected to fall."""
        self._remember(WEIGHTS, self.weights, self.scores)
        slot = FIRST_SEARCH + self.steps % (DIRECTIONS - FIRST_SEARCH)
        self._remember(slot, new_directions, self._scores(new_directions))
        mix, gain = self._newton_step()
        for _ in range(newton_steps - 1):
            mix += self._newton_step()[0]
        self._remember(
            LAST_STEP, (mix @ self.directions)[:, 0], (mix @ self.direction_scores)[:, 0]
        )
        self.steps += 1
        return np.where(self._mend_drift(), np.inf, gain)  # a mended class is not yet finished

    def keep(self, classes: Mask) -> None:
        self.Y, self.losses = self.Y[classes], self.losses[classes]
        self.weights, self.scores = self.weights[classes], self.scores[classes]
        self.errors, self.variances = self.errors[classes], self.variances[classes]
        self.directions = self.directions[classes]
        self.direction_scores = self.direction_scores[classes]

    def _mend_drift(self) -> Mask:
        """Mixing near-parallel directions magnifies rounding, so spot-check the running scores."""
        rows = slice(None, None, 1 + len(self.A) // SPOT_CHECKS)
        drifted = np.abs(self.weights @ self.A[rows].T - self.scores[:, rows]).max(axis=1) > DRIFT
        if drifted.any():
            self.scores[drifted] = self._scores(self.weights[drifted])
            self.directions[drifted, LAST_STEP] = self.direction_scores[drifted, LAST_STEP] = 0
            self._move_to(self.weights, self.scores, self._losses(self.weights, self.scores))
        return drifted

    def _scores(self, weights: Matrix) -> Matrix:
        """Here and in `gradients`, BLAS is a tenth quicker with the large matrix first."""
        return np.ascontiguousarray((self.A @ weights.T).T)

    def _remember(self, slot: int, directions: Matrix, scores: Matrix) -> None:
        self.directions[:, slot], self.direction_scores[:, slot] = directions, scores

    def _newton_step(self) -> tuple[Matrix, Vector]:
        """Moves, and returns the mix of directions that it moved by and the expected gain."""
        D, U = self.directions, self.direction_scores
        slope = U @ self.errors[..., None] + D @ (self.penalty * self.weights)[..., None]
        of_losses = np.vecdot((U * self.variances[:, None])[:, :, None], U[:, None])
        hessian = (of_losses + (D * self.penalty) @ D.mT).astype(float)
        hessian += np.eye(DIRECTIONS) * (PARALLEL * hessian + EMPTY)
        mix = -np.linalg.solve(hessian, slope).mT.astype(D.dtype)
        gain = -(mix @ slope).ravel() / 2
        return self._backtrack(mix), gain

    def _backtrack(self, mix: Matrix) -> Matrix:
        """Moves by the mix, halved until no class's cost rises, and returns the mix taken."""
        D, U = self.directions, self.direction_scores
        rounding = ROUNDING * np.finfo(D.dtype).eps * (self.losses + 1)
        for _ in range(MAX_HALVINGS):
            weights, scores = self.weights + (mix @ D)[:, 0], self.scores + (mix @ U)[:, 0]
            losses = self._losses(weights, scores)
            overshot = ~(losses <= self.losses + rounding)  # NaN overshoots too
            if not overshot.any():
                self._move_to(weights, scores, losses)
                return mix
            mix[overshot] /= 2
        return np.zeros_like(mix)

    def _losses(self, weights: Matrix, scores: Matrix) -> Vector:
        return log_loss(scores, self.Y).sum(axis=1) + weights**2 @ self.penalty / 2

    def _move_to(self, weights: Matrix, scores: Matrix, losses: Vector) -> None:
        self.weights, self.scores, self.losses = weights, scores, losses
        p = sigmoid(scores.clip(-SATURATED, SATURATED))
        self.errors, self.variances = p - self.Y, p * (1 - p)

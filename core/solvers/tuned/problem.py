"""The training data, arranged for speed."""

import numpy as np

from ...arrays import Matrix

SAMPLE = 500  # any shift and any order are exact, so a sample is enough to choose them
BLOCK = 128  # rows converted at a time, which stay in the processor's cache
TAME = 100  # a column's mean square, up to which float32's gradient is the true one


class Problem:
    """`A` is a column of ones, and then X's columns, centred and sorted by how much they vary."""

    def __init__(self, X: Matrix, careful: bool = False) -> None:
        self.careful = careful  # float64 and fuller Hessians, for when the quick way has failed
        dtype = np.float64 if careful else np.float32
        sample = X[:: max(1, len(X) // SAMPLE)]
        # One wild value would drag a mean so far that the rest of its column was rounded away.
        self.mean = (
            np.median(sample, axis=0).astype(float) if careful else sample.mean(axis=0, dtype=float)
        )
        self.order = np.argsort(-sample.var(axis=0, dtype=float))
        self.A: Matrix = np.empty((len(X), 1 + X.shape[1]), dtype)
        block = np.ones((BLOCK, 1 + X.shape[1]), dtype)
        columns = np.r_[0, 1 + self.order]
        for start in range(0, len(X), BLOCK):
            rows = X[start : start + BLOCK]
            np.subtract(rows, self.mean, out=block[: len(rows), 1:])
            block[: len(rows)].take(columns, axis=1, out=self.A[start : start + BLOCK], mode="clip")
        self.spread = np.einsum("ij,ij->j", self.A, self.A) / len(X)  # each column's mean square

    @property
    def is_tame(self) -> bool:
        return bool(self.spread.max() <= TAME)

    def theta(self, weights: Matrix) -> Matrix:
        """Weights for A, as weights for X."""
        theta = np.empty(weights.shape)
        theta[:, 1 + self.order] = weights[:, 1:]
        theta[:, 0] = weights[:, 0] - theta[:, 1:] @ self.mean
        return theta

    def weights(self, theta: Matrix) -> Matrix:
        """Weights for X, as weights for A."""
        return np.column_stack([theta[:, 0] + theta[:, 1:] @ self.mean, theta[:, 1 + self.order]])

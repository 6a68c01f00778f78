"""One-vs-all on polynomial features, made affordable by keeping few principal components."""

import time
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Labels, Matrix, Vector, as_rows, as_training_set, read_only
from ..model import Fit
from ..network import Network
from ..one_vs_all import train_one_vs_all

COMPONENTS = 30


@dataclass(frozen=True, eq=False)
class Quadratic:
    mean: Vector  # (n,)
    components: Matrix  # (n, 30)
    classifier: Network

    def features(self, X: ArrayLike) -> Matrix:
        rows = as_rows(X, len(self.mean))
        return quadratic_terms(rows @ self.components - self.mean @ self.components)

    def probabilities(self, X: ArrayLike) -> Matrix:
        return self.classifier.probabilities(self.features(X))

    def predict(self, X: ArrayLike) -> Labels:
        return self.classifier.predict(self.features(X))

    @property
    def weight_count(self) -> int:
        return self.mean.size + self.components.size + self.classifier.weight_count


def quadratic_terms(X: Matrix) -> Matrix:
    """Every xᵢ, and then every xᵢxⱼ with i ≤ j."""
    return np.hstack([X, *(X[:, [i]] * X[:, i:] for i in range(X.shape[1]))])


def term_count(features: int) -> int:
    return features + features * (features + 1) // 2


def train_quadratic(X: ArrayLike, y: ArrayLike, lam: float = 3.0) -> Fit[Quadratic]:
    started = time.perf_counter()
    X, y = as_training_set(X, y)
    mean = X.mean(axis=0)
    _, directions = np.linalg.eigh(X.T @ X / len(X) - np.outer(mean, mean))
    components = directions[:, ::-1][:, :COMPONENTS].copy()
    untrained = Quadratic(read_only(mean), read_only(components), Network(()))
    fit = train_one_vs_all(untrained.features(X), y, lam)
    model = replace(untrained, classifier=fit.model)
    return Fit(model, fit.converged, fit.costs, time.perf_counter() - started)

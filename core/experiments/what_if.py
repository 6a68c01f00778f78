"""What the first chapter's questions ask to see."""

from dataclasses import dataclass

import numpy as np

from ..arrays import DIGITS, Labels, Matrix, Vector
from ..digits import Digits
from ..evaluation import evaluate
from ..logistic import scores, sigmoid
from ..network import Network
from ..one_vs_all import lambda_curve, train_one_vs_all
from ..pixels import FEATURES
from ..solvers.minibatch import train_network

SCRAMBLED: Labels = np.random.default_rng(0).permutation(FEATURES)


def scrambled_accuracy(training: Digits, test: Digits) -> float:
    """Of one-vs-all, when every picture's pixels are reordered in the same way."""
    model = train_one_vs_all(training.X[:, SCRAMBLED], training.labels).model
    read = test.in_batches(lambda X: model.predict(X[:, SCRAMBLED]))
    return float(np.mean(read == test.labels))


def ask_all_ten(theta: Matrix, x: Vector) -> tuple[Vector, int]:
    """Row k of theta was trained on the yes-or-no labels y == k."""
    h = np.array([sigmoid(scores(theta[k], x)) for k in range(DIGITS)])  # "is it a k?"
    return h, int(np.argmax(h))  # the most confident wins


def score_totals(model: Network, digits: Digits) -> Vector:
    return model.probabilities(digits.X).sum(axis=1)


def largest_weight(model: Network) -> float:
    return float(np.abs(model.thetas[0][:, 1:]).max())


def choose_lambda(training: Digits, validation: Digits, test: Digits) -> tuple[float, float]:
    models = dict(lambda_curve(training.X, training.labels))  # learn from one set,
    right = {lam: evaluate(model, validation).accuracy for lam, model in models.items()}
    best = max(right, key=lambda lam: right[lam])  # choose on another,
    return best, evaluate(models[best], test).accuracy  # and report on a third


@dataclass(frozen=True, eq=False)
class Linear:
    accuracy: float
    merged: Matrix  # (10, 401): the two layers multiplied into one


def without_the_sigmoid(training: Digits, test: Digits) -> Linear:
    model = train_network(training.X, training.labels, activation="identity").model
    first, second = model.thetas
    merged = second[:, 1:] @ first
    merged[:, 0] += second[:, 0]
    return Linear(evaluate(model, test).accuracy, merged)

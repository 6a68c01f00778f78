"""Judging a one-vs-all fit: its cost, its accuracy and an independent optimum."""

import numpy as np
from sklearn.linear_model import LogisticRegression

import core
from core.arrays import one_hot


def cost(theta, X, y, lam):
    return core.cost_and_gradient(theta, X, one_hot(y), lam)[0]


def accuracies(model, *sets):
    return tuple(f"{np.mean(model.predict(digits.X) == digits.y):.2%}" for digits in sets)


def scikit_learn(X, y, lam):
    settings = {"C": 1 / lam, "solver": "newton-cholesky", "tol": 1e-11}
    fits = [LogisticRegression(**settings).fit(X, y == k) for k in range(10)]
    return np.array([np.r_[fit.intercept_, fit.coef_[0]] for fit in fits])

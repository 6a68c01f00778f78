"""The course's names: cost and gradient together, labels 0 to 9, and an absent helper file."""

import numpy as np
import utils
from scipy import optimize


def lrCostFunction(theta, X, y, lambda_):
    m = y.size
    h = utils.sigmoid(X @ theta)
    penalised = theta.copy()
    penalised[0] = 0
    J = (-y @ np.log(h) - (1 - y) @ np.log(1 - h)) / m + lambda_ / (2 * m) * penalised @ penalised
    return J, (X.T @ (h - y) + lambda_ * penalised) / m


def oneVsAll(X, y, num_labels, lambda_):
    X = np.c_[np.ones(len(X)), X]
    rows = []
    for digit in range(num_labels):
        given = (X, 1.0 * (y == digit), lambda_)
        start, limit = np.zeros(X.shape[1]), {"maxiter": 50}
        rows.append(optimize.minimize(lrCostFunction, start, given, "CG", True, options=limit).x)
    return np.array(rows)


def predictOneVsAll(all_theta, X):
    return np.argmax(np.c_[np.ones(len(X)), X] @ all_theta.T, axis=1)


def nnCostFunction(nn_params, input_layer_size, hidden_layer_size, num_labels, X, y, lambda_=0.0):
    m, split = len(X), hidden_layer_size * (input_layer_size + 1)
    Theta1 = nn_params[:split].reshape(hidden_layer_size, -1)
    Theta2 = nn_params[split:].reshape(num_labels, -1)
    a1 = np.c_[np.ones(m), X]
    a2 = np.c_[np.ones(m), utils.sigmoid(a1 @ Theta1.T)]
    h, Y = utils.sigmoid(a2 @ Theta2.T), np.eye(num_labels)[y]
    penalised = [np.c_[np.zeros(len(T)), T[:, 1:]] for T in (Theta1, Theta2)]
    J = -np.sum(Y * np.log(h) + (1 - Y) * np.log(1 - h)) / m
    J += lambda_ / (2 * m) * sum(np.sum(T[:, 1:] ** 2) for T in (Theta1, Theta2))
    d2 = ((h - Y) @ Theta2 * a2 * (1 - a2))[:, 1:]
    grads = [d2.T @ a1 + lambda_ * penalised[0], (h - Y).T @ a2 + lambda_ * penalised[1]]
    return J, np.concatenate([grad.ravel() for grad in grads]) / m

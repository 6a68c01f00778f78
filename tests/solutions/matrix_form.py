"""np.matrix throughout, X before the weights, λ second, globals, and sizes written in."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

X = np.loadtxt("digits.csv")
m = X.shape[0]
sigmoid = expit


def computeCost(theta, reg, X, y):
    theta = np.matrix(theta)
    h = sigmoid(X * theta.T)
    fit = -y.T * np.log(h + 1e-9) - (1 - y).T * np.log(1 - h + 1e-9)
    return fit / m + reg / (2 * m) * np.sum(np.power(theta[:, 1:], 2))


def costGradient(theta, reg, X, y):
    theta = np.matrix(theta)
    grad = (X.T * (sigmoid(X * theta.T) - y)).T / m + reg / m * theta
    grad[0, 0] -= reg / m * theta[0, 0]
    return np.array(grad).ravel()


def one_vs_all(X, y, K, reg):
    all_theta = np.zeros((X.shape[1], K))
    for label in range(1, K + 1):
        given = (reg, np.matrix(X), np.matrix(y == label, dtype=float).reshape(-1, 1))
        fit = minimize(
            lambda *a: computeCost(*a).item(), np.zeros(X.shape[1]), given, "TNC", costGradient
        )
        all_theta[:, label % 10] = fit.x
    return all_theta


def predict_all(X, all_theta):
    return [int(np.argmax(row @ all_theta)) for row in X]


def feed_forward_predict(X, Theta1, Theta2):
    a2 = sigmoid(np.c_[np.ones(5000), X] @ Theta1.T)
    return (np.c_[np.ones(5000), a2] @ Theta2.T).argmax(axis=1).reshape(5000, 1) + 1


def nn_cost(Theta1, Theta2, X, Y, reg):
    a2 = np.insert(sigmoid(X @ Theta1.T), 0, 1, axis=1)
    h = sigmoid(a2 @ Theta2.T)
    squares = np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2)
    return (reg / 2 * squares - np.sum(Y * np.log(h) + (1 - Y) * np.log(1 - h))) / m

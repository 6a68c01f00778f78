"""Exercise 4 in small steps: each penalty is added by a second function, and sizes are fixed."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def sigmoid_gradient(z):
    return sigmoid(z) * (1 - sigmoid(z))


def rand_initialize_weights(L_in, L_out):
    return np.random.default_rng(0).random((L_out, 1 + L_in)) * 2 * 0.12 - 0.12


def deserialize(theta):
    return theta[: 25 * 401].reshape(25, 401), theta[25 * 401 :].reshape(10, 26)


def feed_forward(theta, X):
    t1, t2 = deserialize(theta)
    z2 = X @ t1.T
    a2 = np.insert(sigmoid(z2), 0, 1, axis=1)
    return X, z2, a2, sigmoid(a2 @ t2.T)


def cost(theta, X, y):
    h = feed_forward(theta, X)[-1]
    return np.sum(-y * np.log(h) - (1 - y) * np.log(1 - h)) / len(X)


def regularized_cost(theta, X, y, lam=1):
    t1, t2 = deserialize(theta)
    squares = np.sum(t1[:, 1:] ** 2) + np.sum(t2[:, 1:] ** 2)
    return cost(theta, X, y) + lam / (2 * len(X)) * squares


def gradient(theta, X, y):
    a1, z2, a2, h = feed_forward(theta, X)
    d3 = h - y
    d2 = d3 @ deserialize(theta)[1][:, 1:] * sigmoid_gradient(z2)
    return np.r_[(d2.T @ a1).ravel(), (d3.T @ a2).ravel()] / len(X)


def regularized_gradient(theta, X, y, lam=1):
    t1, t2 = deserialize(theta.copy())
    t1[:, 0] = t2[:, 0] = 0
    return gradient(theta, X, y) + lam / len(X) * np.r_[t1.ravel(), t2.ravel()]

"""The 2022 course's labs."""

import numpy as np


def my_dense(a_in, W, b, g):
    units = W.shape[1]
    a_out = np.zeros(units)
    for j in range(units):
        a_out[j] = g(np.dot(W[:, j], a_in) + b[j])
    return a_out


def my_dense_v(A_in, W, b, g):
    return g(A_in @ W + b)


def my_softmax(z):
    powers = np.exp(z)
    return powers / np.sum(powers)

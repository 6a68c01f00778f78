"""Functions that add the bias column themselves, take y as a column, and count labels from 1."""

import matplotlib.pyplot as plt
import numpy as np
import scipy.optimize as opt
from scipy.io import loadmat

data = loadmat("ex3data1.mat")
X, y = data["X"], data["y"]
plt.imshow(X[0].reshape(20, 20))
plt.show()


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def J(theta, x, y, lambdaa):
    m = len(y)
    weights = theta.reshape(-1, 1)
    h = sigmoid(np.hstack([np.ones((m, 1)), x]) @ weights)
    fit = np.sum(-y * np.log(h) - (1 - y) * np.log(1 - h)) / m
    return fit + lambdaa / (2 * m) * np.sum(weights[1:] ** 2)


def Gradient(theta, x, y, lambdaa):
    m = len(y)
    weights = theta.reshape(-1, 1)
    rows = np.hstack([np.ones((m, 1)), x])
    slope = rows.T @ (sigmoid(rows @ weights) - y) / m
    slope[1:] += lambdaa / m * weights[1:]
    return slope.ravel()


def oneVsall(X, y, labels, lambdaa):
    all_theta = np.zeros((labels, X.shape[1] + 1))
    for label in range(1, labels + 1):
        answers = (y == label).astype(int)
        start = np.zeros(X.shape[1] + 1)
        all_theta[label - 1] = opt.fmin_tnc(J, start, Gradient, (X, answers, lambdaa), disp=0)[0]
    return all_theta


def predict(all_theta, x):
    return np.argmax(sigmoid(x @ all_theta.T), axis=1) + 1


def predict2(theta1, theta2, x):
    ones = np.ones((len(x), 1))
    hidden = np.hstack([ones, sigmoid(np.hstack([ones, x]) @ theta1.T)])
    return np.argmax(sigmoid(hidden @ theta2.T), axis=1) + 1


trained = oneVsall(X, y, 10, 0.1)
input("Press enter to go on")

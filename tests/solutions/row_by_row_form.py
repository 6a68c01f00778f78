"""Loops over single examples, weights in a list, and zero's classifier first, as label 10."""

import numpy as np
from scipy import optimize
from scipy.io import loadmat
from scipy.special import expit

data = loadmat("ex3data1.mat")
X, y = np.insert(data["X"], 0, 1, axis=1), data["y"]


def h(weights, rows):
    return expit(np.dot(rows, weights))


def computeCost(mytheta, myX, myy, mylambda=0.0):
    m = myX.shape[0]
    odds = h(mytheta, myX)
    fit = -np.log(odds).dot(myy.T) - np.log(1 - odds).dot(1 - myy.T)
    return float(fit / m + mytheta[1:].dot(mytheta[1:]) * mylambda / (2 * m))


def costGradient(mytheta, myX, myy, mylambda=0.0):
    m = myX.shape[0]
    slope = np.dot(myX.T, h(mytheta, myX) - myy.T) / m
    for j in range(1, len(mytheta)):
        slope[j] += mylambda / m * mytheta[j]
    return slope


def buildTheta():
    Theta = np.zeros((10, X.shape[1]))
    for i in range(10):
        answers = np.array([int(label == (i or 10)) for label in y])
        start = np.zeros(X.shape[1])
        Theta[i] = optimize.fmin_cg(computeCost, start, costGradient, (X, answers, 1.0), disp=0)
    return Theta


def predictOneVsAll(myTheta, myrow):
    labels = [10, *range(1, 10)]
    return labels[np.argmax([h(myTheta[i], myrow) for i in range(10)])]


def propagateForward(row, Thetas):
    for layer, Theta in enumerate(Thetas):
        row = expit(Theta.dot(np.insert(row, 0, 1) if layer else row))
    return row


def predictNN(row, Thetas):
    return np.argmax(propagateForward(row, Thetas)) + 1


Theta, given = buildTheta(), loadmat("ex3weights.mat")
for i in range(len(X)):
    print(predictOneVsAll(Theta, X[i]) == y[i])
    print(predictNN(X[i], [given["Theta1"], given["Theta2"]]) == y[i])

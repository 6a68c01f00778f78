"""A class that keeps λ and its weights, and trains by gradient descent."""

import numpy as np


class OneVsAll:
    def __init__(self, lam=0.1, rate=0.5, iterations=60):
        self.lam, self.rate, self.iterations = lam, rate, iterations

    @staticmethod
    def sigmoid(z):
        return 1 / (1 + np.exp(-z))

    def cost(self, theta, X, y, return_grad=False):
        h = self.sigmoid(X @ theta)
        J = -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))
        J += self.lam * theta[1:] @ theta[1:] / (2 * len(y))
        if return_grad:
            return J, (X.T @ (h - y) + self.lam * np.r_[0, theta[1:]]) / len(y)
        return J

    def fit(self, X, y):
        X = np.c_[np.ones(len(X)), X]
        self.all_theta = np.zeros((10, X.shape[1]))
        for k in range(10):
            for _ in range(self.iterations):
                slope = self.cost(self.all_theta[k], X, y == k, return_grad=True)[1]
                self.all_theta[k] -= self.rate * slope
        return self

    def predict(self, X):
        return np.argmax(np.c_[np.ones(len(X)), X] @ self.all_theta.T, axis=1)

"""Train the bundled 400-25-10 network on the course's 5,000 digits.

python -m data.recipes.network
"""

import numpy as np

import core
from core.digits import DATA

if __name__ == "__main__":
    course = core.load_digits()
    theta1, theta2 = core.train_network(course.X, course.labels, iterations=100).model.thetas
    np.savez_compressed(DATA / "network.npz", Theta1=theta1, Theta2=theta2)

"""Train the bundled 400-25-10 network on the course's 5,000 digits.

python -m data.recipes.network
"""

import numpy as np

import core
from core.digits import DATA

ITERATIONS = 100
SEEDS = 10  # the start moves accuracy by half a point, so the validation set picks among several

if __name__ == "__main__":
    course, validation = core.load_digits(), core.load_digits("validation").unpacked()
    networks = [
        core.train_network(course.X, course.labels, seed=seed, iterations=ITERATIONS).model
        for seed in range(SEEDS)
    ]
    best = max(networks, key=lambda network: core.evaluate(network, validation).accuracy)
    np.savez_compressed(DATA / "network.npz", Theta1=best.thetas[0], Theta2=best.thetas[1])

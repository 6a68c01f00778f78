"""How long thirty Python solutions take to mark: python -m tests.benchmarks.marking

Each is the whole of exercise 3, and two in three have a mistake. CPU time is from `os.times`,
which counts child processes everywhere but on Windows.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.server import ROOT

STUDENTS, TARGET_SECONDS = 30, 30
SOLUTION = """
import numpy as np
from scipy.optimize import minimize

def sigmoid(z):
    return 1 / (1 + np.exp(-z))

def lrCostFunction(theta, X, y, lam):
    m, h, weights = len(y), sigmoid(X @ theta), np.r_[0, theta[1:]]
    J = -(y @ np.log(h) + (1 - y) @ np.log(1 - h)) / m + lam / (2 * m) * weights @ weights
    return J, (X.T @ (h - y) + lam * weights) / m

def oneVsAll(X, y, num_labels, lam):
    X, rows = np.c_[np.ones(len(X)), X], []
    for k in range(num_labels):
        start, args = np.zeros(X.shape[1]), (X, 1.0 * (y == k), lam)
        fit = minimize(lrCostFunction, start, args, "CG", jac=True, options={"maxiter": 50})
        rows.append(fit.x)
    return np.array(rows)

def predictOneVsAll(all_theta, X):
    return np.argmax(np.c_[np.ones(len(X)), X] @ all_theta.T, axis=1)

def predict(Theta1, Theta2, X):
    hidden = sigmoid(np.c_[np.ones(len(X)), X] @ Theta1.T)
    return np.argmax(np.c_[np.ones(len(X)), hidden] @ Theta2.T, axis=1)
"""
VERSIONS = [
    SOLUTION,
    SOLUTION.replace("np.r_[0, theta[1:]]", "theta"),
    SOLUTION.replace("hidden = sigmoid(", "hidden = ("),
]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "class"), Path(scratch, "out")
        folder.mkdir()
        for number in range(STUDENTS):
            (folder / f"student{number}.py").write_text(VERSIONS[number % len(VERSIONS)])
        command = [sys.executable, "-m", "core", "mark", folder, "--out", out]
        start = time.perf_counter()
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
        seconds, used = time.perf_counter() - start, os.times()
        rows = csv.DictReader((out / "marks.csv").read_text().splitlines())
        points = Counter(row["points"] for row in rows)
    cpu = used.children_user + used.children_system
    print(f"{STUDENTS} students: {seconds:.1f} s (target {TARGET_SECONDS}), {cpu:.1f} s of CPU")
    print(", ".join(f"{count} with {score} points" for score, count in points.most_common()))


if __name__ == "__main__":
    main()

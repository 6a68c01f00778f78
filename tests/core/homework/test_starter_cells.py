import nbformat
import pytest

from core.homework.starter import starter_notebook

# Each part's name in a report, and a body for its function in the notebook.
SOLVED = {
    "sigmoid": "return 1 / (1 + np.exp(-z))",
    "cost": """h = sigmoid(ones(X) @ theta)
    loss = -y * np.log(h) - (1 - y) * np.log(1 - h)
    return loss.mean() + lam / (2 * len(X)) * np.sum(theta[1:] ** 2)""",
    "gradient": """error = sigmoid(ones(X) @ theta) - y
    return (ones(X).T @ error + lam * np.r_[0, theta[1:]]) / len(X)""",
    "one-vs-all training": """start = np.zeros(X.shape[1] + 1)
    return np.array([
        minimize(cost, start, (X, 1.0 * (y == k), lam), "L-BFGS-B", gradient).x
        for k in range(num_labels)
    ])""",
    "one-vs-all prediction": "return (ones(X) @ all_theta.T).argmax(axis=1)",
    "network prediction": "return (ones(sigmoid(ones(X) @ Theta1.T)) @ Theta2.T).argmax(axis=1)",
    "network cost": """h = sigmoid(ones(sigmoid(ones(X) @ Theta1.T)) @ Theta2.T)
    Y = np.eye(len(Theta2))[y]
    penalty = lam / 2 * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2))
    return (np.sum(-Y * np.log(h) - (1 - Y) * np.log(1 - h)) + penalty) / len(X)""",
    "network gradient": """a = sigmoid(ones(X) @ Theta1.T)
    d3 = sigmoid(ones(a) @ Theta2.T) - np.eye(len(Theta2))[y]
    d2 = d3 @ Theta2[:, 1:] * a * (1 - a)
    G1, G2 = d2.T @ ones(X), d3.T @ ones(a)
    G1[:, 1:] += lam * Theta1[:, 1:]
    G2[:, 1:] += lam * Theta2[:, 1:]
    return G1 / len(X), G2 / len(X)""",
}


@pytest.mark.parametrize("is_solved", [False, True])
def test_each_cell_reports_its_own_part_and_no_other(is_solved):
    _, setup, *cells = (cell.source for cell in nbformat.reads(starter_notebook(), 4).cells)
    scope = {}
    exec(f"{setup}\ndef ones(A): return np.column_stack([np.ones(len(A)), A])", scope)
    for (part, body), function, check in zip(SOLVED.items(), cells[::2], cells[1::2], strict=True):
        exec(function.replace("raise NotImplementedError", body) if is_solved else function, scope)
        report = eval(check, scope)
        (heading,) = (line for line in repr(report).splitlines() if line[:1].strip())
        assert heading.startswith(part)
        assert (report[part].verdict == "correct") == is_solved

import pytest

import core
from core.homework.reference.cases import Part

from .solutions import COURSE, STYLES, verdicts


def test_a_bias_passed_apart_and_the_last_exercises_predictor(check):
    report = check(
        "def compute_gradient(X, y, w, b, lambda_=1):\n"
        "    error = sigmoid(X @ w + b) - y\n"
        "    return error.mean(), (X.T @ error + lambda_ * w) / len(y)\n"
        "def predict(theta, X):\n"
        "    return [1 if x @ theta > 0 else 0 for x in X]"
    )
    assert verdicts(report) == {"gradient": "correct"}


def test_finding_nothing_is_bad_input(check):
    with pytest.raises(core.InputError, match="No function"):
        check("def greet(name):\n    print(name)")


def test_another_exercises_cost_is_not_blamed(check):
    check("def cost(theta, X, y):\n    return ((X @ theta - y) ** 2).mean()\n" + STYLES["lab_2022"])
    assert check("", "empty.py")["cost"].verdict == "not found"


def test_a_right_copy_does_not_vouch_and_each_rival_is_named(check):
    check(COURSE, "copy/ex3.py")
    result = check(COURSE.replace("    penalised[0] = 0\n", ""), "mine/ex3.py")["cost"]
    assert result.verdict == "wrong"
    assert "lrCostFunction in copy/ex3.py: correct" in str(result)
    assert "lrCostFunction in mine/ex3.py: wrong" in str(result)


def test_as_settles_which_function_is_meant(check):
    code = COURSE + "def mine(a, c, d, e):\n    return 2 * lrCostFunction(a, c, d, e)[0]\n"
    assert check(code).passed
    result = check(code, chosen={Part.COST: "mine"})["cost"]
    assert (result.function, result.verdict) == ("mine", "wrong")
    with pytest.raises(core.InputError, match="no function called absent"):
        check(code, chosen={Part.COST: "absent"})


def test_what_cannot_be_called_says_what_would_work(check):
    report = check(COURSE.replace("y, lambda_):\n    m", "y, lambda_, mode, clip, flip):\n    m"))
    assert report["cost"].verdict == "not checked"
    assert "(theta, x, y, lambda)" in str(report["cost"])


def test_a_gradient_that_has_lost_its_sigmoid_is_still_the_gradient(check):
    code = STYLES["row_by_row"].replace("h(mytheta, myX) - myy.T", "myX @ mytheta - myy.T")
    assert "leaves out the sigmoid" in check(code)["gradient"].mistake


PLAIN = """import numpy as np
def cost(theta, X, y):
    return np.mean(np.logaddexp(0, X @ theta) - y * (X @ theta))
"""
PENALTY = "lam * theta[1:] @ theta[1:] / (2 * len(y))"


@pytest.mark.parametrize(
    ("more", "verdict", "status"),
    [
        ("", "wrong", 1),
        (f"def total(theta, X, y, lam): return cost(theta, X, y) + {PENALTY}", "correct", 0),
        (f"def penalty(theta, y, lam): return {PENALTY}", "not checked", 3),
    ],
)
def test_a_cost_without_lambda_needs_a_regularised_one(check, more, verdict, status):
    report = check(PLAIN + more)
    assert (report["cost"].verdict, report.exit_status) == (verdict, status)


@pytest.mark.parametrize(("name", "verdict"), [("cost_reg", "correct"), ("cost2", "wrong")])
def test_a_first_step_may_take_lambda_beside_one_named_regularised(check, name, verdict):
    second = f"def {name}(theta, X, y, lam): return cost(theta, X, y, 0) + {PENALTY}"
    assert check(PLAIN.replace("X, y)", "X, y, lam)") + second)["cost"].verdict == verdict


def test_the_labels_may_be_passed_in_place_of_their_count(check):
    code = STYLES["tutorial"].replace("range(1, labels + 1)", "range(1, len(labels) + 1)")
    assert "len(labels)" in code
    assert check(code.replace("zeros((labels,", "zeros((len(labels),")).passed


def test_the_layers_sizes_may_come_in_one_list(check):
    report = check(
        "import numpy as np\n"
        "def cost(t, n, X, Y, lam):\n"
        "    total = 0\n"
        "    for i, j in zip(n, n[1:]):\n"
        "        T, t = t[: (i + 1) * j].reshape(j, -1), t[(i + 1) * j :]\n"
        "        X = 1 / (1 + np.exp(-T[:, 0] - X @ T[:, 1:].T))\n"
        "        total += lam / 2 * np.sum(T[:, 1:] ** 2)\n"
        "    return (total - np.sum(Y * np.log(X) + (1 - Y) * np.log(1 - X))) / len(X)"
    )
    assert verdicts(report) == {"network cost": "correct"}


def test_what_only_prints_an_accuracy_is_not_blamed(check):
    report = check(
        "import numpy as np\n"
        "def predict(theta, X, y):\n"
        "    print(np.mean((X @ theta).argmax(1)[999] == y[999]), np.exp(1))"
    )
    assert verdicts(report) == {"one-vs-all prediction": "not checked"}


def test_an_error_in_compiled_code_is_placed_at_the_learners_line(check):
    report = check("import numpy as np\ndef sigmoid(z):\n    return np.random.choice(0) / 2")
    assert "ex3.py, line 3: ValueError" in str(report["sigmoid"])

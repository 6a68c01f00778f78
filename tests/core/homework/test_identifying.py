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

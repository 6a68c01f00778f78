import numpy as np
import pytest

import core

from .solutions import COURSE, STYLES, TUTORIAL, case, verdicts

LAYERED, LAB = STYLES["layered"], STYLES["lab_2022"]
PARTS_WRITTEN = {"class": 5, "course": 6, "lab_2022": 3, "layered": 6, "matrix": 7, "row_by_row": 5}


@pytest.mark.parametrize(("style", "count"), [*PARTS_WRITTEN.items(), ("tutorial", 6)])
def test_every_part_of_a_right_style_is_found_and_right(check, style, count):
    found = verdicts(check(STYLES[style]))
    assert [verdict.is_right for verdict in found.values()] == [True] * count, found


def test_globals_fixed_sizes_and_an_early_stop_are_mentioned(check):
    report = check(STYLES["matrix"])
    assert "reads m from outside" in str(report["cost"])
    assert "own sizes" in str(report["network prediction"])
    assert check(COURSE)["one-vs-all training"].verdict == "correct but stopped early"


def test_only_the_exercises_attempted_are_printed(check):
    printed = repr(check(case("second_log_term_missing")))
    assert "one-vs-all training    not found" in printed
    assert "network cost" not in printed and "softmax" not in printed


def test_our_own_crash_is_never_the_learners(check, monkeypatch):
    monkeypatch.setattr("core.homework.calling.search.answers", None)
    assert set(verdicts(check(LAB)).values()) == {"not checked"}


TRAINING, PREDICTION = "one-vs-all training", "one-vs-all prediction"
CASES = {  # the exit status, a part, and what is said of it
    "argmax_down_columns": (1, PREDICTION, "down the columns"),
    "argmax_without_axis": (1, PREDICTION, "needs an axis"),
    "backprop_wrong_but_not_found": (1, "network gradient", "(the hidden layer) is off"),
    "bad_targets_called_stopped_early": (1, TRAINING, "does not head for"),
    "branch_not_taken": (1, "cost", "bias is penalised"),
    "c_is_lambda": (1, TRAINING, "1/λ"),
    "class_methods": (1, "cost", "bias is penalised"),
    "cost_is_a_vector": (1, "cost", "not one number"),
    "dead_definition_blamed": (1, "gradient", "penalty is missing"),
    "error_blamed_on_wrong_line": (1, "network gradient", "line 21: ValueError"),
    "examples_in_columns": (1, "cost", "wrong"),
    "gbk_comments": (0, "sigmoid", "correct"),
    "global_n_is_width": (0, "cost", "correct"),
    "global_named_data": (0, "network prediction", "correct"),
    "gradient_wrong_but_not_found": (1, "gradient", "wrong"),
    "labels_0_to_9_loop_1_to_10": (1, TRAINING, "never predicted"),
    "labels_named_classes": (0, "network cost", "correct"),
    "logger_blocks_training": (0, TRAINING, "correct"),
    "misspelt_import": (3, "cost", "No module named 'nunpy'"),
    "no_optimiser": (1, TRAINING, "does not head for"),
    "other_function_vouches": (1, PREDICTION, "lowest score"),
    "outputs_rolled_to_digits": (0, "network cost", "correct"),
    "predictor_returns_scores": (0, "network prediction", "correct"),
    "process_pool": (0, TRAINING, "correct"),
    "python2_range": (0, PREDICTION, "correct"),
    "second_log_term_missing": (1, "cost", "term is missing"),
    "sigmoid_by_other_name": (0, "sigmoid", "correct (squash)"),
    "specialization_2022": (0, "softmax", "correct"),
    "untouched_template": (2, "gradient", "not written yet"),
}


@pytest.mark.parametrize("name", CASES)
def test_an_awkward_solution_gets_its_verdict(check, name):
    status, part, words = CASES[name]
    report = check(case(name))
    assert report.exit_status == status
    assert words in str(report[part])


@pytest.mark.parametrize(
    ("solution", "old", "new", "part", "mistake"),
    [
        (TUTORIAL, "exp(-z)", "exp(z)", "sigmoid", "sign is flipped"),
        (TUTORIAL, "sum(weights[1:] **", "sum(weights **", "cost", "bias is penalised"),
        (TUTORIAL, "return fit +", "return fit + 0 *", "cost", "penalty is missing"),
        (TUTORIAL, "/ (2 * m)", "/ m", "cost", "lacks its half"),
        (TUTORIAL, "/ (2 * m)", "/ 2 * m", "cost", "multiplied by m"),
        (TUTORIAL, "weights[1:] **", "weights[2:] **", "cost", "skips two"),
        (TUTORIAL, "[1:] ** 2)", "[1:])", "cost", "not squared"),
        (TUTORIAL, "[1:] ** 2)", "[1:]) ** 2", "cost", "squares the sum"),
        (TUTORIAL, "(1 - h)) / m", "(1 - h))", "cost", "not divided by m"),
        (TUTORIAL, "np.log(", "np.log10(", "cost", "base 10"),
        (TUTORIAL, "return fit +", "return 2.534819 + 0 *", "cost", ""),
        (
            TUTORIAL,
            "slope[1:] += lambdaa / m * weights[1:]",
            "slope += lambdaa / m * weights",
            "gradient",
            "bias is penalised",
        ),
        (
            TUTORIAL,
            "range(1, labels + 1)",
            "range(1, labels)",
            "one-vs-all training",
            "never predicted",
        ),
        (
            TUTORIAL,
            "answers, lambdaa)",
            "answers, 0.0)",
            "one-vs-all training",
            "penalty is missing",
        ),
        (TUTORIAL, "y == label", "y != label", "one-vs-all training", "does not head for"),
        (
            TUTORIAL,
            "all_theta.T), axis=1) + 1",
            "all_theta.T), axis=1)",
            "one-vs-all prediction",
            "off by one",
        ),
        (
            TUTORIAL,
            "theta2.T), axis=1) + 1",
            "theta2.T), axis=1) - 1",
            "network prediction",
            "off by one",
        ),
        (
            TUTORIAL,
            "np.hstack([ones, sigmoid(np.hstack([ones, x]) @ theta1.T)])",
            "sigmoid(np.c_[ones, np.c_[ones, x] @ theta1.T])",
            "network prediction",
            "through the sigmoid",
        ),
        (TUTORIAL, "[ones, sigmoid(", "[0 * ones, sigmoid(", "network prediction", "left out"),
        (TUTORIAL, "[ones, sigmoid(", "[ones, (", "network prediction", "no sigmoid"),
        (TUTORIAL, "[ones, x]) @ theta1", "[x, ones]) @ theta1", "network prediction", "put last"),
        (LAYERED, "(1 - sigmoid(z))", "sigmoid(1 - z)", "sigmoid gradient", "g(1 - z)"),
        (LAYERED, " - 0.12", "", "random initialisation", "not centred"),
        (LAYERED, "* 2 * 0.12 - 0.12", "* 8 - 4", "random initialisation", "too large"),
        (LAYERED, "(L_out, 1 + L_in)", "(L_out, L_in)", "random initialisation", "wrong shape"),
        (LAB, "b[j]", "b[0]", "dense layer", "first unit's bias"),
        (LAB, "g(A_in @ W + b)", "g(A_in @ W) + b", "vectorised dense layer", "after the"),
        (LAB, "np.sum(powers)", "np.sum(z)", "softmax", "sums z"),
        (TUTORIAL, "(X, answers,", "(X[:30], answers[:30],", "one-vs-all training", "not head"),
        (TUTORIAL, "s, lambdaa), d", "s, 1 / lambdaa), d", "one-vs-all training", "1/λ"),
        (TUTORIAL, "x @ all_theta.T", "x @ all_theta", "one-vs-all prediction", "an error"),
        (COURSE, "np.zeros(len(T))", "np.ones(len(T))", "network gradient", "holds ones"),
        (COURSE, "sum(T[:, 1:] **", "sum(T **", "network cost", "bias is penalised"),
        (COURSE, " * a2 * (1 - a2)", "", "network gradient", "leaves out the sigmoid"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_mistake_is_named_and_nothing_else_is_blamed(check, solution, old, new, part, mistake):
    assert old in solution
    report = check(solution.replace(old, new))
    assert [name for name, verdict in verdicts(report).items() if verdict == "wrong"] == [part]
    assert mistake in report[part].mistake
    assert not report.passed


def test_overwriting_theta_shows_the_second_calls_value(check):
    result = check(COURSE.replace("theta.copy()", "theta"))["cost"]
    assert "right only once" in result.mistake
    assert result.details[-2:] == ("  yours: 3.085728", "  right: 2.534819")


def test_an_exception_is_reported_at_the_learners_line(check):
    line = TUTORIAL.splitlines().index("    return slope.ravel()") + 1
    result = check(TUTORIAL.replace("slope.ravel()", "slop.ravel()"))["gradient"]
    assert result.verdict == "wrong"
    assert f"ex3.py, line {line}: NameError" in result.details[0]


def test_what_cannot_be_run_is_not_called_wrong(check):
    report = check("import missing\ndef cost(theta, X, y, lam):\n    return missing.log(theta)")
    assert "No module named 'missing'" in str(report["cost"])
    assert report.exit_status == 3


def test_an_endless_loop_is_stopped(check):
    report = check("def sigmoid(z):\n    while True:\n        z = z\n", seconds=0.2)
    assert report["sigmoid"].mistake == "It does not finish"


def test_functions_from_a_notebook_keep_their_globals():
    scope = {"np": np, "m": 5000}
    exec(
        "def cost(t, X, y, lam):\n"
        "    z = X @ t\n"
        "    return (np.logaddexp(0, z) - y * z).sum() / m + lam * t[1:] @ t[1:] / (2 * m)",
        scope,
    )
    report = core.check(scope["cost"], sigmoid=lambda z: 1 / (1 + np.exp(-z)))
    assert verdicts(report) == {"sigmoid": "correct", "cost": "correct"}
    assert len(repr(report).split("correct")) == 3 and "not found" not in repr(report)
    assert scope["m"] == 5000

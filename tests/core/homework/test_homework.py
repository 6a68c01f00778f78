import ast
from pathlib import Path

import nbformat
import numpy as np
import pytest

import core
from core.homework.checking import conclude, judge
from core.homework.child import check_files
from core.homework.loading.functions import load

SOLUTIONS = Path(__file__).parents[2] / "solutions"
TUTORIAL, COURSE = (
    (SOLUTIONS / f"{name}_form.py").read_text("utf-8") for name in ("tutorial", "course")
)
EARLY = "correct but stopped early"


@pytest.fixture
def check(tmp_path):
    def check(code, name="ex3.py", seconds=10):
        (tmp_path / name).write_text(code, "utf-8")
        return conclude(list(judge(load([tmp_path]), seconds)))

    return check


def verdicts(report):
    return {r.part.value: r.verdict for r in report.results if r.verdict != "not found"}


def notebook(*cells):
    return nbformat.writes(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    )


def test_the_tutorials_form_is_correct(check):
    assert list(verdicts(check(TUTORIAL)).values()) == ["correct"] * 6


def test_the_courses_form_is_correct_but_stops_early(check):
    assert list(verdicts(check(COURSE)).values()) == ["correct", "correct", EARLY, *["correct"] * 3]


def test_matrices_globals_and_fixed_sizes_are_correct_with_notes(check):
    report = check((SOLUTIONS / "matrix_form.py").read_text("utf-8"))
    assert list(verdicts(report).values()) == ["correct"] * 7
    assert "reads m from outside" in str(report["cost"])
    assert "own sizes" in str(report["network prediction"])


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
        (TUTORIAL, "y == label", "y != label", "one-vs-all training", "do not pick out"),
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


def test_a_syntax_error_spoils_only_its_own_function(check):
    report = check(
        TUTORIAL.replace("def predict2(theta1, theta2, x):", "def predict2(theta1, theta2, x)")
    )
    assert report["cost"].verdict == "correct"
    assert "SyntaxError" in str(report["network prediction"])


def test_a_notebook_with_magics_python_2_and_a_reused_name(check):
    cells = [ast.unparse(node) for node in ast.parse(TUTORIAL.replace("predict2", "predict")).body]
    clutter = ["%matplotlib inline\n!ls", "print 'accuracy', 5", "def broken(:", "while True: pass"]
    report = check(notebook(*clutter, *cells), "ex3.ipynb")
    assert list(verdicts(report).values()) == ["correct"] * 6


def test_a_folder_of_modules_is_loaded_without_running_them(check, tmp_path):
    (tmp_path / "utils.py").write_text(
        "import numpy as np\nimport not_installed\nraise SystemExit\n"
        "def sigmoid(z):\n    return (1 + np.exp(-z.ravel())).reshape(z.shape) ** -1\n"
    )
    report = check(COURSE)
    assert report.passed
    assert "only arrays" in str(report["sigmoid"])


def test_what_cannot_be_run_is_not_called_wrong(check):
    report = check("import missing\ndef cost(theta, X, y, lam):\n    return missing.loss(theta)")
    assert "could not be checked" in str(report["cost"])


def test_an_unregularised_helper_is_not_called_wrong(check):
    assert (
        check("def cost(theta, X, y):\n    return ((X @ theta - y) ** 2).mean()").exit_status != 1
    )


def test_a_bias_passed_apart_and_the_last_exercises_predictor(check):
    report = check(
        "def compute_gradient(X, y, w, b, lambda_=1):\n"
        "    error = sigmoid(X @ w + b) - y\n"
        "    return error.mean(), (X.T @ error + lambda_ * w) / len(y)\n"
        "def predict(theta, X):\n"
        "    return [1 if x @ theta > 0 else 0 for x in X]"
    )
    assert verdicts(report) == {"gradient": "correct"}


def test_an_endless_loop_is_stopped(check):
    report = check("def sigmoid(z):\n    while True:\n        z = z\n", seconds=0.2)
    assert report["sigmoid"].mistake == "It does not finish"


@pytest.mark.parametrize(
    ("body", "problem"),
    [("os._exit(3)", "ended the Python process"), ("time.sleep(600)", "not finish")],
)
def test_the_child_process_contains_crashes_and_hangs(tmp_path, body, problem):
    (tmp_path / "a.py").write_text(f"import os, time\ndef sigmoid(z):\n    {body}\n")
    assert problem in check_files([tmp_path], seconds=5)["sigmoid"].mistake


def test_finding_nothing_is_bad_input(check):
    with pytest.raises(core.InputError, match="No function"):
        check("def greet(name):\n    print(name)")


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
    assert scope["m"] == 5000

import ast

import pytest

from core import InputError
from core.homework.languages import check_solution

from .solutions import COURSE, TUTORIAL, notebook, verdicts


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
    assert report["sigmoid"].verdict == "correct"


def test_a_notebook_may_use_lambda_below_a_large_plot(check):
    code = notebook("# " + "A" * 80_000, COURSE.replace("lambda_", "λ"))
    assert check(code, "ex3.ipynb")["cost"].verdict == "correct"


def test_a_python_2_print_may_run_over_lines_inside_a_function(check):
    code = TUTORIAL.replace("    m = len(y)\n", "    m = len(y)\n    print 'm %d' % (\n  m)\n")
    assert check(code).passed


def test_a_name_used_again_for_the_network_does_not_break_the_training(check):
    later = "def Gradient(Theta1, Theta2, X, y, lam):\n    pass\n"
    assert check(TUTORIAL + later)["one-vs-all training"].verdict == "correct"


def test_code_for_older_libraries_is_right(check):
    code = COURSE.replace("np.zeros(X.shape[1])", "np.zeros((X.shape[1], 1), np.float)")
    assert check(code.replace("return J, (X", "return float(np.mat(J)), (X")).passed


def test_an_array_of_one_number_may_be_stored_as_an_entry(check):
    loop = "    for j in range(len(theta)):\n        theta[j] = slope[j]\n    return theta"
    code = TUTORIAL.replace("    return slope.ravel()", "    theta = np.zeros(len(slope))\n" + loop)
    assert check(code)["gradient"].verdict == "correct"


def test_a_global_that_only_the_script_would_set_is_not_checked(check):
    report = check("scale = fit()\n" + COURSE.replace("X @ theta", "X @ theta * scale"))
    assert report["cost"].verdict == "not checked"
    assert "reads `scale`" in str(report["cost"])


def test_a_result_may_take_its_functions_name(check):
    report = check(TUTORIAL + "J = J(theta, X, y, 1)\n")
    assert report["one-vs-all training"].verdict == "correct"


def test_files_import_each_other_and_exercise_4s_predictor_does_not_vouch(check):
    network = "from sigmoid import *\n" + TUTORIAL[TUTORIAL.index("def predict2") :]
    check("import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-z))", "ex4/sigmoid.py")
    assert check(network.replace("predict2", "predict"), "ex4/predict.py").passed
    report = check("def predict(theta1, theta2, x):\n    return 0", "ex3/predict.py")
    assert report["network prediction"].verdict == "not written yet"


def test_a_damaged_notebook_is_not_checked_and_the_other_files_are(tmp_path):
    (tmp_path / "a.ipynb").write_text(notebook("x = 1")[:-20])
    with pytest.raises(InputError, match=r"a\.ipynb: this is not a notebook"):
        check_solution([tmp_path])
    (tmp_path / "b.py").write_text("import math\nsigmoid = lambda z: 1 / (1 + math.e**-z)")
    report = check_solution([tmp_path])
    assert (report["sigmoid"].verdict, report["cost"].verdict) == ("correct", "not checked")
    assert "not checked\n    a.ipynb: this is not a notebook" in repr(report)
    assert report.exit_status == 3


def test_slsqp_may_be_given_a_column_as_its_gradient(check):
    code = TUTORIAL.replace("slope.ravel()", "slope.reshape(-1, 1)").replace(
        "fmin_tnc(J, start, Gradient, (X, answers, lambdaa), disp=0)[0]",
        "minimize(J, start, (X, answers, lambdaa), method='SLSQP', jac=Gradient).x",
    )
    assert "SLSQP" in code and check(code)["one-vs-all training"].verdict.is_right

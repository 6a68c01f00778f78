import os
import subprocess
import sys

import pytest

from tests.support.paper import page
from tests.support.pen import write
from tests.support.server import ROOT

NO_PENALTY = """
import numpy as np
def cost(theta, X, y, lam):
    print("λ 数")
    h = 1 / (1 + np.exp(-X @ theta))
    return np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h))
"""


def run(*arguments, encoding="cp1252"):
    return subprocess.run(
        [sys.executable, "-m", "core", *arguments],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=encoding,
    )


@pytest.mark.parametrize(("encoding", "hint"), [("cp1252", "lambda/m · theta_j"), ("utf-8", "λ/m")])
def test_check_spells_only_the_symbols_that_it_cannot_print(tmp_path, encoding, hint):
    (tmp_path / "a.py").write_text(NO_PENALTY, "utf-8")
    result = run("check", tmp_path / "a.py", encoding=encoding)
    assert (result.returncode, result.stderr) == (1, "")
    assert hint in result.stdout


def test_an_error_spells_lambda():
    result = run("train", "--lambda", "-1")
    assert (result.returncode, result.stderr[:18]) == (2, "Error: lambda must")


def test_a_file_name_in_another_script_is_escaped(tmp_path):
    picture = tmp_path / "é数.png"
    page(write("42"), (240, 200)).save(picture)
    result = run("read", picture, picture)
    assert result.returncode == 0
    assert "é\\u6570.png: 42" in result.stdout

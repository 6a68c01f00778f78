import numpy as np
import pytest
from click.testing import CliRunner

import core
from core.cli.commands import main
from core.solvers.names import named_solver
from core.solvers.outcome import Outcome, outcome


@pytest.mark.parametrize(
    ("rate", "lam", "expected"),
    [
        (0.1, 0.01, Outcome.SLOW),
        (0.3, 0, Outcome.UNPENALISED),
        (10, 10, Outcome.BOUNCING),
        (10, 100, Outcome.DIVERGING),  # αλ/m = 2, where the weights grow only steadily
        (30, 100, Outcome.DIVERGING),
        (1e300, 1, Outcome.DIVERGING),
    ],
)
def test_descents_are_told_apart(course, rate, lam, expected):
    some = course[::10]
    fit = core.train_one_vs_all(some.X, some.y, lam, named_solver("gd", rate))
    assert outcome(fit.costs, fit.converged, lam) is expected


def test_a_level_cost_is_stuck_and_an_early_bounce_is_forgiven():
    assert outcome(np.array([3.0, 2, 2, 2]), False, 1) is Outcome.STUCK
    assert outcome(np.array([3.0, 9, 4, 3, 2, 1]), False, 1) is Outcome.SLOW


def test_the_command_neither_scores_nor_saves_a_diverged_model(tmp_path):
    options = ["--solver=gd", "--rate=300", "--lambda=1000", f"--save={tmp_path / 'w.mat'}"]
    result = CliRunner().invoke(main, ["train", *options])
    assert (result.exit_code, (tmp_path / "w.mat").exists()) == (2, False)
    assert "Lower the learning rate" in result.output
    assert "accuracy" not in result.output

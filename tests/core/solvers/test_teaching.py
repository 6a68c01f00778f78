import numpy as np
import pytest

import core
from core.solvers.names import named_solver


def test_the_tutorials_solver_reaches_the_optimum(course):
    some = course[::10]
    tnc, ours = (
        core.train_one_vs_all(some.X, some.y, 1, named_solver(s)) for s in ("tnc", "tuned")
    )
    assert tnc.converged
    assert tnc.costs[-1] == pytest.approx(ours.costs[-1], abs=1e-5)


def test_the_courses_solver_stops_early(course):
    fit = core.train_one_vs_all(course.X, course.y, 0.1, named_solver("cg"))
    assert (fit.converged, len(fit.costs)) == (False, 50)
    assert 0.945 < core.evaluate(fit.model, course).accuracy < 0.958


def test_gradient_descent_falls(course):
    some = course[::10]
    fit = core.train_one_vs_all(some.X, some.y, 1, named_solver("gd", rate=0.3))
    assert (np.diff(fit.costs) < 0).all()

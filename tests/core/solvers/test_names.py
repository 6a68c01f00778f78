import pytest

import core
from core.solvers.names import SOLVERS, named_solver


class Abandoned(Exception):
    pass


@pytest.mark.parametrize("name", SOLVERS)
def test_progress_is_told_at_every_iteration(course, name):
    some, shares = course[::50], []
    fit = core.train_one_vs_all(some.X, some.y, 10, named_solver(name, 0.1, shares.append))
    assert len(shares) >= len(fit.costs) > 3
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1


@pytest.mark.parametrize("name", SOLVERS)
def test_a_fit_without_lambda_is_abandoned_within_its_first_class(course, name):
    some, shares = course[::10], []

    def abandon(share):
        shares.append(share)
        if len(shares) == 3:
            raise Abandoned

    with pytest.raises(Abandoned):
        core.train_one_vs_all(some.X, some.y, 0, named_solver(name, progress=abandon))
    assert len(shares) == 3
    assert max(shares) < 0.1


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(core.InputError, match="tuned, tnc, cg, gd"):
        named_solver("newton")

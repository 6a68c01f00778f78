import pytest

import core


@pytest.mark.parametrize("seed", [0, 1, 12345])
def test_default_training_reaches_93_percent(course, unseen, seed):
    fit = core.train_network(course.X, course.y, seed=seed)
    assert fit.converged
    assert core.evaluate(fit.model, unseen).accuracy >= 0.93


def test_training_can_be_stopped_and_is_repeatable(course):
    some = course[::10]
    first, again = (core.train_network(some.X, some.y, 7, stop=lambda *_: True) for _ in range(2))
    assert (len(first.costs), first.converged, first.model.sizes) == (1, False, (400, 7, 10))
    assert (first.model.thetas[0] == again.model.thetas[0]).all()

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


def test_pixels_from_0_to_255_train_well(course, unseen):
    fit = core.train_network(course.X * 255, course.y)
    assert fit.costs[-1] < 0.3
    assert (fit.model.predict(unseen.X * 255) == unseen.y).mean() > 0.9


@pytest.mark.parametrize(("scale", "lam"), [(1e6, 1), (1e-4, 0)])
def test_a_cost_that_settles_far_from_the_bottom_has_not_converged(course, scale, lam):
    fit = core.train_network(course.X * scale, course.y, lam=lam, iterations=60)
    assert fit.costs[-1] == pytest.approx(fit.costs[-2], rel=0.02)
    assert not fit.converged


@pytest.mark.parametrize(
    ("hidden", "activation", "output", "least"),
    [
        ((25, 15), "relu", "softmax", 0.935),
        ((25, 15, 10), "sigmoid", "sigmoid", 0.92),
        ((2, 2, 2), "relu", "softmax", 0.4),
    ],
)
def test_deeper_networks_learn(course, unseen, hidden, activation, output, least):
    model = core.train_network(course.X, course.y, hidden, activation=activation).model
    assert (model.sizes, model.output) == ((400, *hidden, 10), output)
    assert core.evaluate(model, unseen).accuracy >= least


@pytest.mark.parametrize("hidden", [(), (5, 5, 5, 5), (5, 0), "25", (10**5, 10**5)])
def test_impossible_layers_are_refused(course, hidden):
    with pytest.raises(core.InputError, match="hidden"):
        core.train_network(course.X[:20], course.y[:20], hidden)

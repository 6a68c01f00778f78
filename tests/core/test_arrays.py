import numpy as np
import pytest

import core

X, Y = np.random.default_rng(0).random((20, 3)), np.arange(20) % 10
PICTURES, THETA = np.zeros((20, 28, 28)), np.array([0.5, -1, 1, 2])
MODEL = core.Network((np.ones((10, 401)),))
TRAINING = {"X": X, "y": Y, "lam": 1}
CALLS = {
    core.train_one_vs_all: TRAINING | {"solver": core.train_one_vs_all.__defaults__[-1]},
    core.train_quadratic: TRAINING,
    core.train_network: TRAINING | {"hidden": 2, "seed": 0, "iterations": 1},
    core.lambda_curve: {"X": X, "y": Y, "lams": [1], "tolerance": 1e-6},
    core.cost_and_gradient: {"theta": THETA, "X": X, "y": Y == 1, "lam": 1},
    core.check_gradient: {"lam": 1, "seed": 0},
    core.Digits: {"pictures": PICTURES, "y": Y, "paper": 0, "ink": 255},
    core.evaluate: {"model": MODEL, "digits": core.Digits(PICTURES, Y)},
    core.load_digits: {"name": "course"},
    MODEL.predict: {"X": np.zeros((2, 400))},
}
WRONG = [None, "abc", [], {}, [[1], [2, 3]], np.nan, 1j, object(), np.full((2, 2, 3), -1)]


@pytest.mark.parametrize(
    ("function", "name"), [(function, name) for function in CALLS for name in CALLS[function]]
)
def test_each_argument_refuses_the_usual_wrong_values(function, name):
    for wrong in WRONG:
        if (function, name, wrong is None) != (core.Digits, "y", True):
            with pytest.raises(core.InputError):
                function(**CALLS[function] | {name: wrong})


@pytest.mark.parametrize(
    "call",
    [
        lambda: core.train_network(X, Y, hidden=2.5),
        lambda: core.train_network(X, Y, hidden=10**9),
        lambda: core.train_network(X, Y, stop=3),
        lambda: core.train_one_vs_all(X * 1e30, Y),
        lambda: core.train_one_vs_all(X, Y.reshape(2, 10)),
        lambda: core.cost_and_gradient(THETA, X, Y, 1),
        lambda: core.cost_and_gradient(THETA, np.c_[np.ones(20), X], Y == 1, 1),
        lambda: core.cost_and_gradient(np.ones((10, 4)), X, (Y == 1)[:, None], 1),
        lambda: core.Digits(np.zeros((20, 400)), Y),
        lambda: core.Digits(PICTURES, Y + 0.5),
        lambda: core.Digits(PICTURES, Y, ink=0),
        lambda: core.evaluate(MODEL, core.Digits(PICTURES, Y)[:0]),
        lambda: core.Network(np.ones((10, 401))),
        lambda: core.Network((np.ones((25, 401)), np.ones((10, 25)))),
        lambda: core.sigmoid(None),
    ],
)
def test_near_misses_are_refused(call):
    with pytest.raises(core.InputError):
        call()


def test_columns_and_lists_give_the_same_result():
    cost, gradient = core.cost_and_gradient(THETA, X, Y == 1, 3)
    for theta in (THETA.tolist(), THETA[:, None], THETA[None]):
        same = core.cost_and_gradient(theta, X.tolist(), (Y == 1)[:, None], 3)
        assert (same[0], same[1].shape) == (cost, np.shape(theta))
        assert (same[1].ravel() == gradient).all()
    plain = core.train_one_vs_all(X, Y, 0.5).costs
    assert (core.train_one_vs_all(X, Y[:, None], "0.5").costs == plain).all()
    assert core.evaluate(MODEL, core.Digits(PICTURES.tolist(), Y[:, None])).accuracy == 0.1
    assert core.sigmoid(np.array([200], np.uint8)) == core.sigmoid([200]) == 1

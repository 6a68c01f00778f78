"""The second chapter's experiments, each against something that shares none of its code."""

import numpy as np
import pytest
from scipy.signal import correlate2d
from scipy.special import expit

import core
from core.experiments import blame, feature_maps, planted_bugs, starts
from core.models import bundled
from core.pixels import to_pictures
from core.plots import agreement, backward
from core.plots.diagram import LOW, Diagram


def test_a_units_error_is_the_costs_slope_along_its_sum(course):
    model, x, y = core.load_model("network"), course.X[0], np.eye(10)[4]
    first, second = model.thetas

    def cost(hidden=0, output=0):
        a = expit(first[:, 0] + first[:, 1:] @ x + hidden)
        h = expit(second[:, 0] + second[:, 1:] @ a + output)
        return -np.sum(y * np.log(h) + (1 - y) * np.log(1 - h))

    for layer, name in ((1, "hidden"), (2, "output")):
        nudges = 1e-4 * np.eye(model.sizes[layer])
        slopes = [(cost(**{name: each}) - cost(**{name: -each})) / 2e-4 for each in nudges]
        assert blame.blame(model, x, 4).delta(layer) == pytest.approx(slopes, abs=1e-4)


def test_the_output_that_should_rise_is_blue_and_the_rest_orange(course):
    model = core.load_model("network")
    picture = backward.picture(Diagram(model, LOW), blame.blame(model, course.X[0], 4), 4, 2)
    assert [picture.count(f'height="10" class="{kind}"') for kind in ("for", "against")] == [1, 9]


@pytest.mark.parametrize("digit", range(10))
def test_long_steps_on_one_digit_teach_it_and_harm_the_rest(course, digit):
    before, x = blame.never_shown(digit, course), course.X[course.labels == digit][0]
    after = blame.learn(blame.learn(before, x, digit), x, digit)
    assert before.predict(x)[0] != digit == after.predict(x)[0]
    old, new = (blame.accuracy_on_the_rest(each, digit, course) for each in (before, after))
    assert new < old


def test_each_planted_bug_fails_in_exactly_the_layers_that_it_touches():
    passing = {
        bug: [agreement.passes(check) for check in planted_bugs.by_layer(bug)]
        for bug in [None, *planted_bugs.BUGS]
    }
    assert passing == {
        None: [True, True],
        "no slope": [False, True],
        "sigmoid twice": [False, True],
        "bias penalised": [False, False],
        "no penalty": [False, False],
    }


@pytest.mark.parametrize("from_zero", [True, False])
def test_only_units_that_start_from_zero_stay_equal(course, from_zero):
    model = starts.one_hidden_layer(course[::7], from_zero)[-1].model
    assert np.abs(model.thetas[0]).max() > 0.1
    assert (np.ptp(model.thetas[0], axis=0).max() < 1e-8) == from_zero
    assert starts.stayed_the_same(model) == from_zero


def test_a_map_is_a_correlation_and_shifts_with_the_digit(course):
    model, x = bundled.convnet(), course.X[0]
    which = feature_maps.liveliest(model, course)[0][0]
    found = feature_maps.first_map(model, x, which)
    matches = correlate2d(to_pictures(x[None])[0], model.filters[0][:, :, 0, which], "valid")
    assert found.max() > 0
    assert found == pytest.approx(np.maximum(matches + model.biases[0][which], 0), abs=1e-5)
    moved = feature_maps.first_map(model, feature_maps.shifted(x[None], 3)[0], which)
    assert moved[:, 3:] == pytest.approx(found[:, :-3], abs=1e-5)

import re
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some
from scipy.special import expit

import core
from core.plots import forward


def terms(words):
    """For, against, the bias and the total, with their signs."""
    found = re.search(r"z = (\S+) for (− \S+) against (. \S+) bias = (−?\d+\.\d)", words)
    return [Decimal(term.replace("−", "-").replace(" ", "")) for term in found.groups()]


@given(some.lists(some.floats(-50, 50), min_size=1), some.floats(-50, 50))
def test_a_sum_adds_up_as_it_is_written(votes, bias):
    *parts, total = terms(forward.sum_in_words(np.array(votes), bias))
    assert sum(parts) == total
    assert float(total) == pytest.approx(sum(votes) + bias, abs=0.151)


def test_each_hidden_unit_tells_its_own_sum_and_its_strongest_vote(unseen):
    model, x = core.load_model("network"), unseen.X[0]
    for unit, (theta, votes) in enumerate(zip(model.thetas[0], model.thetas[1].T[1:], strict=True)):
        story, z = forward.story(model, x, (1, unit)), theta @ np.r_[1, x]
        assert float(terms(story)[-1]) == pytest.approx(z, abs=0.151)
        assert f"fires {expit(z):.2f}" in story
        strongest = np.abs(votes).argmax()
        assert f"{'for' if votes[strongest] > 0 else 'against'} {strongest}" in story.split("It")[1]


@pytest.mark.parametrize("pick", ["", "0 0", "1 25", "2 -1", "3 0", "<b>"])
def test_a_unit_that_the_network_lacks_is_not_picked(pick):
    assert forward.unit_named(pick, core.load_model("network")) is None

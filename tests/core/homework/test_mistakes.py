import numpy as np
import pytest

import core
from core.homework.reference import cases
from core.homework.reference.cases import Case, Part
from core.homework.reference.mistakes import MISTAKES, Figure


def test_the_tables_figures_are_what_the_courses_weights_give(samples, course):
    theta1, theta2 = core.read_weights(samples / "ex3weights.mat").thetas
    case = Case((theta1, np.roll(theta2, -1, axis=0)), course.X, (course.y - 1) % 10, 1)
    checked = 0
    for mistake in MISTAKES:
        if Figure.NETWORK_COST in mistake.prints:
            cost = mistake.values[Part.NETWORK_COST](case)
            assert cost == pytest.approx(mistake.prints[Figure.NETWORK_COST][-1], abs=2e-6)
            checked += 1
        if Figure.NETWORK_ACCURACY in mistake.prints and Part.NETWORK_PREDICTION in mistake.values:
            accuracy = 100 * np.mean(mistake.values[Part.NETWORK_PREDICTION](case) == case.y + 1)
            assert [round(accuracy, 2)] == mistake.prints[Figure.NETWORK_ACCURACY], mistake.name
            checked += 1
    assert checked == 22
    assert cases.network_cost(case) == pytest.approx(0.383770, abs=1e-6)

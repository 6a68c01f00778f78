import numpy as np

import core


def test_the_courses_small_prediction_case():
    theta1 = np.sin(np.arange(12) * 0.5).reshape(3, 4).T
    theta2 = np.sin(np.arange(20) * 0.3).reshape(5, 4).T
    X = np.sin(np.arange(1, 17)).reshape(2, 8).T
    assert (core.Network((theta1, theta2)).predict(X) + 1).tolist() == [4, 1, 1, 4, 4, 4, 4, 2]


def test_scores_too_large_for_the_sigmoid_still_have_a_winner():
    assert core.Network((np.array([[50.0, 0], [60, 0]]),)).predict([[1]]) == [1]

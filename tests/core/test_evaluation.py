import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix

import core


def test_scores_match_scikit_learn_and_scipy(one_vs_all, unseen):
    score = core.evaluate(one_vs_all, unseen)
    assert (score.confusion == confusion_matrix(unseen.y, one_vs_all.predict(unseen.X))).all()
    assert score.interval == pytest.approx(binomtest(8950, 10_000).proportion_ci(method="wilson"))
    assert len(score.examples(4, 9)) == score.confusion[4, 9]

import numpy as np
import pytest

import core
from tests.support.optimum import cost, scikit_learn


@pytest.mark.parametrize("features", [1, 2])
def test_running_scores_do_not_drift_when_directions_are_parallel(features):
    """With fewer weights than remembered directions, mixing them magnifies rounding most."""
    y = np.arange(120) % 10
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(10, features))[y] + rng.normal(size=(120, features))
        lam = 10 ** rng.uniform(0, 3)
        fit = core.train_one_vs_all(X, y, lam)
        reached = cost(fit.model.thetas[0], X, y, lam)
        assert fit.costs[-1] == pytest.approx(reached, abs=1e-6)
        assert reached < cost(scikit_learn(X, y, lam), X, y, lam) + 1e-6

import re

import numpy as np

from core.evaluation import Score
from core.plots import confusion


def shade(matrix, truth, read):
    return float(re.search(rf'data-pick="{truth} {read}".*?fill-opacity="(.*?)"', matrix)[1])


def test_the_same_count_has_the_same_shade_in_both_matrices():
    truth = np.array([4] * 5 + [3] * 50)
    poor, good = (Score(truth, np.array([9] * 5 + [threes] * 50)) for threes in (5, 3))
    first, second = confusion.matrices([poor, good], (0, 0))
    assert shade(first, 4, 9) == shade(second, 4, 9) < shade(first, 3, 5)

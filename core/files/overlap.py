"""Finding the same digits in two sets, whatever formats they have been through."""

import numpy as np

from ..arrays import Matrix
from ..digits import BATCH, Digits
from ..pixels import resize, to_pictures

THUMBNAIL = 5  # pixels a side: few enough to search quickly, and enough to find the likeliest twin
SAME = 0.45  # between rows of X: rounding moves a digit less, and another digit is further away


def count_among(digits: Digits, others: Digits) -> int:
    """How many of `digits` are also in `others`."""
    from scipy.spatial import KDTree

    tree = KDTree(others.in_batches(_thumbnails))
    count = 0
    for start in range(0, len(digits), BATCH):
        X = digits[start : start + BATCH].X
        gaps, nearest = tree.query(_thumbnails(X), distance_upper_bound=SAME / THUMBNAIL)
        if (close := np.isfinite(gaps)).any():
            differences = X[close].clip(0, 1) - others[nearest[close]].X.clip(0, 1)
            count += int(np.sum(np.linalg.norm(differences, axis=1) < SAME))
    return count


def _thumbnails(X: Matrix) -> Matrix:
    return resize(to_pictures(X.clip(0, 1)), THUMBNAIL).reshape(len(X), -1)

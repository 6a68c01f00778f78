"""Names for the kinds of array that `core` passes around, and the checks on a caller's own."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Matrix = NDArray[np.floating[Any]]
Vector = Matrix
Labels = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Array = NDArray[Any]

DIGITS = 10


def read_only(array: Array) -> Array:
    """A view that cannot be written to, because cached values are shared between visitors."""
    view = array.view()
    view.flags.writeable = False
    return view


def one_hot(y: Labels) -> Mask:
    """(m, 10): column k says which examples are the digit k."""
    return np.equal.outer(y, np.arange(DIGITS))


def is_one_hot(Y: Array) -> bool:
    return bool(np.isin(Y, (0, 1)).all() and (Y.sum(axis=1) == 1).all())


def from_one_hot(Y: Array) -> Labels:
    """(m,): the column in which each row has its one."""
    return Y.argmax(axis=1)


def as_rows(X: ArrayLike, features: int | None = None) -> Matrix:
    """A caller's X as floats, one example a row. Floats are not copied."""
    try:
        rows = np.atleast_2d(np.asarray(X))
        rows = rows if rows.dtype in (np.float32, np.float64) else rows.astype(float)
    except (TypeError, ValueError) as error:
        raise InputError("X must be a table of numbers, one example a row.") from error
    if rows.ndim != 2 or features not in (None, rows.shape[1]):
        raise InputError(f"X must have shape (m, {features or 'n'}), but it has {rows.shape}.")
    if not np.isfinite([rows.min(initial=0), rows.max(initial=0)]).all():  # needs no second X
        raise InputError("X holds NaN or infinite values.")
    return rows


def as_training_set(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Matrix, Labels]:
    """X and y, checked, with y flat."""
    rows, labels = as_rows(X), np.ravel(y)
    if not 0 <= lam < np.inf:
        raise InputError(f"λ must be zero or a positive number, not {lam}.")
    if not rows.size or len(labels) != len(rows):
        raise InputError(f"X has shape {rows.shape} and y {len(labels)} labels: give one a row.")
    if not np.isin(labels, range(DIGITS)).all():
        raise InputError("Labels must be the digits 0 to 9. For the course's labels, pass y % 10.")
    return rows, labels.astype(int)

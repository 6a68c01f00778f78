"""Names for the kinds of array that `core` passes around, and the checks on a caller's own."""

from itertools import pairwise
from numbers import Integral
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
MAX_HIDDEN_LAYERS = 3  # the step sizes have been tried no deeper
LARGEST = 1e15  # in a training set: past this, sums of squares overflow float32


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


def as_numbers(values: object, name: str) -> Array:
    """A caller's real numbers, in their own type where they have one, and then not copied."""
    problem = f"{name} must hold real numbers only, in rows of one length."
    try:
        array = np.asarray(values)
        if array.dtype.kind in "OUS" and None not in array.ravel().tolist():
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(problem) from error
    if array.dtype.kind not in "biuf":
        raise InputError(problem)
    return array


def as_floats(values: object, name: str) -> Matrix:
    array = as_numbers(values, name)
    return array if array.dtype in (np.float32, np.float64) else array.astype(float)


def as_number(value: object, name: str) -> float:
    """One finite number."""
    try:
        number = float(as_numbers(value, name).item())
    except ValueError:
        number = np.nan
    if not np.isfinite(number):
        raise InputError(f"{name} must be one finite number, not {value!r:.40}.")
    return number


def as_positive(value: object, name: str) -> float:
    if (number := as_number(value, name)) <= 0:
        raise InputError(f"{name} must be more than zero, not {number:g}.")
    return number


def as_count(value: object, name: str, least: int = 1, most: float = np.inf) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r:.40}.")
    if int(value) > most:
        raise InputError(f"{name} can be at most {most:,}.")
    return int(value)


def as_hidden(hidden: object, inputs: int, most_weights: int) -> tuple[int, ...]:
    """The units of each hidden layer, from one number or several."""
    given = hidden.tolist() if isinstance(hidden, np.ndarray) else hidden
    counts = given if isinstance(given, tuple | list) else [given]
    if not 1 <= len(counts) <= MAX_HIDDEN_LAYERS:
        raise InputError(f"hidden must give 1 to {MAX_HIDDEN_LAYERS} layers, not {len(counts)}.")
    layers = tuple(as_count(count, "hidden") for count in counts)
    weights = sum((1 + before) * after for before, after in pairwise((inputs, *layers, DIGITS)))
    if weights > most_weights:
        raise InputError(f"hidden is too large: there can be at most {most_weights:,} weights.")
    return layers


def as_lambda(lam: object) -> float:
    if (number := as_number(lam, "λ")) < 0:
        raise InputError(f"λ must be zero or a positive number, not {number:g}.")
    return number


def as_lambdas(lams: object) -> list[float]:
    values = as_floats(lams, "The list of λ").ravel()
    if not values.size:
        raise InputError("The list of λ is empty: give at least one.")
    return [as_lambda(lam) for lam in values.tolist()]


def as_rows(X: ArrayLike, features: int | None = None, largest: float = np.inf) -> Matrix:
    """A caller's X as floats, one example a row. Floats are not copied."""
    rows = np.atleast_2d(as_floats(X, "X"))
    if rows.ndim != 2 or features not in (None, rows.shape[1]):
        raise InputError(f"X must have shape (m, {features or 'n'}), but it has {rows.shape}.")
    if (reach := _reach(rows, "X")) > largest:
        raise InputError(f"X holds a value of size {reach:g}. Scale it to below {largest:g}.")
    return rows


def as_labels(y: object, count: int) -> Labels:
    """Flat, from a row or a column."""
    labels = as_numbers(y, "y")
    if labels.size != count or np.squeeze(labels).ndim > 1:
        raise InputError(f"y has shape {labels.shape}, for {count} examples: give one a row.")
    if not np.isin(labels, range(DIGITS)).all():
        raise InputError("Labels must be the digits 0 to 9. For the course's labels, pass y % 10.")
    return labels.ravel().astype(int)


def as_training_set(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Labels]:
    rows = as_rows(X, largest=LARGEST)
    if not rows.size:
        raise InputError(f"X is empty: it has shape {rows.shape}.")
    return rows, as_labels(y, len(rows))


def as_pictures(pictures: object) -> Array:
    array = as_numbers(pictures, "The pictures")
    if array.ndim != 3 or not 0 < array.shape[1] == array.shape[2]:
        raise InputError(f"The pictures must have shape (m, side, side), not {array.shape}.")
    _reach(array, "A picture")
    return array


def as_thetas(thetas: object) -> tuple[Matrix, ...]:
    """Only their shapes are looked at, because training makes a network at every step."""
    if not isinstance(thetas, tuple | list):
        raise InputError("Give a network a tuple of Thetas, such as (Theta1, Theta2) or (Theta,).")
    layers = tuple(as_floats(theta, "A Theta") for theta in thetas)
    if any(theta.ndim != 2 or not theta.size for theta in layers) or any(
        after.shape[1] != 1 + len(before) for before, after in pairwise(layers)
    ):
        shapes = ", ".join(str(theta.shape) for theta in layers)
        raise InputError(f"Each Theta must have shape (units out, 1 + units in), not {shapes}.")
    return layers


def check_function(value: object, name: str) -> None:
    if not callable(value):
        raise InputError(f"{name} must be a function, not {value!r:.40}.")


def _reach(array: Array, name: str) -> float:
    """The largest size of any value, found without a second array."""
    extremes = np.array([array.min(initial=0), array.max(initial=0)], float)
    if not np.isfinite(extremes).all():
        raise InputError(f"{name} holds NaN or infinite values.")
    return float(np.abs(extremes).max())

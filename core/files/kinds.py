"""Telling what a file holds, whichever page it was given to."""

import re
from enum import Enum
from itertools import islice

import numpy as np

from ..arrays import DIGITS, Array, is_one_hot
from . import layers
from .datasets import MAX_DIGITS, as_rows
from .formats.variables import Variable, without_row_numbers
from .layers import INPUTS, PART_NAME
from .sources import File
from .weights import MAX_CANDIDATES, fits_a_part, fits_a_theta

# PNG, JPEG, WebP, HEIC, TIFF, GIF and BMP, whose two letters alone could start a CSV file.
PHOTO_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|.{8}WEBP|.{4}ftyp|II\*\0|MM\0\*|GIF8[79]a|BM.{4}\0{4}", re.DOTALL
)
LOPSIDED = 10  # ink lies on one side of the paper's value; weights spread to both sides of theirs


class Kind(Enum):
    PHOTO = "photo"
    WEIGHTS = "weights"
    DIGITS = "digits"
    LABELS = "labels"


def is_photo(file: File) -> bool:
    return bool(PHOTO_SIGNATURE.match(file.start))


def kind_of(variables: list[Variable], expected: Kind) -> Kind:
    """Shapes cannot tell: Theta1 (25x401) could be 25 labelled digits. Their values can.

    A whole workspace holds both, and a damaged file neither. Those are taken as `expected`.
    """
    if len(variables) == 1 and _could_be_labels(variables[0].values):
        return Kind.LABELS
    models = islice(layers.candidates(variables), MAX_CANDIDATES)
    paired = {
        variable.name
        for model in models
        if model.biases == "apart" and not any(_could_be_labels(v.values) for v in model.variables)
        for variable in model.variables
    }
    parts = [v for v in variables if v.name in paired or _is_part(v, expected)]
    has_pictures = any(as_rows(v.values) for v in variables if v not in parts)
    if has_pictures != bool(parts):
        return Kind.DIGITS if has_pictures else Kind.WEIGHTS
    return Kind.WEIGHTS if expected is Kind.WEIGHTS else Kind.DIGITS


def _is_part(variable: Variable, expected: Kind) -> bool:
    """Nearly any shape could be a W or a b, so that takes a name, or a page for weights."""
    if fits_a_part(variable) and PART_NAME.fullmatch(variable.name):
        return True
    if expected is Kind.WEIGHTS and fits_a_part(variable) and variable.values.dtype.kind == "f":
        is_bias = np.squeeze(variable.values).ndim == 1 and variable.values.size not in INPUTS
        return is_bias or (variable.values.size > 1 and _spreads_as_weights(variable))
    return fits_a_theta(variable) and _spreads_as_weights(variable)


def _spreads_as_weights(variable: Variable) -> bool:
    values = np.atleast_2d(without_row_numbers(np.squeeze(variable.values)))
    if values.min() == values.max():
        return True  # untrained
    if _could_be_labels(values):
        return False
    if any(_are_labels(end) and np.ptp(end) > 0 for end in (values[:, 0], values[:, -1])):
        return False
    offsets = np.nan_to_num(values[:, 1:].astype(float), posinf=0, neginf=0)
    offsets -= np.median(offsets)
    above, below = offsets[offsets > 0].sum(), -offsets[offsets < 0].sum()
    return bool(max(above, below) <= LOPSIDED * min(above, below))


def _could_be_labels(values: Array) -> bool:
    values = np.squeeze(values)
    if values.size > MAX_DIGITS * DIGITS or values.ndim > 2:
        return False
    if values.ndim == 2 and DIGITS in values.shape:
        return is_one_hot(values) or is_one_hot(values.T)
    values = np.squeeze(without_row_numbers(values))
    return values.ndim == 1 and _are_labels(values) and bool(values.any())


def _are_labels(values: Array) -> bool:
    return bool(np.isin(values, range(DIGITS + 1)).all())

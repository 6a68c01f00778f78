"""The second chapter's steps, in order."""

from . import (
    bias_and_variance,
    ending,
    error,
    filters,
    gradient_check,
    layers,
    one_step,
    opening,
    random_start,
    relu,
)

STEPS = (
    opening.STEP,
    error.STEP,
    one_step.STEP,
    gradient_check.STEP,
    random_start.STEP,
    bias_and_variance.STEP,
    relu.STEP,
    filters.STEP,
    layers.STEP,
    ending.STEP,
)

"""The first chapter's steps, in order."""

from . import (
    data,
    downhill,
    ending,
    handwriting,
    hidden_layer,
    one_vs_all,
    opening,
    regularisation,
    unseen,
    votes,
)

STEPS = (
    opening.STEP,
    data.STEP,
    votes.STEP,
    downhill.STEP,
    one_vs_all.STEP,
    regularisation.STEP,
    unseen.STEP,
    hidden_layer.STEP,
    handwriting.STEP,
    ending.STEP,
)

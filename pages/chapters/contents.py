"""The chapters and their steps, in order."""

from .reading import (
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
from .step import Chapter

CHAPTERS = (
    Chapter(
        "Reading digits",
        (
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
        ),
    ),
)


def prepare() -> None:
    """Runs every experiment, so that no visitor waits for one."""
    for chapter in CHAPTERS:
        for step in chapter.steps:
            for experiment in step.experiments:
                experiment().result()

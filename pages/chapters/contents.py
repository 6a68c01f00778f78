"""The chapters, in order."""

from .learning import steps as learning
from .reading import steps as reading
from .step import Chapter

CHAPTERS = (
    Chapter("Reading digits", reading.STEPS),
    Chapter("How a network learns", learning.STEPS),
)


def prepare() -> None:
    """Runs every experiment, so that no visitor waits for one."""
    for chapter in CHAPTERS:
        for step in chapter.steps:
            for experiment in step.experiments:
                experiment().result()

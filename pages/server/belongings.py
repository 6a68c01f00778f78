"""What one visitor has made or brought."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import core
from core.arrays import Matrix
from core.evaluation import Score
from core.files.sources import File

from .entry import Entry
from .training import Training

if TYPE_CHECKING:  # slow to load
    from core.files.assumptions import ImportedDigits
    from core.files.datasets import Table
    from core.handwriting.reading import Digit

BYTES_PER_WEIGHT = 8
BYTES_PER_MODEL = 250_000  # its answers on the bundled sets
BYTES_PER_POINT = 120  # as a list of two Python numbers
BYTES_FOR_THE_REST = 20_000

Strokes = list[list[list[float]]]


@dataclass(frozen=True)
class Photo:
    """Only what the page shows, compressed, so that a class's photos take little memory."""

    copy: File  # at working size, for turning
    text: str
    doubtful: int
    boxed: str
    steps: dict[str, str]
    X: Matrix

    @property
    def footprint(self) -> int:
        shown = sum(map(len, [self.boxed, *self.steps.values()]))
        return len(self.copy.content) + shown + self.X.nbytes


@dataclass
class Belongings:
    models: dict[str, Entry[core.Network]] = field(default_factory=dict)  # by their keys
    table: "Table | None" = None
    digits: "ImportedDigits | None" = None
    scores: WeakKeyDictionary[Entry[core.Model], Score] = field(default_factory=WeakKeyDictionary)
    strokes: Strokes = field(default_factory=list)  # what is on the pad
    drawn: "Digit | None" = None  # the last digit in them
    photo: Photo | None = None
    training: Training | None = None
    guesses: dict[str, str] = field(default_factory=dict)  # by the lesson's question
    links: dict[str, dict[str, str]] = field(default_factory=dict)  # each page as it was left

    def keep(self, entry: Entry[core.Network]) -> None:
        self.models[entry.key] = entry

    def drop_digits(self) -> None:
        self.table = self.digits = None
        self.scores.clear()

    @property
    def footprint(self) -> int:
        """Bytes, near enough to keep to a budget."""
        total = BYTES_FOR_THE_REST + BYTES_PER_POINT * sum(map(len, self.strokes))
        for entry in list(self.models.values()):
            total += BYTES_PER_MODEL + BYTES_PER_WEIGHT * entry.model.weight_count
        return total + sum(held.footprint for held in (self.table, self.photo) if held)

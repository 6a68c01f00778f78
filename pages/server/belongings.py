"""What one visitor has made or brought."""

import threading
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakKeyDictionary

import core
from core.evaluation import Score
from core.files.evidence import ImportedDigits
from core.files.formats.variables import Variable
from core.handwriting.reading import Digit

from .entry import BYTES_PER_MODEL, Entry
from .history import History
from .jobs import Job
from .painting import Painter
from .photos import Photo
from .sketch import Sketch, Strokes
from .training import Training

BYTES_PER_WEIGHT = 8
BYTES_FOR_THE_REST = 20_000

Place = Literal["digits", "weights", "course", "photo"]  # an upload widget, by what it asks for
# Each holds one upload.
Slot = Literal["digits", "doubted", "labels", "weights", "layer", "course", "photo"]

_changing_digits = threading.Lock()


@dataclass(frozen=True)
class Receipt:
    """What some files became."""

    files: str
    became: str
    given_to: Place
    half: tuple[Variable, ...] = ()  # labels or a layer, until the other half comes; or doubted


@dataclass
class Uploads:
    receipts: dict[Slot, Receipt] = field(default_factory=dict)
    refusals: dict[Place, list[str]] = field(default_factory=dict)  # of the last upload there
    readings: list[Job[bool]] = field(default_factory=list)  # until a page has seen them end
    taken: list[str] = field(default_factory=list)  # the ids of the last files
    count: int = 0
    tables_read: int = 0

    @property
    def footprint(self) -> int:
        halves = [variable for each in list(self.receipts.values()) for variable in each.half]
        return sum(variable.values.nbytes for variable in halves)


@dataclass
class Belongings:
    models: dict[str, Entry[core.Network]] = field(default_factory=dict)  # by their keys
    digits: ImportedDigits | None = None
    scores: WeakKeyDictionary[Entry[core.Model], Score] = field(default_factory=WeakKeyDictionary)
    sketch: Sketch = field(default_factory=Sketch)  # what is on the pad
    under_the_pen: Sketch = field(default_factory=Sketch)  # the newest that was asked about
    photo: Photo | None = None
    rotations: tuple[float, int] = (0, 0)  # which Rotate buttons were last pressed, and their sum
    uploads: Uploads = field(default_factory=Uploads)
    history: History = field(default_factory=History)
    painters: dict[str, Painter] = field(default_factory=dict)  # of live pictures, by name
    guesses: dict[str, str] = field(default_factory=dict)  # by the lesson's question
    links: dict[str, dict[str, str]] = field(default_factory=dict)  # each page as it was left

    @property
    def training(self) -> Training | None:
        """The latest run."""
        return self.history.runs[-1] if self.history.runs else None

    @property
    def drawn(self) -> Digit | None:
        """The last digit on the pad."""
        return digits[-1] if (digits := self.sketch.read().digits) else None

    def sketch_of(self, strokes: Strokes | None) -> Sketch:
        """The pad's, for None. A stroke reaches the live picture and the page together."""
        for known in (self.sketch, self.under_the_pen):
            if strokes in (None, known.strokes):
                return known
        self.under_the_pen = new = Sketch(strokes)
        return new

    def keep_strokes(self, strokes: Strokes) -> None:
        sketch = self.sketch_of(strokes)
        sketch.read()  # refuses too many, before they are kept
        self.sketch = sketch

    def keep(self, entry: Entry[core.Network]) -> None:
        self.models[entry.key] = entry

    def keep_fitted(self, entry: Entry[core.Network], trained_on: core.Digits) -> None:
        """Unless those digits went while it was training."""
        with _changing_digits:
            if trained_on is self.digits:
                self.keep(entry)

    def set_digits(self, digits: ImportedDigits | None) -> None:
        """What was worked out from the old ones goes with them."""
        with _changing_digits:
            self.digits = digits
            self.scores.clear()
            self.models.pop("fitted", None)

    @property
    def has_digits(self) -> bool:
        return self.digits is not None or "doubted" in self.uploads.receipts

    def drop_digits(self) -> None:
        self.remove_upload("digits")
        self.remove_upload("doubted")

    def remove_upload(self, slot: Slot) -> None:
        self.uploads.receipts.pop(slot, None)
        if slot == "digits":
            self.set_digits(None)
        elif slot == "weights":
            self.models.pop("uploaded", None)
        elif slot == "photo":
            self.photo = None

    @property
    def footprint(self) -> int:
        """Bytes, near enough to keep to a budget."""
        total = BYTES_FOR_THE_REST + sum(s.footprint for s in {self.sketch, self.under_the_pen})
        for entry in list(self.models.values()):
            total += BYTES_PER_MODEL + BYTES_PER_WEIGHT * entry.model.weight_count
        if digits := self.digits:
            total += digits.footprint
        return total + sum(
            held.footprint for held in (self.uploads, self.photo, self.history) if held
        )

"""A model as the pages present it."""

import threading
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import core
from core.evaluation import Score

from . import sets

BYTES_PER_MODEL = 250_000  # its answers on the bundled sets

M_co = TypeVar("M_co", bound=core.Model, covariant=True)


@dataclass(frozen=True, eq=False)
class Entry(Generic[M_co]):
    key: str  # its name in links
    name: str
    model: M_co
    origin: str
    fit: core.Fit[M_co] | None = None
    has_seen: dict[str, int] = field(default_factory=dict)  # digits of each set it trained on
    _scores: dict[str, Score] = field(default_factory=dict)
    _scoring: threading.Lock = field(default_factory=threading.Lock)

    def score(self, set_name: str) -> Score:
        if set_name not in self._scores:
            with self._scoring:
                if set_name not in self._scores:
                    self._scores[set_name] = core.evaluate(self.model, sets.digits(set_name))
        return self._scores[set_name]

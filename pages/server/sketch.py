"""The ink on a visitor's pad. It is read once, however many runs and pictures ask."""

import threading
from typing import TYPE_CHECKING

import core

if TYPE_CHECKING:  # slow to load
    from core.handwriting.reading import Digit, Reading

PEN = 16

Strokes = list[list[list[float]]]


class Sketch:
    def __init__(self, strokes: Strokes | None = None) -> None:
        self.strokes = strokes or []
        self._reading: Reading | None = None
        self._reader = threading.Lock()

    def read(self) -> "Reading | None":
        """None if there is no ink."""
        with self._reader:
            if self._reading is None and any(self.strokes):
                self._reading = core.read_strokes(self.strokes, PEN)
        return self._reading

    @property
    def digits(self) -> "list[Digit]":
        return reading.digits if (reading := self.read()) else []

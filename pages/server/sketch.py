"""The ink on a visitor's pad. It is read once, however many runs and pictures ask."""

import threading

import core
from core.handwriting.reading import Reading

PEN = 16
BYTES_PER_POINT = 120  # as a list of two Python numbers

Strokes = list[list[list[float]]]


class Sketch:
    def __init__(self, strokes: Strokes | None = None) -> None:
        self.strokes = strokes or []
        self._reading: Reading | None = None
        self._reader = threading.Lock()

    def read(self) -> Reading:
        with self._reader:
            if self._reading is None:
                self._reading = core.read_strokes(self.strokes, PEN)
        return self._reading

    @property
    def footprint(self) -> int:
        digits = self._reading.digits if self._reading else []
        read = sum(digit.ink.points.nbytes + digit.picture.nbytes for digit in digits)
        return read + BYTES_PER_POINT * sum(map(len, self.strokes))

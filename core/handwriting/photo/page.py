"""Reading the digits in a photo, a scan or a drawing."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from ...arrays import Array, Mask, Matrix
from ...errors import InputError
from ...files import sources
from ..ink import Ink
from ..reading import Reading, read_marks
from . import paper
from .clutter import DOT, pen_marks, writing
from .decoding import decode
from .orientation import way_up

SAMPLE = 60  # marks enough to show the way up, which bounds the work on a full page


@dataclass(frozen=True, eq=False)
class PhotoReading(Reading):
    """With the steps on the way, all of one size. Each digit's ink is in their pixels."""

    photo: Array
    contrast: Matrix
    ink: Mask
    turns: int = 0  # quarter turns clockwise that it was given before it was read
    way_up_in_doubt: bool = False  # then so is every digit


def read_image(
    source: sources.Source, turns: int | None = None, memory_mb: int | None = None
) -> PhotoReading:
    """`turns` is quarter turns clockwise, after any that the file's own EXIF asks for.

    Without it, the way up is found from the writing.
    A picture whose header shows that it needs more than `memory_mb` to decode is refused.
    """
    file = sources.load(source)
    photo = decode(file, memory_mb)
    try:
        if turns is None:
            return _read_any_way_up(_Sheet.of(photo))
        return replace(_Sheet.of(np.rot90(photo, -turns)).read(), turns=turns % 4)
    except InputError as error:
        raise file.error(str(error)) from error


@dataclass(frozen=True, eq=False)
class _Sheet:
    photo: Array
    contrast: Matrix
    ink: Mask
    marks: list[Ink]

    @staticmethod
    def of(photo: Array) -> "_Sheet":
        photo = np.ascontiguousarray(photo)
        contrast = paper.contrast(photo)
        ink = paper.find_ink(contrast)
        return _Sheet(photo, contrast, ink, paper.marks(ink))

    def turned(self) -> "_Sheet":
        """By a quarter, clockwise."""
        height = len(self.ink)
        marks = [Ink(m.points[:, ::-1] * [-1, 1] + [height, 0], m.grain) for m in self.marks]
        photo, contrast = np.rot90(self.photo, -1), np.rot90(self.contrast, -1)
        return _Sheet(photo, contrast, np.rot90(self.ink, -1), marks)

    def sample(self) -> "_Sheet":
        """With only the marks in the middle of the writing, if there are many."""
        sizeable = [mark for mark in self.marks if mark.size > DOT]
        if len(sizeable) <= SAMPLE:
            return self
        middle = np.median([mark.centre for mark in sizeable], axis=0)
        sizeable.sort(key=lambda mark: float(np.hypot(*(mark.centre - middle)) / mark.size))
        return replace(self, marks=sizeable[:SAMPLE])

    def read(self) -> PhotoReading:
        written = writing(self.marks, self.photo, self.contrast)
        specks = pen_marks(self.marks, written, self.contrast)
        rows = read_marks(written, DOT, specks, may_touch=True).rows
        return PhotoReading(rows, self.photo, self.contrast, self.ink)


def _read_any_way_up(sheet: _Sheet) -> PhotoReading:
    @cache
    def read(page: _Sheet, turns: int) -> PhotoReading:
        for _ in range(turns):
            page = page.turned()
        return page.read()

    sample = sheet.sample()
    way = way_up(partial(read, sample), sum(mark.area for mark in sample.marks))
    reading = read(sheet, way.turns)
    if way.is_sure:
        return replace(reading, turns=way.turns)
    rows = reading.doubted().rows
    return replace(
        reading, rows=rows, turns=way.turns, way_up_in_doubt=not reading.is_mostly_not_digits
    )

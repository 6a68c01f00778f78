"""Reading the digits in a photo, a scan or a drawing."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Mask, Matrix
from ...errors import InputError
from ...files import sources
from ..reading import Reading, read_marks
from . import paper
from .clutter import DOT, writing
from .decoding import decode


@dataclass(frozen=True, eq=False)
class PhotoReading(Reading):
    """With the steps on the way, all of one size. Each digit's ink is in their pixels."""

    photo: Array
    contrast: Matrix
    ink: Mask


def read_image(
    source: sources.Source, turns: int = 0, memory_mb: int | None = None
) -> PhotoReading:
    """`turns` is quarter turns clockwise, after any that the file's own EXIF asks for.

    A picture whose header shows that it needs more than `memory_mb` to decode is refused.
    """
    file = sources.load(source)
    photo = np.ascontiguousarray(np.rot90(decode(file, memory_mb), -turns))
    try:
        contrast = paper.contrast(photo)
        ink = paper.find_ink(contrast)
        marks = writing(paper.marks(ink), photo, contrast)
    except InputError as error:
        raise file.error(str(error)) from error
    return PhotoReading(read_marks(marks, DOT, may_touch=True).rows, photo, contrast, ink)

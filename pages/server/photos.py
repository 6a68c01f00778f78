"""A visitor's photo, read and reduced to what the Draw page shows."""

import io

import numpy as np
from PIL import Image

import core
from core.arrays import Array
from core.files.sources import File
from core.plots import pictures

from .belongings import Photo

SHOWN_DIGITS = 60
STEP_SIDE = 420


def memory_needed(file: File) -> float:
    """Bytes to decode it, from its header."""
    from core.handwriting.photo import formats, shrinking  # slow to load

    try:
        return formats.read_header(file.content).memory
    except Exception:  # each decoder fails in its own way, and `read` will say what is wrong
        return 0
    finally:
        shrinking.empty_cache()


def read(file: File, turns: int = 0, memory_mb: int | None = None) -> Photo:
    from core.handwriting.photo.annotation import annotate  # slow to load

    reading = core.read_image(file, turns, memory_mb)
    photo, contrast, ink = (
        pictures.resized(step, STEP_SIDE)
        for step in (reading.photo, reading.contrast, reading.ink.astype(np.float32))
    )
    steps = {
        "1. Turned upright and shrunk": photo,
        "2. Paper, shadows and ruling taken away": pictures.shade(contrast, pictures.INK),
        "3. Ink traced, to be grouped into digits": pictures.shade(ink, pictures.INK),
    }
    return Photo(
        File(file.name, _jpeg(reading.photo)),
        reading.text,
        sum(digit.doubt for digit in reading.digits),
        _jpeg(annotate(reading)),
        {step: _jpeg(rgb) for step, rgb in steps.items()},
        reading.X[:SHOWN_DIGITS].copy(),
    )


def _jpeg(rgb: Array) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(rgb).save(stream, "jpeg", quality=85)
    return stream.getvalue()

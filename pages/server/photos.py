"""A visitor's photo, read and reduced to what the Draw page shows."""

import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

import core
from core.arrays import Array, Matrix
from core.files.sources import File
from core.plots import pictures

STEP_SIDE = 420


@dataclass(frozen=True)
class Photo:
    """Only what the page shows, compressed, so that a class's photos take little memory."""

    copy: File  # at working size and as it was first read, for turning
    text: str
    layout: str  # the text, to be filled with a model's answers
    doubtful: int
    way_up: str  # what to say of it, if anything
    boxed: bytes  # JPEG, as the steps are
    steps: dict[str, bytes]
    X: Matrix
    labels: list[str]  # for each row of X
    turns: int = 0  # quarter turns clockwise from the copy, as shown
    asked_turns: int = 0  # and as asked for, which is ahead while a turn is being read

    @property
    def footprint(self) -> int:
        shown = sum(map(len, [self.boxed, *self.steps.values()]))
        return self.copy.size + shown + self.X.nbytes


def memory_needed(file: File) -> float:
    """Bytes to decode it, from its header."""
    from core.handwriting.photo import formats, shrinking  # slow to load

    try:
        return formats.read_header(file.content).memory
    except Exception:  # each decoder fails in its own way, and `read` will say what is wrong
        return 0
    finally:
        shrinking.empty_cache()


def turned(photo: Photo) -> Photo:
    """As asked for. Each turn starts from the same copy, so that the picture does not wear."""
    turns = photo.asked_turns
    return replace(read(photo.copy, turns), copy=photo.copy, turns=turns, asked_turns=turns)


def read(file: File, turns: int | None = None, memory_mb: int | None = None) -> Photo:
    from core.handwriting.photo.annotation import annotate  # slow to load
    from core.handwriting.photo.orientation import TURNS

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
    way_up = []
    if turns is None and reading.turns:
        way_up.append(f"The picture was turned {TURNS[reading.turns]} to read it.")
    if reading.way_up_in_doubt:
        way_up.append("It could be another way up. If it looks wrong, rotate it.")
    return Photo(
        File(file.name, _jpeg(reading.photo)),
        reading.text,
        reading.layout,
        sum(digit.doubt for digit in reading.digits),
        " ".join(way_up),
        _jpeg(annotate(reading)),
        {step: _jpeg(rgb) for step, rgb in steps.items()},
        reading.X.astype(np.float32),
        [digit.text for digit in reading.digits],
    )


def _jpeg(rgb: Array) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(rgb).save(stream, "jpeg", quality=85)
    return stream.getvalue()

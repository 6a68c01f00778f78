"""An image file as a modest RGB array, upright, without ever holding a huge one twice."""

import math
import threading

import numpy as np
import pyvips

from ...arrays import Array
from ...errors import InputError
from ...files.sources import File
from .formats import Header, read_header
from .shrinking import empty_cache, shrunk, working_side

MAX_SIDE = 30_000  # longer than a phone's panorama
COLOUR_SAMPLE = 10_000  # pixels enough for a steady median
MID_GREY = 128  # darker ink goes on white, and lighter on black

_one_at_a_time = threading.Lock()


def decode(file: File, memory_mb: int | None = None) -> Array:
    """(height, width, 3) bytes. Refuses from the header alone what is too large to decode."""
    try:
        with _one_at_a_time:
            pixels = _pixels(file.content, memory_mb)
    except InputError as error:
        raise file.error(str(error)) from error
    except (pyvips.Error, ValueError, EOFError, OSError, RuntimeError, SyntaxError) as error:
        raise file.error(
            "this is not a PNG, JPEG, WebP, HEIC, TIFF, BMP or GIF image, or it is damaged."
        ) from error
    finally:
        empty_cache()
    return _flatten(pixels) if pixels.shape[2] == 4 else pixels


def _pixels(content: bytes, memory_mb: int | None) -> Array:
    header = read_header(content)
    _check_size(header, memory_mb)
    return shrunk(header.load(), working_side(header.width, header.height))


def _check_size(header: Header, memory_mb: int | None) -> None:
    width, height = header.width, header.height
    if width * height > header.max_megapixels * 1e6 or max(width, height) > MAX_SIDE:
        raise InputError(
            f"{width} x {height} pixels is past the limit for this format: "
            f"{header.max_megapixels} megapixels and {MAX_SIDE:,} a side. "
            "Crop it or save a smaller copy."
        )
    needed_mb = math.ceil(header.memory / 2**20)
    if memory_mb is not None and needed_mb > memory_mb:
        raise InputError(
            f"this {header.kind} of {width} x {height} pixels needs about {needed_mb} MB of memory "
            f"to open, and the limit here is {memory_mb} MB. Crop it, save a smaller copy or an "
            "ordinary JPEG, or run `digit-lab read` on your own machine."
        )


def _flatten(rgba: Array) -> Array:
    """Put something behind the transparent parts that the ink stands out from."""
    colour, alpha = rgba[..., :3], rgba[..., 3:] / np.float32(255)
    solid = colour[alpha[..., 0] >= alpha.max() / 2]
    typical = np.median(solid[:: 1 + len(solid) // COLOUR_SAMPLE], axis=0).astype(np.float32)
    if len(solid) < alpha.size / 2:  # what shows is ink, not paper
        typical[:] = 255 if typical.mean() < MID_GREY else 0
    return np.rint(colour * alpha + typical * (1 - alpha)).astype(np.uint8)

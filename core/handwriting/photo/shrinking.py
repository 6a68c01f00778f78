"""Bringing a picture down to the working size, and the memory that this takes."""

import numpy as np
import pyvips

from ...arrays import Array

WORKING_PIXELS = 1_500_000  # leaves a ballpoint's line on a whole page a pixel or two wide
WORKING_SIDE = 4_000  # the search for ruled lines slows with the length of a strip
SMALLEST_SIDE = 200  # tiny drawings are enlarged, so that their edges can be traced smoothly
THREADS = 2  # each has its own rows of the picture, so memory would grow with the cores

# Fitted to the peaks of libvips 8.18, with 2 to 64 threads.
FIXED_BYTES = 25 * 2**20  # the result, its copy and the filter's tables
CACHED_ROWS = 1_400  # kept behind the row that is being read, over all the steps
CACHED_ROWS_PER_THREAD = 200  # a loader sizes its cache by the machine, whatever THREADS is
MOST_COPIES = 1.6  # of a picture so short that the caches hold all of it
MIXING_BYTES = 4  # more for each pixel, where alpha or black is first mixed into the colours


def working_side(width: int, height: int) -> int:
    """The long side at which a picture is read."""
    scale = min(1, (WORKING_PIXELS / (width * height)) ** 0.5)
    return int(np.clip(max(width, height) * scale, SMALLEST_SIDE, WORKING_SIDE))


def shrink_factor(width: int, height: int) -> float:
    return max(1, max(width, height) / working_side(width, height))


def shrunk(image: pyvips.Image, side: int) -> Array:
    """Upright RGB or RGBA bytes."""
    image = image.copy()
    image.set_type(pyvips.GValue.gint_type, "concurrency", THREADS)  # for this picture alone
    image = image.thumbnail_image(side).colourspace("srgb")[:4]  # a TIFF may have more bands
    return image.numpy().reshape(image.height, image.width, -1)


def bytes_to_shrink(width: int, height: int, bands: int, bits: int, threads: int) -> float:
    pixel_bytes = bands * bits // 8
    if bands in (2, 4):
        pixel_bytes += MIXING_BYTES
    rows = min(MOST_COPIES * height, CACHED_ROWS + CACHED_ROWS_PER_THREAD * threads)
    return FIXED_BYTES + rows * width * pixel_bytes


def empty_cache() -> None:
    """libvips keeps recent operations, and with them people's photos. This is its only flush."""
    size = pyvips.cache_get_max()
    pyvips.cache_set_max(0)
    pyvips.cache_set_max(size)

"""The brightest or darkest pixel in an odd square window around each pixel.

The results are scipy.ndimage's. Doubling a span works on whole arrays, which about halves the time
that a whole photo takes to read.
"""

import numpy as np

from ...arrays import Matrix


def brightest(grey: Matrix, window: int) -> Matrix:
    return _extreme(np.maximum, grey, window)


def darkest(grey: Matrix, window: int) -> Matrix:
    return _extreme(np.minimum, grey, window)


def closed(grey: Matrix, window: int) -> Matrix:
    """With every dark mark that is narrower than the window filled in."""
    return darkest(brightest(grey, window), window)


def opened(grey: Matrix, window: int) -> Matrix:
    """Likewise for light marks."""
    return brightest(darkest(grey, window), window)


def _extreme(pick: np.ufunc, grey: Matrix, window: int) -> Matrix:
    padded = np.pad(grey, window // 2, "edge")
    pixels, spare = padded.ravel(), np.empty(padded.size, padded.dtype)
    for stride in (padded.shape[1], 1):  # down, and then across
        span = 1
        while span < window:
            reach = min(span, window - span)
            shift = reach * stride
            pick(pixels[:-shift], pixels[shift:], out=spare[:-shift])
            spare[-shift:] = pixels[-shift:]
            pixels, spare, span = spare, pixels, span + reach
    return pixels.reshape(padded.shape)[: grey.shape[0], : grey.shape[1]]

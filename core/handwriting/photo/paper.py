"""Telling ink from paper, whatever their colours and however the light falls."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ...arrays import Array, Mask, Matrix, Vector
from ...errors import InputError
from ..ink import Ink
from . import morphology
from .ruling import erase_ruling

FAINTEST_INK = 0.05  # of the paper's brightness
MAX_MARKS = 3_000
MAX_POINTS = 6_000  # a larger mark is thinned out to about this many
SURVEY_SIDE = 500  # the pen's width and shade are judged on a copy no larger than this
WINDOWS = (5, 9, 15, 25, 41, 67, 109, 177)
DIMMEST_LIGHT = 3 * 40**2  # squared, over the three colours
MAX_TEXTURE = 0.15
EIGHT_WAYS = np.ones((3, 3))


def contrast(photo: Array) -> Matrix:
    """How far each pixel is from the paper around it: 0 for paper, and 1 for full ink."""
    grey = Image.fromarray(photo).convert("L")
    shrink = -(-max(grey.size) // SURVEY_SIDE)
    small = np.asarray(grey.reduce(shrink), np.float32)
    is_light = _ink_is_lighter(small)
    window = round(2.5 * shrink * _pen_width(-small if is_light else small)) | 1
    # Each colour against its own paper, so that a yellow pen shows, and so does blue on yellow.
    difference, light = np.zeros((2, *photo.shape[:2]), np.float32)
    for channel in photo.transpose(2, 0, 1):
        smooth = ndimage.gaussian_filter(channel, 0.6, output=np.float32, truncate=2)
        fill_in_marks = morphology.opened if is_light else morphology.closed
        paper = fill_in_marks(smooth, window)
        difference += (paper - smooth) ** 2
        light += (morphology.brightest(smooth, window) if is_light else paper) ** 2
    # Dividing by the light undoes a shadow, but in the darkest places noise would pass for ink.
    dimmest = 0.3 * float(light.max()) if is_light else float(np.quantile(light[::8, ::8], 0.9)) / 6
    darkness = np.sqrt(difference / light.clip(dimmest).clip(DIMMEST_LIGHT))
    texture = _texture(darkness, window)
    darkness = np.maximum(darkness - 2 * texture, 0)
    darkness = erase_ruling(darkness, _ink_level(darkness))
    level = _ink_level(darkness)
    if level < FAINTEST_INK or level < np.median(texture[::8, ::8]):
        raise InputError("no ink was found. Try a darker pen, more light or a closer photo.")
    return np.minimum(darkness / level, 1)


def find_ink(contrast: Matrix) -> Mask:
    """Marks that are dark somewhere, each followed out through its own fainter parts."""
    inked = contrast > 0.18
    labels, count = ndimage.label(inked, EIGHT_WAYS)
    darkest = np.zeros(count + 1, contrast.dtype)
    np.maximum.at(darkest, labels[inked], contrast[inked])
    threshold = np.where(darkest > 0.42, 0.3 * darkest, np.inf)
    return inked & (contrast > threshold[labels])


def marks(ink: Mask) -> list[Ink]:
    """Each connected mark."""
    labels, count = ndimage.label(ink, EIGHT_WAYS)
    if count > MAX_MARKS:
        raise InputError(f"there are over {MAX_MARKS:,} marks. Crop the picture to the digits.")
    found = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), start=1):
        mark = labels[rows, columns] == label
        step = 1 + int((np.count_nonzero(mark) / MAX_POINTS) ** 0.5 // 1.5)
        points = np.argwhere(mark[::step, ::step])[:, ::-1] * step
        if len(points):
            found.append(Ink(points + np.array([columns.start, rows.start]) + 0.5, grain=step))
    return found


def _ink_is_lighter(grey: Matrix) -> bool:
    """Of the two sides of an edge, the ink is the one that is thinner."""
    return bool(_filled(-grey, sharpness=2)[:-1].sum() > _filled(grey, sharpness=2)[:-1].sum())


def _pen_width(grey: Matrix) -> int:
    """The window past which closing fills no more of the sharp-edged marks. Shadows are soft."""
    filled = _filled(grey, sharpness=4)
    is_enough = (filled >= 0.15 * filled[-1]) & (np.r_[filled[1:], 0] <= 1.15 * filled)
    return WINDOWS[int(is_enough.argmax())]


def _filled(grey: Matrix, sharpness: int) -> Vector:
    """How much darkness, beside edges, each of the windows closes over."""
    darkest_near = morphology.darkest(grey, 3)
    edges = (morphology.brightest(grey, 3) - darkest_near) ** sharpness
    windows = [window for window in WINDOWS if window < max(grey.shape) / 2.5]
    closed = (morphology.darkest(morphology.closed(grey, window), 3) for window in windows)
    return np.array([np.vdot(edges, paper - darkest_near) for paper in closed])


def _texture(darkness: Matrix, window: int) -> Matrix:
    """How dark each place looks without any ink: the camera's noise, or the grain of a table."""
    step = max(window // 3, max(darkness.shape) // 100)
    coarse = ndimage.percentile_filter(darkness[::step, ::step], 35, 9).clip(0, MAX_TEXTURE)
    reaching = Image.fromarray(ndimage.maximum_filter(coarse, 3))
    return np.asarray(reaching.resize(darkness.shape[::-1], Image.Resampling.BILINEAR))


def _ink_level(darkness: Matrix) -> float:
    """The darkness of the darkest stroke: of enough pixels that a speck cannot set it."""
    count = max(darkness.shape) // 6
    darkest = np.sort(darkness, axis=None)[-count:]  # np.partition can crawl on so many zeros
    return float(max(darkest[0], darkest[-count // 8] / 2))  # a tiny digit has fewer than that

"""Telling ink from paper, whatever their colours and however the light falls."""

import numpy as np
from PIL import Image
from scipy import ndimage

from ...arrays import Array, Mask, Matrix, Vector
from ...errors import InputError
from ..ink import Ink
from . import morphology
from .ruling import erase_ruling

# The pen's width.
SURVEY_SIDE = 500  # the pen's width and shade are judged on a copy no larger than this
WINDOWS = (5, 9, 15, 25, 41, 67, 109, 177)  # each about 1.6 times the last: hairline to marker
WINDOWS_ACROSS = 2.5  # with fewer across the picture, a window would close over the paper too
SOME_FILLED = 0.15  # of what the widest window fills: less is only the paper's grain
LEVELLED_OFF = 1.15  # when the next window fills no more than this, the strokes are covered
WINDOW_MARGIN = 2.5  # strokes are wider where they cross or blot
SHADE_SHARPNESS = 2  # the power of an edge's strength: even soft strokes show the ink's shade
WIDTH_SHARPNESS = 4  # a higher one, so that a shadow's edge cannot set the pen's width

# Contrast.
BLUR = 0.6  # pixels: calms a camera's noise, and spares a hairline
SPARSE = 8  # every eighth pixel is enough for a quantile of something smooth
WELL_LIT = 0.9  # the quantile of the light that stands for paper, leaving out glare
DEEPEST_SHADOW = 6  # light, squared, is made up by this factor at most
BOARD_LIGHT = 0.3  # of the brightest chalk, squared: a bare board shows no light of its own
DIMMEST_LIGHT = 3 * 40**2  # squared, over the three colours: below it a camera sees mostly noise
TEXTURE_CELLS = 100  # across the picture at most, since texture changes slowly
TEXTURE_WINDOW = 9  # cells: about three windows, so that no stroke fills it
TEXTURE_PERCENTILE = 35  # low enough to be paper, even amid dense writing
MAX_TEXTURE = 0.15  # anything darker is ink, however much of it there is
TEXTURE_PEAKS = 2  # grain reaches about twice its usual darkness
STROKE_PIXELS = 6  # a stroke has at least one pixel for this many along the picture's side
TINY_STROKE = 8  # and a tiny digit has this many times fewer
FAINTEST_INK = 0.05  # of the paper's brightness: a stain or show-through is as dark

# Marks. Darkness here is a share of full ink.
TRACE = 0.18  # a stroke is followed while it is this dark
SEED = 0.42  # a mark that is nowhere this dark is a smudge
OUTLINE = 0.3  # of a mark's own darkest: anything fainter is the blur around it
MAX_MARKS = 3_000  # three for each digit of the fullest page
MAX_POINTS = 6_000  # a larger mark is thinned out, being far finer than a digit's picture
THINNING_SLACK = 1.5  # but only well past that, since thinning can break a fine line
EIGHT_WAYS = np.ones((3, 3))  # a thin diagonal line touches only at its corners


def contrast(photo: Array) -> Matrix:
    """How far each pixel is from the paper around it: 0 for paper, and 1 for full ink."""
    grey = Image.fromarray(photo).convert("L")
    shrink = -(-max(grey.size) // SURVEY_SIDE)
    small = np.asarray(grey.reduce(shrink), np.float32)
    is_light = _ink_is_lighter(small)
    window = round(WINDOW_MARGIN * shrink * _pen_width(-small if is_light else small)) | 1
    # Each colour against its own paper, so that a yellow pen shows, and so does blue on yellow.
    difference, light = np.zeros((2, *photo.shape[:2]), np.float32)
    for channel in photo.transpose(2, 0, 1):
        smooth = ndimage.gaussian_filter(channel, BLUR, output=np.float32, truncate=2)
        fill_in_marks = morphology.opened if is_light else morphology.closed
        paper = fill_in_marks(smooth, window)
        difference += (paper - smooth) ** 2
        light += (morphology.brightest(smooth, window) if is_light else paper) ** 2
    # Dividing by the light undoes a shadow, but in the darkest places noise would pass for ink.
    if is_light:
        dimmest = BOARD_LIGHT * float(light.max())
    else:
        dimmest = float(np.quantile(light[::SPARSE, ::SPARSE], WELL_LIT)) / DEEPEST_SHADOW
    darkness = np.sqrt(difference / light.clip(dimmest).clip(DIMMEST_LIGHT))
    texture = _texture(darkness, window)
    darkness = np.maximum(darkness - TEXTURE_PEAKS * texture, 0)
    darkness = erase_ruling(darkness, _ink_level(darkness))
    level = _ink_level(darkness)
    if level < FAINTEST_INK or level < np.median(texture[::SPARSE, ::SPARSE]):
        raise InputError("no ink was found. Try a darker pen, more light or a closer photo.")
    return np.minimum(darkness / level, 1)


def find_ink(contrast: Matrix) -> Mask:
    """Marks that are dark somewhere, each followed out through its own fainter parts."""
    inked = contrast > TRACE
    labels, count = ndimage.label(inked, EIGHT_WAYS)
    darkest = np.zeros(count + 1, contrast.dtype)
    np.maximum.at(darkest, labels[inked], contrast[inked])
    threshold = np.where(darkest > SEED, OUTLINE * darkest, np.inf)
    return inked & (contrast > threshold[labels])


def marks(ink: Mask) -> list[Ink]:
    """Each connected mark."""
    labels, count = ndimage.label(ink, EIGHT_WAYS)
    if count > MAX_MARKS:
        raise InputError(f"there are over {MAX_MARKS:,} marks. Crop the picture to the digits.")
    found = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), start=1):
        mark = labels[rows, columns] == label
        step = 1 + int((np.count_nonzero(mark) / MAX_POINTS) ** 0.5 // THINNING_SLACK)
        points = np.argwhere(mark[::step, ::step])[:, ::-1] * step
        if len(points):
            found.append(Ink(points + np.array([columns.start, rows.start]) + 0.5, grain=step))
    return found


def _ink_is_lighter(grey: Matrix) -> bool:
    """Of the two sides of an edge, the ink is the one that is thinner."""
    light, dark = (_filled(shade, SHADE_SHARPNESS)[:-1].sum() for shade in (-grey, grey))
    return bool(light > dark)


def _pen_width(grey: Matrix) -> int:
    """The window past which closing fills no more of the sharp-edged marks. Shadows are soft."""
    filled = _filled(grey, WIDTH_SHARPNESS)
    is_enough = (filled >= SOME_FILLED * filled[-1]) & (
        np.r_[filled[1:], 0] <= LEVELLED_OFF * filled
    )
    return WINDOWS[int(is_enough.argmax())]


def _filled(grey: Matrix, sharpness: int) -> Vector:
    """How much darkness, beside edges, each of the windows closes over."""
    darkest_near = morphology.darkest(grey, 3)
    edges = (morphology.brightest(grey, 3) - darkest_near) ** sharpness
    windows = [window for window in WINDOWS if window < max(grey.shape) / WINDOWS_ACROSS]
    closed = (morphology.darkest(morphology.closed(grey, window), 3) for window in windows)
    return np.array([np.vdot(edges, paper - darkest_near) for paper in closed])


def _texture(darkness: Matrix, window: int) -> Matrix:
    """How dark each place looks without any ink: the camera's noise, or the grain of a table."""
    step = max(window // 3, max(darkness.shape) // TEXTURE_CELLS)
    coarse = ndimage.percentile_filter(darkness[::step, ::step], TEXTURE_PERCENTILE, TEXTURE_WINDOW)
    reaching = Image.fromarray(ndimage.maximum_filter(coarse.clip(0, MAX_TEXTURE), 3))
    return np.asarray(reaching.resize(darkness.shape[::-1], Image.Resampling.BILINEAR))


def _ink_level(darkness: Matrix) -> float:
    """The darkness of the darkest stroke: of enough pixels that a speck cannot set it."""
    count = max(darkness.shape) // STROKE_PIXELS
    darkest = np.sort(darkness, axis=None)[-count:]  # np.partition can crawl on so many zeros
    return float(max(darkest[0], darkest[-count // TINY_STROKE] / 2))

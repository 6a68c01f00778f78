"""Which of someone's values are paper and which are ink, and how the ink fills its frame."""

import numpy as np

from ..arrays import Array, Matrix
from ..digits import BATCH
from ..pixels import MNIST_DIGIT_SIDE, MNIST_SIDE, centre_by_mass, resizing_matrix

USUAL_RANGES = np.array([1, 2, 16, 100, 255, 65_535])
USUAL_FILL = (0.6, 0.85)  # the share of the frame that a digit with MNIST's margin spans
INKED = 0.25
STROKE = 0.98  # this quantile of a picture lies on its strokes, whatever a few stray cells hold
BRIGHTEST = 3  # times a stroke's usual value: nothing further from the paper is ink
FULL_INK = 0.9  # this quantile of the pictures is drawn at full strength
STRAY = 0.75  # of the way from paper to ink: resizing overshoots either end by far less
SAMPLED_VALUES = 2**20  # 8 MB as floats
CENTRED = 0.5  # of the largest deviation. In pictures, the middle's mean is over 1 from the edge's


def levels(sample: Array) -> tuple[float, float]:
    """Paper is what the corners hold. Ink is what many pictures reach, rounded to a usual range."""
    paper = float(np.median(sample[:, [0, 0, -1, -1], [0, -1, 0, -1]]))
    offsets = _thinned(sample).reshape(-1, sample[0].size) - paper
    stroke = np.median(np.quantile(abs(offsets), STROKE, axis=1)) or abs(offsets).max()
    offsets[abs(offsets) > BRIGHTEST * stroke] = 0
    sign = np.sign(offsets.sum())
    reach = np.quantile((sign * offsets).max(axis=1), FULL_INK, method="higher")
    usual = USUAL_RANGES[(reach > 0.8 * USUAL_RANGES) & (reach < 1.25 * USUAL_RANGES)]
    return paper, paper + float(sign * (usual[0] if usual.size else reach))


def first_stray(pixels: Array, paper: float, ink: float) -> tuple[int, int] | None:
    """The row and column of a value that is neither paper, nor ink, nor between them."""
    margin = STRAY * abs(ink - paper)
    low, high = min(paper, ink) - margin, max(paper, ink) + margin
    rows = np.flatnonzero((pixels.min(axis=1) < low) | (pixels.max(axis=1) > high))
    if not rows.size:
        return None
    return int(rows[0]), int(np.argmax((pixels[rows[0]] < low) | (pixels[rows[0]] > high)))


def is_standardised(sample: Array) -> bool:
    """Whether each pixel had its own mean taken off, so that the average picture is blank."""
    rows = _thinned(sample)
    deviation = np.quantile(rows.std(axis=0), FULL_INK)
    return bool(np.quantile(abs(rows.mean(axis=0)), STROKE) < CENTRED * deviation)


def unstandardised(pixels: Array) -> Array:
    """Bytes: each pixel's own range stretched from 0 for paper to 255 for ink."""
    sample = _thinned(pixels)
    sign = 1 if np.median(sample) <= 0 else -1  # paper is the commoner
    sample *= sign
    paper = np.array([_commonest(column[column <= np.median(column)]) for column in sample.T])
    ink = sign * (pixels.max(axis=0) if sign > 0 else pixels.min(axis=0)).astype(float)
    sample -= paper
    # Ink is at least mean(x²) / mean(x), so a pixel that only ripples about the paper stays blank.
    mean = sample.mean(axis=0)
    least = np.divide((sample**2).mean(axis=0), mean, np.full(len(mean), np.inf), where=mean > 0)
    scale = 255 / np.maximum(ink - paper, least)
    stretched = np.empty(pixels.shape, np.uint8)
    for start in range(0, len(pixels), BATCH):
        batch = sign * pixels[start : start + BATCH].astype(float)
        stretched[start : start + BATCH] = np.rint((batch - paper) * scale).clip(0, 255)
    return stretched


def _thinned(pictures: Array) -> Matrix:
    """As floats, and few enough to take little memory."""
    return pictures[:: 1 + pictures.size // SAMPLED_VALUES].astype(float)


def _commonest(values: Array) -> float:
    distinct, counts = np.unique(values, return_counts=True)
    return float(distinct[counts.argmax()])


def has_mnists_margin(shades: Matrix) -> bool:
    fill = np.median([max(_crop(picture).shape) for picture in shades]) / shades.shape[1]
    return bool(USUAL_FILL[0] <= fill <= USUAL_FILL[1])


def reframed(pictures: Array, paper: float, ink: float) -> Array:
    """Bytes, in MNIST's frame."""
    framed = np.empty((len(pictures), MNIST_SIDE, MNIST_SIDE), np.uint8)
    for index, picture in enumerate(pictures):
        framed[index] = np.rint(255 * _reframe((picture.astype(float) - paper) / (ink - paper)))
    return framed


def _crop(picture: Array) -> Array:
    inked = picture > INKED
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    return picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if rows.size else picture


def _reframe(picture: Matrix) -> Matrix:
    digit = _crop(picture)
    scale = MNIST_DIGIT_SIDE / max(digit.shape)
    down, across = (resizing_matrix(size, max(1, round(size * scale))) for size in digit.shape)
    return centre_by_mass((down @ digit @ across.T).clip(0, 1))

"""What the convolutional network learns from: 28x28 pictures of digits, and of other marks."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import interpolate, ndimage

from core.arrays import Array, Labels, Matrix
from core.digits import load_digits
from core.handwriting.ink import Ink, join, to_picture
from core.handwriting.strokes import stroke_inks

NOT_A_DIGIT = 10
HELD_OUT = 750  # the last pen digits are kept back, for choosing the reader's thresholds
FONTS = ["DejaVuSans", "DejaVuSerif", "DejaVuSansMono", "STIXGeneral", "cmss10", "cmtt10", "cmr10"]
rng = np.random.default_rng(0)


def examples(pendigits: Path) -> tuple[Array, Labels]:
    """Pictures as bytes, and their labels."""
    mnist = load_digits("full")
    with gzip.open(pendigits, "rt") as lines:
        records = [json.loads(line) for line in lines][:-HELD_OUT]
    pen = [(join(stroke_inks(record["strokes"])), record["digit"]) for record in records]
    traced = [(trace(mnist.pictures[i]), mnist.labels[i]) for i in rng.choice(60_000, 8_000)]
    printed = [(typeset(digit, font), digit) for digit in range(10) for font in FONTS]
    digits = pen * 5 + traced + printed * 15
    pool = [ink for ink, _ in pen + traced]
    makers: list[Callable[[], Ink]] = [scribble, scribble, zigzag, coil, dashes, blot, bar]
    others = [make() for make in makers for _ in range(1_000)]
    others += [side_by_side(*(pool[i] for i in rng.choice(len(pool), 2))) for _ in range(10_000)]
    others += [distort(ink) for ink in halves_of_fours(records) * 3]
    inks = [distort(ink) for ink, _ in digits] + others
    drawn = [np.rint(255 * to_picture(ink, rng.uniform(0.09, 0.17))) for ink in inks]
    labels = np.r_[mnist.labels, [digit for _, digit in digits], [NOT_A_DIGIT] * len(others)]
    return np.concatenate([mnist.pictures, np.array(drawn, np.uint8)]), labels


def trace(picture: Array) -> Ink:
    """A picture's ink, as a photo of it would give."""
    enlarged = ndimage.zoom(picture.astype(float), max(1, 112 // len(picture)), order=1)
    return Ink(np.argwhere(enlarged > enlarged.max() / 2)[:, ::-1].astype(float), grain=1)


def typeset(digit: int, font: str) -> Ink:
    page = Image.new("L", (112, 112))
    face = ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf", f"{font}.ttf"), 80)
    ImageDraw.Draw(page).text((20, 5), str(digit), fill=255, font=face)
    return trace(np.asarray(page))


def distort(ink: Ink) -> Ink:
    """Another hand's width and slant."""
    shape = np.array([[np.exp(rng.normal(0, 0.2)), 0], [rng.normal(-0.05, 0.15), 1]])
    return Ink(ink.points @ shape, ink.grain * 1.3).turned(rng.normal(0, 0.08))


def side_by_side(left: Ink, right: Ink) -> Ink:
    """Two digits taken as one, which is what a wrong grouping looks like."""
    scale = rng.uniform(0.75, 1.3)
    first = (left.points - left.centre) / left.size
    second = (right.points - right.centre) / right.size * scale
    shift = first[:, 0].max() - second[:, 0].min() + rng.uniform(-0.08, 0.35)
    grain = max(left.grain / left.size, right.grain / right.size * scale)
    return Ink(np.r_[first, second + np.array([shift, rng.normal(0, 0.08)])], grain)


def halves_of_fours(records: list[dict[str, Any]]) -> list[Ink]:
    """The L of a two-stroke 4, which would otherwise pass for a 2 or a 6."""
    fours = [stroke_inks(record["strokes"]) for record in records if record["digit"] == 4]
    firsts = [strokes[0] for strokes in fours if len(strokes) == 2]
    return [ink for ink in firsts if ink.width > 0.5 * ink.height]


def stroke(*lines: Matrix) -> Ink:
    return join(stroke_inks(lines))


def scribble() -> Ink:
    corners = rng.random((rng.integers(8, 30), 2)) * [rng.uniform(0.7, 1.6), 1]
    if rng.random() < 0.4:
        return stroke(corners)
    spline = interpolate.make_interp_spline(np.linspace(0, 1, len(corners)), corners)
    return stroke(spline(np.linspace(0, 1, 300)))


def zigzag() -> Ink:
    turns = np.arange(rng.integers(7, 20))
    corners = np.c_[turns / len(turns) * rng.uniform(0.5, 2.5), turns % 2]
    corners += rng.normal(0, rng.uniform(0, 0.1), corners.shape)
    return stroke(corners).turned(rng.uniform(0, np.pi))


def coil() -> Ink:
    """A spiral, or a row of loops."""
    t = np.linspace(0, 1, 400)
    angle = 2 * np.pi * rng.uniform(2.7, 8) * t * rng.choice([-1, 1])
    radius, drift = (t, rng.uniform(0, 0.5)) if rng.random() < 0.5 else (1, rng.uniform(1.5, 6))
    line = np.c_[radius * np.cos(angle) + drift * t, radius * np.sin(angle)]
    return stroke(line).turned(rng.uniform(0, 2 * np.pi))


def dashes() -> Ink:
    """A cross, or hatching."""
    if rng.random() < 0.3:
        cross = np.array([[[0, 0], [1, 1]], [[1, 0], [0, 1]]]) + rng.normal(0, 0.06, (2, 2, 2))
        return stroke(*cross)
    return stroke(*rng.random((rng.integers(5, 10), 2, 2)))


def blot() -> Ink:
    points = np.argwhere(np.hypot(*np.ogrid[-30:31, -30:31]) < rng.choice([30, 36, 45]))
    return Ink(points * [rng.uniform(0.55, 1), 1], grain=1).turned(rng.uniform(0, np.pi))


def bar() -> Ink:
    """A lone crossbar or underline."""
    x = np.linspace(-1, 1, 20)
    return stroke(np.c_[x, rng.normal(0, 0.12) * x**2]).turned(rng.uniform(-0.45, 0.45))

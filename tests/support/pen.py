"""Pen strokes: a set of our own, and numbers laid out from any set."""

import gzip
import json

import numpy as np


def arc(x, y, rx, ry, start, end):
    angles = np.radians(np.linspace(start, end, 24))
    return list(zip(x + rx * np.cos(angles), y + ry * np.sin(angles), strict=True))


# Each is 100 high. The 4, 5 and 7 take two strokes.
STROKES = {
    0: [arc(30, 50, 30, 50, -90, 275)],
    1: [[(8, 0), (0, 100)]],
    2: [[*arc(30, 25, 28, 25, 190, 390), (0, 100), (65, 100)]],
    3: [arc(28, 24, 28, 24, 210, 450) + arc(28, 74, 32, 26, 270, 510)],
    4: [[(15, 0), (0, 58), (68, 58)], [(52, 5), (50, 100)]],
    5: [[(10, 3), (5, 44), *arc(28, 70, 32, 30, 235, 510)], [(16, 0), (62, 0)]],
    6: [arc(50, 65, 50, 65, 265, 180) + arc(29, 73, 29, 27, 180, -175)],
    7: [[(0, 0), (62, 0), (22, 100)], [(18, 52), (62, 52)]],
    8: [arc(30, 23, 24, 23, 90, 450) + arc(30, 73, 30, 27, 270, -90)],
    9: [[*arc(28, 26, 28, 26, 0, -360), (50, 100)]],
}


def place(strokes, left, middle, size):
    """The strokes scaled to `size` on their long side."""
    points = np.concatenate(strokes).astype(float)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    scale = size / extent.max()
    corner = np.array([left, middle - extent[1] * scale / 2])
    return [(np.array(stroke) - low) * scale + corner for stroke in strokes]


def number(digits, rng=None, size=100, left=20, middle=100, gaps=(0.08, 0.6)):
    """Digits side by side, with uneven sizes, gaps and heights if there is an `rng`."""
    strokes = []
    for digit in digits:
        scale, rise, gap = (
            rng.uniform((0.7, -0.15, gaps[0]), (1.3, 0.15, gaps[1])) if rng else (1, 0, 0.3)
        )
        placed = place(digit, left, middle + rise * size, scale * size)
        left = np.concatenate(placed)[:, 0].max() + gap * size
        strokes += placed
    return strokes


def write(text, **layout):
    return number([STROKES[int(digit)] for digit in text], **layout)


def scribble(rng):
    """A wandering pen. The network's recipe makes its scribbles in other ways."""
    heading = np.cumsum(np.repeat(rng.normal(0, 0.7, 50), 5))
    point, points = np.zeros(2), []
    for angle in heading:
        point = 0.96 * point + 8 * np.array([np.cos(angle), np.sin(angle)])
        points.append(point + 150)
    return [np.array(points)]


def pendigits(path):
    with gzip.open(path, "rt") as lines:
        return [(record["strokes"], record["digit"]) for record in map(json.loads, lines)]


def sentence(text, gap=0.15, lean=0.0):
    """Digits, spaces, points, commas and slashes, by a hand that leans to the right."""
    signs = {".": [[(0, 97), (3, 99)]], ",": [[(8, 92), (0, 120)]], "/": [[(45, -5), (0, 105)]]}
    strokes, left = [], 60
    for character in text:
        if character == " ":
            left += 70
            continue
        lines = [np.array(line, float) for line in signs.get(character) or STROKES[int(character)]]
        strokes += [line + np.array([left, 50]) for line in lines]
        left += np.concatenate(lines)[:, 0].max() + 100 * gap
    return [line @ [[1, 0], [-lean, 1]] + [100 * lean, 0] for line in strokes]

"""A photo with a box and an answer on each digit."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...arrays import Array
from ...plots.pictures import BLUE, NIGHT, ORANGE, WHITE, resized
from .page import PhotoReading

SIDE = 900  # as wide as a page shows it
MARGIN = 4  # pixels, so that neither a box nor a label touches what is in it
LABEL_SHARE = 0.45  # of the box's height, so that a label hides little of the row above
LABEL_SIZES = (16, 48)  # pixels: legible, and never louder than the writing


def annotate(reading: PhotoReading) -> Array:
    photo = Image.fromarray(resized(reading.photo, SIDE))
    scale = SIDE / max(reading.ink.shape)
    draw = ImageDraw.Draw(photo)
    for digit in reading.digits:
        left, top = digit.ink.low * scale - MARGIN
        right, bottom = digit.ink.high * scale + MARGIN
        colour, lettering = (ORANGE, NIGHT) if digit.doubt else (BLUE, WHITE)
        size = int(np.clip(LABEL_SHARE * (bottom - top), *LABEL_SIZES))
        font = ImageFont.load_default(size)
        label = digit.text if digit.is_digit else "?"  # a slash leaves no room for brackets
        draw.rectangle((left, top, right, bottom), outline=colour, width=3)
        left, top = max(left, 0), max(top - size, 0)
        draw.rectangle(
            (left, top, left + draw.textlength(label, font) + 2 * MARGIN, top + size), fill=colour
        )
        draw.text((left + MARGIN, top + size / 2), label, lettering, font, anchor="lm")
    return np.asarray(photo)

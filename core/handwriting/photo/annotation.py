"""A photo with a box and an answer on each digit."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...arrays import Array
from ...plots.pictures import BLUE, NIGHT, ORANGE, WHITE, resized
from .page import PhotoReading

SIDE = 900


def annotate(reading: PhotoReading) -> Array:
    photo = Image.fromarray(resized(reading.photo, SIDE))
    scale = SIDE / max(reading.ink.shape)
    draw = ImageDraw.Draw(photo)
    for digit in reading.digits:
        left, top, right, bottom = np.r_[digit.ink.low * scale - 4, digit.ink.high * scale + 4]
        colour, lettering = (ORANGE, NIGHT) if digit.doubt else (BLUE, WHITE)
        size = int(np.clip(0.45 * (bottom - top), 16, 48))
        font, label = ImageFont.load_default(size), f"{digit.value}{'?' * digit.doubt}"
        draw.rectangle((left, top, right, bottom), outline=colour, width=3)
        left, top = max(left, 0), max(top - size, 0)
        draw.rectangle(
            (left, top, left + draw.textlength(label, font) + 8, top + size), fill=colour
        )
        draw.text((left + 4, top + size / 2), label, lettering, font, anchor="lm")
    return np.asarray(photo)

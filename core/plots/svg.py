"""SVG as strings. Colours and type come from class names, so that a figure suits either theme."""

import base64
import io
from functools import cache
from html import escape

import numpy as np
from PIL import Image

from ..arrays import Array, Matrix

Point = tuple[float, float] | Matrix


def tag(name: str, *children: str, **attributes: object) -> str:
    """`kind` is the class, and an underscore in any other attribute is a hyphen."""
    written = ""
    for key, value in attributes.items():
        if isinstance(value, str):
            written += f'{_attribute(key)}{escape(value)}"'
        elif value is not None:
            written += f'{_attribute(key)}{value:.5g}"'
    return f"<{name}{written}>{''.join(children)}</{name}>"


def document(width: float, height: float, label: str, *parts: str) -> str:
    """`label` says what it shows to someone who cannot see it."""
    return tag("svg", *parts, viewBox=f"0 0 {width:g} {height:g}", role="group", aria_label=label)


def definitions(*parts: str) -> str:
    """What many frames share. They refer to it by id."""
    return tag("svg", tag("defs", *parts), kind="definitions", aria_hidden="true")


def text(x: float, y: float, words: object, kind: str | None = None) -> str:
    """Centred on the point, unless its kind is "start" or "end"."""
    return tag("text", escape(str(words)), x=x, y=y, kind=kind)


def rect(x: float, y: float, width: float, height: float, kind: str, **more: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, kind=kind, **more)


def dot(point: Point, radius: float, kind: str, **more: object) -> str:
    return tag("circle", cx=point[0], cy=point[1], r=radius, kind=kind, **more)


def line(points: Matrix, kind: str, **more: object) -> str:
    """Through (n, 2) points."""
    steps = "L".join(f"{x:.1f} {y:.1f}" for x, y in np.asarray(points).tolist())
    return tag("path", d=f"M{steps}", kind=kind, **more)


def image(pixels: Array, x: float, y: float, width: float, palette: bytes = b"") -> str:
    height = width * pixels.shape[0] / pixels.shape[1]
    return tag("image", href=data_uri(pixels, palette), x=x, y=y, width=width, height=height)


def button(pick: str, label: str, *parts: str) -> str:
    """Something to click, which tells Python its `pick`."""
    return tag("g", *parts, data_pick=pick, role="button", tabindex=0, aria_label=label)


def data_uri(pixels: Array, palette: bytes = b"") -> str:
    """RGB pixels, or places in an RGBA `palette`, which make a far smaller file."""
    picture, stream = Image.fromarray(pixels), io.BytesIO()
    if palette:
        picture.putpalette(palette, "RGBA")
    picture.save(stream, "png", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(stream.getvalue()).decode()}"


@cache
def _attribute(key: str) -> str:
    return f' {"class" if key == "kind" else key.replace("_", "-")}="'

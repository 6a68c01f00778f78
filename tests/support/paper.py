"""Photos of our own making: strokes drawn on paper, in poor light."""

import io
from pathlib import Path

import matplotlib
import numpy as np
import pillow_heif
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from core.files.sources import File


def page(strokes, size, pen=5, ink=(20, 20, 30), paper=(235, 232, 225), ruling=None, mode="RGB"):
    """`ruling` is (spacing, colour, whether there are upright lines too)."""
    zoom = 2
    image = Image.new(mode, (size[0] * zoom, size[1] * zoom), paper)
    draw = ImageDraw.Draw(image)
    if ruling:
        spacing, colour, squared = ruling
        for at in range(spacing // 2, zoom * max(size), zoom * spacing):
            draw.line([(0, at), (image.width, at + image.width // 50)], colour, 2 * zoom)
            if squared:
                draw.line([(at, 0), (at - image.height // 50, image.height)], colour, 2 * zoom)
    for stroke in strokes:
        points = [tuple(zoom * np.array(point, float)) for point in stroke]
        draw.line(points, ink, max(1, round(pen * zoom)), joint="curve")
    return image.reduce(zoom)


def photographed(image, rng, shadow=0.0, noise=3.0):
    """With light that falls off, a shadow's edge across it, blur and grain."""
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.6)), float)
    y, x = np.mgrid[: image.height, : image.width] / max(image.size)
    angle = rng.uniform(0, 2 * np.pi)
    across = (x - x.mean()) * np.cos(angle) + (y - y.mean()) * np.sin(angle)
    light = (1 - 0.3 * x * y) * (1 - shadow * (1 + np.tanh(across / 0.02)) / 2)
    pixels = pixels * light[..., None] + rng.normal(0, noise, pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def saved(image, format="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return File(f"page.{format.lower()}", stream.getvalue())


def printed(text, font="DejaVuSans", size=40):
    face = ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf", f"{font}.ttf"), size)
    *_, width, height = ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, face)
    image = Image.new("RGB", (width + 2 * size, height + 2 * size), "white")
    ImageDraw.Draw(image).text((size, size), text, "black", face)
    return image


def heic(image, deep=False, **options):
    pixels, mode, stream = np.asarray(image), image.mode, io.BytesIO()
    if deep:
        pixels, mode = pixels.astype("<u2") * 257, f"{mode};16"
    options |= {"quality": 80, "enc_params": {"preset": "ultrafast"}}
    pillow_heif.encode(mode, image.size, pixels.tobytes(), stream, **options)
    return File("page.heic", stream.getvalue())

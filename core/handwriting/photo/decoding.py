"""An image file as a modest RGB array, upright, without ever holding a huge one twice."""

import threading

import numpy as np
import pillow_heif
import pyvips

from ...arrays import Array
from ...errors import InputError
from ...files.sources import File

MAX_JPEG_MEGAPIXELS = 220  # a JPEG can be shrunk while it is decoded
MAX_MEGAPIXELS = 70
MAX_SIDE = 30_000
WORKING_PIXELS = 1_500_000  # leaves a ballpoint's line on a whole page a pixel or two wide
WORKING_SIDE = 4_000
SMALLEST_SIDE = 200  # tiny drawings are enlarged, so that their edges can be traced smoothly

_one_at_a_time = threading.Lock()
pyvips.cache_set_max(0)  # libvips would otherwise keep people's photos in memory
pyvips.operation_block_set("VipsForeignLoad", True)
for _format in ("Jpeg", "Png", "Webp"):
    pyvips.operation_block_set(f"VipsForeignLoad{_format}", False)


def decode(file: File) -> Array:
    """(height, width, 3) bytes."""
    try:
        with _one_at_a_time:
            image = _heic(file) if pillow_heif.is_supported(file.content) else _streamed(file)
            pixels = image.colourspace("srgb").numpy().reshape(image.height, image.width, -1)
    except InputError:
        raise
    except (pyvips.Error, ValueError, EOFError, RuntimeError, SyntaxError) as error:
        raise file.error(
            "this is not a PNG, JPEG, WebP or HEIC image, or it is damaged."
        ) from error
    return _flatten(pixels) if pixels.shape[2] == 4 else pixels


def _streamed(file: File) -> pyvips.Image:
    header = pyvips.Image.new_from_buffer(file.content, "")
    streams = header.get("vips-loader").startswith("jpeg") and not header.get("jpeg-multiscan")
    side = _side(file, header.width, header.height, MAX_JPEG_MEGAPIXELS if streams else None)
    return pyvips.Image.thumbnail_buffer(file.content, side, option_string="fail_on=truncated")


def _heic(file: File) -> pyvips.Image:
    heif = pillow_heif.open_heif(file.content, remove_stride=False)
    width, height = heif.size
    side = _side(file, width, height)
    bands = len(heif.mode)
    padded = pyvips.Image.new_from_memory(heif.data, heif.stride // bands, height, bands, "uchar")
    image = padded.crop(0, 0, width, height).copy(interpretation="srgb" if bands > 2 else "b-w")
    return image.thumbnail_image(side).copy_memory()


def _side(file: File, width: int, height: int, limit: int | None = None) -> int:
    """The long side to decode to. Refuses from the header alone, before any decoding."""
    limit, long_side = limit or MAX_MEGAPIXELS, max(width, height)
    if width * height > limit * 1e6 or long_side > MAX_SIDE:
        raise file.error(
            f"{width} x {height} pixels is past the limit for this format: {limit} megapixels "
            f"and {MAX_SIDE:,} a side. Crop it or save a smaller copy."
        )
    shrink = min(1, (WORKING_PIXELS / (width * height)) ** 0.5)
    return int(np.clip(long_side * shrink, SMALLEST_SIDE, WORKING_SIDE))


def _flatten(rgba: Array) -> Array:
    """Put something behind the transparent parts that the ink stands out from."""
    colour, alpha = rgba[..., :3], rgba[..., 3:] / np.float32(255)
    solid = colour[alpha[..., 0] >= alpha.max() / 2]
    typical = np.median(solid[:: 1 + len(solid) // 10_000], axis=0).astype(np.float32)
    if len(solid) < alpha.size / 2:  # what shows is ink, not paper
        typical[:] = 255 if typical.mean() < 128 else 0
    return np.rint(colour * alpha + typical * (1 - alpha)).astype(np.uint8)

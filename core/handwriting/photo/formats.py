"""The image formats: each one's header, the memory that its decoder holds, and its loader.

Loaders are called by name. Left to choose, libvips would also try SVG, PDF and many more.
"""

import io
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pillow_heif
import pyvips
from PIL import TiffImagePlugin as tiff
from PIL.BmpImagePlugin import BmpImageFile
from PIL.JpegImagePlugin import JpegImageFile

from ...errors import InputError
from .shrinking import THREADS, bytes_to_shrink, shrink_factor

MAX_STREAMED_MEGAPIXELS = 220  # the largest phone sensors have 200
MAX_MEGAPIXELS = 70  # an A3 sheet at 600 dpi
JPEG_SHRINKS = (8, 4, 2)  # the factors that libjpeg can shrink by while it decodes
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# What stands before the zlib stream in each kind of packed note: a keyword, and some flags.
PNG_PACKED = re.compile(rb"(zTXt|iCCP)[^\0]*\0.|iTXt[^\0]*\0\x01.[^\0]*\0[^\0]*\0", re.DOTALL)
MAX_PNG_NOTES = 16 * 2**20  # far more than a colour profile or an editor's history
NOTE_COPIES = 3  # a PNG's text is held packed, unpacked by libpng, and again by libvips
WEBP_BYTES = 4  # for each pixel of a lossless picture or mask, which is decoded whole
HEIC_FIXED_BYTES = 5 * 2**20  # the decoder's own tables, as measured
HEIC_THREADS = 4  # pillow-heif decodes this many tiles at once
HEIC_LEFT_OVER = 1 / 8  # of a tile: what remains of its working frames at the peak, as measured
HEIC_SAMPLES = {None: 1, 420: 1.5, 422: 2, 444: 3}  # for each pixel, by the colour's resolution
HEIC_STORED_SIZE = re.compile(rb"\0\0\0\x14ispe\0{4}(.{8})", re.DOTALL)
TIFF_SIGNATURES = (b"II*\0", b"MM\0*")
# None, CCITT's three, LZW, JPEG, Deflate's two and PackBits: other decoders' memory is not known.
TIFF_COMPRESSIONS = (1, 2, 3, 4, 5, 7, 8, 32946, 32773)
TIFF_COPIES = 3  # of a strip or a row of tiles: as decoded, with its planes mixed, and as cached
GIF_BYTES = 8  # for each pixel: the frame in RGBA, and the one that it may be restored to
BMP_COPIES = 4  # of its samples: as Pillow holds them, converted, and twice on the way to NumPy


@dataclass(frozen=True)
class Header:
    kind: str  # as a message names it
    width: int
    height: int
    memory: float  # the most bytes that decoding and shrinking are expected to hold at once
    load: Callable[[], pyvips.Image]
    max_megapixels: int = MAX_MEGAPIXELS


def read_header(content: bytes) -> Header:
    if content.startswith(b"\xff\xd8"):
        return _jpeg(content)
    if content.startswith(PNG_SIGNATURE):
        return _png(content)
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return _webp(content)
    if content.startswith(TIFF_SIGNATURES):
        return _tiff(content)
    if content.startswith(b"GIF8"):
        return _gif(content)
    if content.startswith(b"BM"):
        return _bmp(content)
    if pillow_heif.is_supported(content):
        return _heic(content)
    raise ValueError("no supported format starts with these bytes")


def _open(loader: str, content: bytes, **options: float) -> pyvips.Image:
    source = pyvips.Source.new_from_memory(content)  # unlike a buffer, it is not copied
    return pyvips.Operation.call(
        f"{loader}_source", source, access="sequential", fail_on="truncated", **options
    )


def _streaming(image: pyvips.Image) -> float:
    bits = 8 * np.dtype(pyvips.vimage.FORMAT_TO_TYPESTR[image.format]).itemsize
    return bytes_to_shrink(image.width, image.height, image.bands, bits, pyvips.concurrency_get())


def _jpeg(content: bytes) -> Header:
    width, height = _size(_open("jpegload", content))
    # libjpeg's shrinking is coarse, so the last halving is left to a proper filter.
    factor = next((each for each in JPEG_SHRINKS if 2 * each <= shrink_factor(width, height)), 1)
    image = _open("jpegload", content, shrink=factor)
    memory = _streaming(image) + len(content)  # libjpeg copies metadata, and it may be all that
    if not image.get("jpeg-multiscan"):
        return Header("JPEG", width, height, memory, lambda: image, MAX_STREAMED_MEGAPIXELS)
    # Each scan adds to the whole picture, so every sample is kept, as a 16-bit coefficient.
    across, down = np.array([part[1:3] for part in JpegImageFile(io.BytesIO(content)).layer]).T
    samples = width * height * (across @ down) / (across.max() * down.max())
    return Header("progressive JPEG", width, height, memory + 2 * samples, lambda: image)


def _png(content: bytes) -> Header:
    notes = _png_notes(content)  # first, because libpng unpacks them with the header
    image = _open("pngload", content)
    memory = _streaming(image) + NOTE_COPIES * notes
    if not image.get_typeof("interlaced"):
        return Header("PNG", *_size(image), memory, lambda: image)
    # Each pass adds to the whole picture.
    whole = image.width * image.height * image.bands * (2 if image.format == "ushort" else 1)
    return Header("interlaced PNG", *_size(image), memory + whole, lambda: image)


def _png_notes(content: bytes) -> int:
    """The unpacked size of the text and profiles."""
    total, start = 0, len(PNG_SIGNATURE)
    while start + 8 <= len(content):
        length, name = struct.unpack_from(">I4s", content, start)
        body = memoryview(content)[start + 8 : start + 8 + length]
        if name in (b"tEXt", b"zTXt", b"iTXt", b"iCCP", b"eXIf"):
            total += len(body)
        if packed := PNG_PACKED.match(content, start + 4, start + 8 + length):
            stream = body[packed.end() - start - 8 :][:MAX_PNG_NOTES]
            with suppress(zlib.error):  # libpng too passes over a damaged note
                total += len(zlib.decompressobj().decompress(stream, MAX_PNG_NOTES))
        if total > MAX_PNG_NOTES:
            raise InputError(
                f"it carries over {MAX_PNG_NOTES // 2**20} MB of text and profiles. "
                "Save a copy without its metadata."
            )
        start += length + 12  # with its length, name and checksum
    return total


def _webp(content: bytes) -> Header:
    width, height = _size(_open("webpload", content))
    image = _open("webpload", content, scale=1 / shrink_factor(width, height))
    memory = _streaming(image) + len(content)
    if content[12:16] != b"VP8 ":  # only the plain lossy kind is sure to be decoded row by row
        memory += width * height * WEBP_BYTES
    if image.hasalpha():
        memory += width * height
    return Header("WebP", width, height, memory, lambda: image)


def _tiff(content: bytes) -> Header:
    """The first page. It is decoded a strip, or a row of tiles, at a time."""
    image = _open("tiffload", content)
    tags, stream = tiff.ImageFileDirectory_v2(content[:8]), io.BytesIO(content)
    stream.seek(tags.next)
    tags.load(stream)

    def number(tag: int, default: int) -> float:
        return float(np.asarray(tags.get(tag, default), float).max())

    if number(tiff.COMPRESSION, 1) not in TIFF_COMPRESSIONS:
        raise InputError("this TIFF's compression is unusual. Save it with LZW, or as a PNG.")
    width, height = _size(image)
    rows = number(tiff.TILELENGTH, 0) or min(number(tiff.ROWSPERSTRIP, height), height)
    columns = width + number(tiff.TILEWIDTH, 0)  # the last tile may overhang
    block = rows * columns * image.bands * number(tiff.BITSPERSAMPLE, 1) / 8
    memory = _streaming(image) + len(content) + TIFF_COPIES * block
    return Header("TIFF", width, height, memory, lambda: image)


def _gif(content: bytes) -> Header:
    """The first frame."""
    image = _open("gifload", content)
    memory = _streaming(image) + len(content) + GIF_BYTES * image.width * image.height
    return Header("GIF", *_size(image), memory, lambda: image)


def _bmp(content: bytes) -> Header:
    """libvips has no loader of its own for these."""
    bitmap = BmpImageFile(io.BytesIO(content))
    width, height = bitmap.size
    mode, bands, meaning = ("L", 1, "b-w") if bitmap.mode in ("1", "L") else ("RGB", 3, "srgb")

    def load() -> pyvips.Image:
        pixels = np.asarray(bitmap if bitmap.mode == mode else bitmap.convert(mode))
        bitmap.close()
        image = pyvips.Image.new_from_memory(pixels.data, width, height, bands, "uchar")
        return image.copy(interpretation=meaning)

    whole = width * height * bands
    memory = max(BMP_COPIES * whole, whole + bytes_to_shrink(width, height, bands, 8, THREADS))
    return Header("BMP", width, height, memory, load)


def _heic(content: bytes) -> Header:
    heif = pillow_heif.open_heif(content)
    if not len(heif) or 0 in heif.size:  # pillow-heif opens such a file without complaint
        raise ValueError("the file holds no picture")
    width, height = heif.size
    colours, _, depth = heif.mode.partition(";")  # such as RGBA, or I;16 for deep grey
    bands, bits = len(colours), int(depth or 8)

    def load() -> pyvips.Image:
        pixels = np.asarray(heif)  # to_pillow() would add a copy of four bytes a pixel
        if bits == 8:
            format, meaning = "uchar", "srgb" if bands > 2 else "b-w"
        else:
            format, meaning = "ushort", "rgb16" if bands > 2 else "grey16"
        rows, columns = pixels.shape[:2]  # the header may have said otherwise
        image = pyvips.Image.new_from_memory(pixels.data, columns, rows, bands, format)
        return image.copy(interpretation=meaning)

    # A picture may be cropped from a larger one, which is decoded whole.
    stored = [struct.unpack(">II", size) for size in HEIC_STORED_SIZE.findall(content)]
    area = max(across * down for across, down in [heif.size, *stored])
    notes = len(heif.info["exif"] or b"") + sum(len(note["data"]) for note in heif.info["metadata"])
    # libheif has let go of its workings by the time that the picture is shrunk.
    beside = max(
        _heic_workings(heif, area, len(content)),
        bytes_to_shrink(width, height, bands, bits, THREADS),
    )
    memory = notes + area * bands * bits // 8 + beside
    return Header(f"{heif.info['bit_depth']}-bit HEIC", width, height, memory, load)


def _heic_workings(heif: pillow_heif.HeifFile, area: int, file_size: int) -> float:
    """The bytes that libheif holds on the way from the file to the finished picture."""
    chroma, sample_bytes = heif.info.get("chroma"), 2 if heif.info["bit_depth"] > 8 else 1
    if chroma and (heif.size[0] % 2 or heif.size[1] % 2):
        chroma = 444  # half a colour sample cannot be turned or cropped, so they are spread out
    samples = HEIC_SAMPLES[chroma] + heif.has_alpha
    planes = area * samples * sample_bytes
    converting = planes
    if sample_bytes > 1:
        converting += area * samples  # an 8-bit copy
    is_full_range = heif.info.get("nclx_profile", {}).get("full_range_flag", True)
    if chroma and (chroma != 420 or not is_full_range or heif.has_alpha):
        converting += area * (3 + heif.has_alpha) * sample_bytes  # RGB in separate planes first
    tiles = heif.info.get("tiling", {"num_columns": 1, "num_rows": 1})
    share_at_once = min(1, HEIC_THREADS / (tiles["num_columns"] * tiles["num_rows"]))
    # A tile being decoded also has two copies of its code.
    return HEIC_FIXED_BYTES + converting + share_at_once * (HEIC_LEFT_OVER * planes + 2 * file_size)


def _size(image: pyvips.Image) -> tuple[int, int]:
    return image.width, image.height

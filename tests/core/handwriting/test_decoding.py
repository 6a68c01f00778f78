import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
import pyvips
from PIL import Image, PngImagePlugin

import core
from core.files.kinds import is_photo
from core.files.sources import File
from core.handwriting.photo.decoding import decode
from core.handwriting.photo.formats import read_header
from tests.support.paper import heic, page, saved
from tests.support.pen import write

ROOT = Path(__file__).parents[3]
PAGE = page(write("20573", left=40), (560, 200), paper="white")
BUDGET_MB = 230
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")


def vips_png(image, deep=False, **options):
    pixels = pyvips.Image.new_from_array(np.asarray(image), interpretation="srgb")
    if deep:
        pixels = pixels.colourspace("rgb16")
    return File("page.png", pixels.pngsave_buffer(compression=1, **options))


def claiming(file, width, height):
    """The file with another size in its header, so that only the header can be read."""
    content = bytearray(file.content)
    if file.name.endswith("png"):
        content[16:24] = struct.pack(">II", width, height)
        content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    elif file.name.endswith("webp"):
        content[21:25] = struct.pack("<I", (width - 1) | (height - 1) << 14)
    elif file.name.endswith("bmp"):
        content[18:26] = struct.pack("<II", width, height)
    elif file.name.endswith("gif"):
        content[6:10] = struct.pack("<HH", width, height)
        content = content.replace(b",\0\0\0\0@\0@\0", b",\0\0\0\0" + content[6:10])
    elif file.name.endswith("heic"):
        size = max(re.findall(rb"(?s)ispe.{12}", file.content))  # the grid's, if it has tiles
        content = content.replace(size, size[:8] + struct.pack(">II", width, height))
    else:
        frame = content.index(b"\xff\xc2" if b"\xff\xc2" in content else b"\xff\xc0")
        struct.pack_into(">HH", content, frame + 5, height, width)
    return File(file.name, bytes(content))


def one_scan_for_each_colour():
    """The header of a baseline JPEG whose first scan holds only the brightness."""
    content = saved(SMALL, "JPEG", subsampling=0).content
    scan = content.index(b"\xff\xda")
    first = b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00"
    return File("page.jpeg", content[:scan] + first + content[scan + 14 :])


def in_a_new_process(script, *arguments):
    return subprocess.check_output([sys.executable, "-c", script, *arguments], cwd=ROOT, text=True)


@pytest.mark.parametrize("width", [557, 558, 559, 1080])
@pytest.mark.parametrize(
    ("mode", "deep"), [("RGB", False), ("RGB", True), ("RGBA", False), ("L", False), ("L", True)]
)
def test_heic_keeps_its_pixels_at_any_width_and_depth(width, mode, deep):
    picture = PAGE.resize((width, 201)).point(lambda value: 20 + value * 3 // 4).convert(mode)
    error = decode(heic(picture, deep)).astype(int) - np.asarray(picture.convert("RGB"))
    assert np.abs(error).mean() < 2


def test_the_callers_libvips_is_left_as_it_was(tmp_path):
    PAGE.save(tmp_path / "page.png")
    PAGE.save(tmp_path / "page.tiff")
    script = """
import sys, pyvips
from PIL import Image
settings = lambda: (pyvips.cache_get_max(), pyvips.concurrency_get(), Image.MAX_IMAGE_PIXELS)
pyvips.cache_set_max(37)
pyvips.concurrency_set(3)
pyvips.operation_block_set("VipsForeignLoadWebp", True)
before = settings()
import core
assert core.read_image(sys.argv[1] + "/page.png").text == "20573"
assert settings() == before
assert pyvips.Image.new_from_file(sys.argv[1] + "/page.tiff").width == 560
try:
    pyvips.Image.webpload_buffer(pyvips.Image.black(9, 9).webpsave_buffer())
except pyvips.Error as error:
    print(error)
"""
    assert "blocked" in in_a_new_process(script, tmp_path)


def test_formats_that_libvips_knows_are_still_refused():
    file = File("page.svg", b'<svg xmlns="http://www.w3.org/2000/svg" width="560" height="9"/>')
    assert pyvips.Image.new_from_buffer(file.content, "").width == PAGE.width
    with pytest.raises(core.InputError, match="not a PNG"):
        core.read_image(file)


SCANS = {
    "TIFF": saved(PAGE, "TIFF"),
    "LZW": saved(PAGE, "TIFF", compression="tiff_lzw"),
    "JPEG in TIFF": saved(PAGE, "TIFF", compression="jpeg"),
    "CCITT 3": saved(PAGE.convert("1"), "TIFF", compression="group3"),
    "CCITT 4": saved(PAGE.convert("1"), "TIFF", compression="group4"),
    "16-bit": saved(Image.fromarray(np.asarray(PAGE.convert("L"), np.uint16) * 257), "TIFF"),
    "two pages": saved(PAGE, "TIFF", save_all=True, append_images=[PAGE.rotate(180)]),
    "two frames": saved(PAGE, "GIF", save_all=True, append_images=[PAGE.rotate(180)]),
    **{f"BMP {mode}": saved(PAGE.convert(mode), "BMP") for mode in ("1", "L", "P", "RGB", "RGBA")},
}


@pytest.mark.parametrize("kind", SCANS)
def test_what_scanners_and_paint_save(kind):
    assert is_photo(SCANS[kind])
    assert core.read_image(SCANS[kind]).text == "20573"


def test_a_table_that_starts_like_a_bitmap_is_no_photo():
    assert not is_photo(File("a.csv", b"BMI,age,height\n20,30,170\n"))


def test_a_tiff_whose_decoder_was_not_measured_is_refused():
    plain, thunder = (struct.pack("<HHIH", 259, 3, 1, code) for code in (1, 32809))
    with pytest.raises(core.InputError, match="compression is unusual"):
        core.read_image(File("a.tif", SCANS["TIFF"].content.replace(plain, thunder)))


def test_no_photo_stays_in_libvips_cache():
    decode(saved(PAGE))
    assert pyvips.cache_get_size() == 0


SMALL = Image.new("RGB", (64, 64), "white")
PROGRESSIVE = saved(SMALL, "JPEG", progressive=True)
FULL_COLOUR = saved(SMALL, "JPEG", progressive=True, subsampling=0)
TOO_LARGE = {
    "progressive": (PROGRESSIVE, 10980, 6280),
    "progressive 4:4:4": (FULL_COLOUR, 8000, 5000),
    "progressive CMYK": (saved(SMALL.convert("CMYK"), "JPEG", progressive=True), 6000, 5000),
    "baseline in three scans": (one_scan_for_each_colour(), 8000, 5000),
    "interlaced": (vips_png(SMALL, interlace=True), 9000, 7000),
    "interlaced 16-bit": (vips_png(SMALL, deep=True, interlace=True), 6000, 5000),
    "strip": (vips_png(SMALL.convert("RGBA"), deep=True), 30000, 1000),
    "lossless WebP": (saved(SMALL, "WEBP", lossless=True), 9000, 7000),
    "BMP": (saved(SMALL, "BMP"), 6000, 5000),
    "GIF": (saved(SMALL, "GIF"), 6000, 5000),
    "10-bit HEIC": (heic(SMALL, deep=True), 8064, 6048),
    "HEIC with alpha": (heic(SMALL.convert("RGBA")), 6000, 5000),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_memory_is_refused_from_the_header_alone(kind):
    file, width, height = TOO_LARGE[kind]
    with pytest.raises(core.InputError, match=f"{width} x {height} pixels needs about .* Crop it"):
        core.read_image(claiming(file, width, height), memory_mb=BUDGET_MB)


def test_a_heic_is_judged_by_the_picture_that_it_is_cropped_from():
    cropped = claiming(heic(SMALL.resize((33, 33))), 16000, 16000)
    with pytest.raises(core.InputError, match="33 x 33 pixels needs about"):
        core.read_image(cropped, memory_mb=BUDGET_MB)


@pytest.mark.parametrize(
    ("file", "width", "height"),
    [
        (saved(SMALL, "JPEG"), 16320, 12240),
        (PROGRESSIVE, 6000, 4000),
        (FULL_COLOUR, 6000, 4000),
        (saved(SMALL), 4960, 7016),
        (heic(SMALL.resize((1024, 768)), tile_size=64), 8192, 6144),
    ],
    ids=["200 MP", "progressive", "progressive 4:4:4", "600 dpi", "50 MP HEIC"],
)
def test_what_people_bring_is_within_the_budget(file, width, height):
    header = read_header(claiming(file, width, height).content)
    assert header.width * header.height == width * height
    assert header.memory < BUDGET_MB * 2**20


def test_memory_is_limited_only_on_request():
    with pytest.raises(core.InputError, match="the limit here is 1 MB"):
        core.read_image(saved(PAGE), memory_mb=1)
    assert core.read_image(saved(PAGE)).text == "20573"


@pytest.mark.parametrize("add", ["add_text", "add_itxt"])
def test_text_that_unpacks_to_far_more_than_the_picture(add):
    notes = PngImagePlugin.PngInfo()
    getattr(notes, add)("note", "a" * 6_000_000, zip=True)
    assert core.read_image(saved(PAGE, pnginfo=notes)).text == "20573"
    notes.chunks *= 3
    with pytest.raises(core.InputError, match="without its metadata"):
        core.read_image(saved(PAGE, pnginfo=notes))


def rise_in_bytes(file, folder):
    (folder / file.name).write_bytes(file.content)
    script = """
import sys, core, core.handwriting.photo.page
size = lambda name: 1024 * int(open("/proc/self/status").read().split(name)[1].split()[0])
before = size("VmRSS:")
core.read_image(sys.argv[1])
print(size("VmHWM:") - before)
"""
    return int(in_a_new_process(script, folder / file.name))


@on_linux
@pytest.mark.parametrize(
    "save",
    [
        lambda image: saved(image, "JPEG", progressive=True, subsampling=0),
        lambda image: vips_png(image, interlace=True),
        lambda image: saved(image, "TIFF", compression="jpeg", strip_size=2**30),
        lambda image: saved(image.convert("L"), "GIF"),
        lambda image: saved(image.convert("L").convert("P"), "BMP"),
    ],
    ids=["progressive JPEG", "interlaced PNG", "TIFF in one strip", "GIF", "BMP"],
)
def test_the_prediction_covers_the_real_peak(save, tmp_path):
    file = save(PAGE.resize((7000, 4000), Image.NEAREST))
    assert rise_in_bytes(file, tmp_path) < 1.1 * read_header(file.content).memory


@on_linux
def test_a_page_of_three_thousand_marks_is_within_the_budget(tmp_path):
    pixels = np.full((1000, 1500), 255, np.uint8)
    for mark in range(2900):
        top, left = 10 + mark // 70 * 23, 10 + mark % 70 * 21
        pixels[top : top + (6 if mark % 3 else 9), left : left + 3] = 0
    assert rise_in_bytes(saved(Image.fromarray(pixels)), tmp_path) < BUDGET_MB * 2**20


@pytest.mark.parametrize(
    "file",
    [PROGRESSIVE, saved(SMALL), saved(SMALL, "WEBP"), heic(PAGE, tile_size=128)]
    + [saved(SMALL, format) for format in ("TIFF", "GIF", "BMP")],
    ids=lambda file: file.name,
)
@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
def test_a_damaged_header_gives_a_picture_or_an_input_error(file):
    rng, refused = np.random.default_rng(0), 0
    for _ in range(300):
        content = np.frombuffer(file.content, np.uint8).copy()
        content[rng.integers(min(len(content), 900), size=2)] = rng.choice([0, 1, 127, 255], 2)
        try:
            assert decode(File(file.name, content.tobytes()), BUDGET_MB).shape[2] == 3
        except core.InputError:
            refused += 1
    assert refused

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import core
from core.files.sources import File
from tests.benchmarks import accuracy
from tests.support.paper import page, photographed, saved
from tests.support.pen import write

TEXT, SIZE = "20573\n8469", (560, 380)
STROKES = write("20573", left=40) + write("8469", left=60, middle=270)
PAGES = {
    "plain": {},
    "hairline": {"pen": 1.2, "ink": (60, 60, 150)},
    "marker": {"pen": 13},
    "yellow pen": {"ink": (240, 200, 40)},
    "blue on yellow": {"ink": (30, 50, 160), "paper": (245, 235, 120)},
    "chalk": {"ink": (230, 230, 220), "paper": (30, 70, 50)},
    "ruled": {"ruling": (70, (150, 180, 220), False)},
    "ruled in black": {"ruling": (90, (50, 50, 60), False)},
    "squared": {"ruling": (40, (160, 170, 190), True)},
}


@pytest.mark.parametrize("shadow", [0, 0.6])
@pytest.mark.parametrize("kind", PAGES)
def test_pens_papers_and_light(kind, shadow):
    photo = photographed(page(STROKES, SIZE, **PAGES[kind]), np.random.default_rng(0), shadow)
    assert core.read_image(saved(photo, "JPEG", quality=88)).text == TEXT


@pytest.mark.parametrize(
    ("mode", "format"),
    [("RGB", "WEBP"), ("L", "PNG"), ("P", "PNG"), ("1", "PNG"), ("LA", "PNG"), ("CMYK", "JPEG")],
)
def test_formats_and_colour_modes(mode, format):
    assert (
        core.read_image(saved(page(STROKES, SIZE, paper="white").convert(mode), format)).text
        == TEXT
    )


def test_sixteen_bit_png():
    grey = np.asarray(page(STROKES, SIZE).convert("L"), np.uint16) * 257
    assert core.read_image(saved(Image.fromarray(grey))).text == TEXT


def test_heic_stored_on_its_side():
    assert core.read_image(Path(__file__).with_name("turned.heic")).text == TEXT


@pytest.mark.parametrize("ink", ["white", "black", "grey"])
def test_ink_on_transparency(ink):
    assert core.read_image(saved(page(STROKES, SIZE, ink=ink, paper=0, mode="RGBA"))).text == TEXT


def test_exif_rotation_and_turning_by_hand():
    sideways, exif = page(STROKES, SIZE).rotate(90, expand=True), Image.Exif()
    exif[0x0112] = 6
    assert core.read_image(saved(sideways, "JPEG", exif=exif)).text == TEXT
    assert core.read_image(saved(sideways), turns=1).text == TEXT


@pytest.mark.parametrize("degrees", [-30, 12, 35])
def test_slanted_rows(degrees):
    slanted = page(STROKES, SIZE, paper="white").rotate(
        degrees, Image.BICUBIC, True, fillcolor="white"
    )
    assert core.read_image(saved(slanted)).text == TEXT


def test_a_sheet_on_a_dark_table():
    table = Image.new("RGB", (900, 700), (70, 45, 30))
    table.paste(page(STROKES, SIZE), (150, 170))
    assert core.read_image(saved(photographed(table, np.random.default_rng(0)))).text == TEXT


@pytest.mark.parametrize(
    "extra",
    [
        [(1, 1), (218, 1), (218, 198), (1, 198), (1, 1)],
        [(40, 25), (170, 25), (170, 175), (40, 175), (40, 25)],
        [(35, 165), (175, 166)],
    ],
    ids=["border", "box", "underline"],
)
def test_lines_around_a_digit_are_not_part_of_it(extra):
    assert core.read_image(saved(page([*write("9", left=75), extra], (220, 200)))).text == "9"


@pytest.mark.parametrize("quality", [50, 70, 95])
def test_a_broad_stroke_is_not_a_crowd_of_ruled_lines(quality):
    four = [[(480, 90), (400, 450), (150, 720), (1000, 660)], [(680, 130), (650, 1150)]]
    photo = photographed(page(four, (1200, 1200), pen=38), np.random.default_rng(0), noise=8)
    assert core.read_image(saved(photo, "JPEG", quality=quality)).text == "4"


def test_a_tiny_digit_on_a_whole_screen():
    screen = page(write("1", size=40, left=900, middle=500), (1920, 1080), 2, paper="white")
    assert core.read_image(saved(screen)).text == "1"


def test_digits_that_touch():
    touching = write("30", rng=np.random.default_rng(1), gaps=(0.01, 0.02))
    reading = core.read_image(saved(page(touching, (220, 200), pen=9)))
    assert reading.text == "30"
    assert all(digit.confidence < 0.9 for digit in reading.digits)  # or any wide mark would pass


def test_a_digit_whose_line_is_broken():
    [line] = write("3")
    dashes = [line[start : start + 5] for start in range(0, len(line), 6)]
    assert core.read_image(saved(page(dashes, (120, 200), pen=7))).text == "3"


def test_boxes_lie_on_their_digits():
    [digit] = core.read_image(saved(page(write("0", left=200), SIZE))).digits
    assert np.r_[digit.ink.low, digit.ink.high] == pytest.approx([200, 50, 260, 150], abs=5)


def test_small_clean_drawings(unseen):
    texts = [core.read_image(saved(Image.fromarray(255 - p))).text for p in unseen.pictures[:200]]
    assert np.mean(np.array(texts) == unseen.y[:200].astype(str)) >= 0.98


@pytest.mark.parametrize(
    "blank",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGBA", (300, 300)),
        Image.new("RGB", (3000, 2), "white"),
        photographed(page([], SIZE), np.random.default_rng(0), shadow=0.5, noise=8),
        photographed(page([], SIZE, **PAGES["squared"]), np.random.default_rng(0)),
    ],
)
def test_no_ink(blank):
    with pytest.raises(core.InputError, match="no ink"):
        core.read_image(saved(blank))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_truncated_file(format):
    whole = saved(page(STROKES, SIZE), format).content
    with pytest.raises(core.InputError, match="damaged"):
        core.read_image(File("cut", whole[: len(whole) // 2]))


def test_other_formats_are_never_decoded():
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>'
    with pytest.raises(core.InputError, match="not a PNG"):
        core.read_image(File("a.png", drawing))


def test_size_is_refused_from_the_header_alone():
    png = bytearray(saved(Image.new("L", (8, 8))).content)
    png[16:24] = struct.pack(">II", 20_000, 20_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(core.InputError, match="20000 x 20000 pixels is past the limit"):
        core.read_image(File("huge.png", bytes(png)))


def test_real_photos_meet_their_targets(samples):
    measured = accuracy.photos(samples)
    assert measured["single digits"] >= 0.96
    assert measured["characters on pages"] >= 0.95

"""The Draw page's photo tab."""

import base64
from functools import partial

import numpy as np
import streamlit as st

import core
from core.files.sources import File
from core.plots import pictures

from ..server import sets, visitors
from ..server.belongings import Photo
from ..server.entry import Entry
from ..server.jobs import FILES, Job
from ..widgets import display, problems, share, uploads, waiting

LIMIT_MB = 100
SHOWN_DIGITS = 60
STEP_SIDE = 420


def show(entries: list[Entry[core.Model]]) -> None:
    mine, upload = visitors.mine(), uploads.Upload("photo", LIMIT_MB)
    upload.ask("A photo, scan or drawing of digits: PNG, JPEG, WebP or HEIC", several=False)
    if not share.is_secure():
        st.caption("Browsers allow no live camera over plain HTTP. On a phone, Upload offers one.")
    elif st.toggle("Use the camera") and (
        shot := st.camera_input("Camera", key=f"{upload.key}_camera")
    ):
        upload.files = [shot]
    if photo := upload.read(_read):
        mine.photo = photo
        upload.empty()
    if not mine.photo:
        _tips()
        return
    left, right = st.columns([3, 2], gap="medium")
    with right:
        if st.button("Rotate", icon=":material/rotate_right:"):
            with problems.shown():
                turn = partial(_read, mine.photo.copy, turns=1)
                mine.photo = waiting.result(Job[Photo](FILES, lambda _: turn()), "Reading")
        photo = mine.photo
        st.code(photo.text, language=None, wrap_lines=True)
        if photo.doubtful:
            st.warning(f"Not sure of {photo.doubtful}, marked in orange with a question mark.")
        for entry in entries:
            st.caption(f"{entry.name}: {''.join(map(str, entry.model.predict(photo.X)))}")
    left.image(
        photo.boxed, width="stretch", alt=f"Your picture, with a box on each digit: {photo.text}"
    )
    st.subheader("How it was prepared", anchor=False)
    for column, (step, uri) in zip(st.columns(3), photo.steps.items(), strict=False):
        column.image(uri, step, width="stretch", alt=step)
    st.caption("4. Each digit is cropped, scaled, thickened and centred, as MNIST's were.")
    values = "".join(photo.text.split())[:SHOWN_DIGITS]
    display.tiles(pictures.digit_pictures(photo.X), values, "The prepared digit", size=56)


def _tips() -> None:
    """They also have the browser fetch its picture and code elements ahead of the answer."""
    st.caption("Any pen and paper will do. Keep the digits apart, like these.")
    display.digit_grid(sets.digits("course").X[::500], "The digits 0 to 9, well apart", width=320)
    st.caption("On your own machine, one command reads many photos:")
    st.code("digit-lab read a.jpg b.jpg", language=None, width=320)


def _read(file: File, turns: int = 0) -> Photo:
    from core.handwriting.photo.annotation import annotate

    reading = core.read_image(file, turns)
    photo, contrast, ink = (
        pictures.resized(step, STEP_SIDE)
        for step in (reading.photo, reading.contrast, reading.ink.astype(np.float32))
    )
    steps = {
        "1. Turned upright and shrunk": photo,
        "2. Paper, shadows and ruling taken away": pictures.shade(contrast, pictures.INK),
        "3. Ink traced, to be grouped into digits": pictures.shade(ink, pictures.INK),
    }
    copy = base64.b64decode(display.data_uri(reading.photo, "jpeg").partition(",")[2])
    return Photo(
        File(file.name, copy),
        reading.text,
        sum(digit.doubt for digit in reading.digits),
        display.data_uri(annotate(reading), "jpeg"),
        {step: display.data_uri(rgb, "jpeg") for step, rgb in steps.items()},
        reading.X[:SHOWN_DIGITS],
    )

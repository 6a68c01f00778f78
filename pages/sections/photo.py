"""The Draw page's photo tab."""

import base64

import streamlit as st

import core
from core.plots import pictures

from ..server import admission, photos, sets, visitors
from ..server.belongings import Photo
from ..server.entry import Entry
from ..server.jobs import Job
from ..widgets import display, problems, share, uploads, waiting


def show(entries: list[Entry[core.Model]]) -> None:
    mine = visitors.mine()
    uploads.ask("photo", "A photo, scan or drawing of digits: JPEG, PNG, HEIC, WebP, TIFF, BMP or GIF")
    if not share.is_secure():
        st.caption("Browsers allow no live camera over plain HTTP. On a phone, Upload offers one.")
    elif st.toggle("Use the camera"):
        uploads.camera()
    uploads.report("photo")
    if not mine.photo:
        _tips()
        return
    left, right = st.columns([3, 2], gap="medium")
    with right:
        if st.button("Rotate", icon=":material/rotate_right:"):
            with problems.shown():
                copy = mine.photo.copy
                turning = Job[Photo](admission.SMALL_FILES, lambda _: photos.read(copy, turns=1))
                mine.photo = waiting.result(turning, "Reading")
        photo = mine.photo
        st.code(photo.text, language=None, wrap_lines=True)
        if photo.doubtful:
            st.warning(f"Not sure of {photo.doubtful}, marked in orange with a question mark.")
        for entry in entries:
            st.caption(f"{entry.name}: {''.join(map(str, entry.model.predict(photo.X)))}")
    left.image(
        _uri(photo.boxed),
        width="stretch",
        alt=f"Your picture, with a box on each digit: {photo.text}",
    )
    st.subheader("How it was prepared", anchor=False)
    for column, (step, jpeg) in zip(st.columns(3), photo.steps.items(), strict=False):
        column.image(_uri(jpeg), step, width="stretch", alt=step)
    st.caption("4. Each digit is cropped, scaled, thickened and centred, as MNIST's were.")
    values = "".join(photo.text.split())[: len(photo.X)]
    display.tiles(pictures.digit_pictures(photo.X), values, "The prepared digit", size=56)


def _tips() -> None:
    """They also have the browser fetch its picture and code elements ahead of the answer."""
    st.caption("Any pen and paper will do. Keep the digits apart, like these.")
    display.digit_grid(sets.digits("course").X[::500], "The digits 0 to 9, well apart", width=320)
    st.caption("On your own machine, one command reads many photos:")
    st.code("digit-lab read a.jpg b.jpg", language=None, width=320)


def _uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"

"""The Draw page's photo tab."""

import base64
from dataclasses import replace
from typing import Any

import streamlit as st

import core
from core.plots import pictures, sheets, svg

from ..server import admission, photos, sets, visitors
from ..server.entry import Entry
from ..server.jobs import Job
from ..server.photos import Photo
from ..widgets import answers, assets, figure, problems, share, uploads, waiting

SHOWN_DIGITS = 60


def show(entries: list[Entry[core.Model]]) -> None:
    mine, result = visitors.mine(), st.container()
    uploads.ask(
        "photo", "A photo, scan or drawing of digits: JPEG, PNG, HEIC, WebP, TIFF, BMP or GIF"
    )
    if not share.is_secure():
        st.caption("Browsers allow no live camera over plain HTTP. On a phone, Upload offers one.")
    elif st.toggle("Use the camera"):
        uploads.camera()
    uploads.report("photo")
    if not mine.photo:
        _tips()
        return
    left, right = result.columns([3, 2], gap="medium")
    with right:
        _take_presses(assets.script("rotate", state="pressed"))
        photo = _as_asked(mine.photo)
        if photo.way_up:
            st.info(photo.way_up, icon=":material/screen_rotation:")
        st.code(photo.text, language=None, wrap_lines=True)
        if photo.doubtful:
            st.warning(
                f"Not sure of {photo.doubtful}, marked in orange. A question mark follows a best "
                "guess, and [?] is ink that does not look like a digit."
            )
        for entry in entries:
            with st.container(gap=None):
                st.caption(entry.name)
                st.text(answers.written(entry, photo.X, photo.layout, photo.text))
    left.container(key="boxed").image(
        _uri(photo.boxed),
        width="stretch",
        alt=f"Your picture, with a box on each digit: {photo.text}",
    )
    st.subheader("How it was prepared", anchor=False)
    for column, (step, jpeg) in zip(st.columns(3), photo.steps.items(), strict=False):
        column.image(_uri(jpeg), step, width="stretch", alt=step)
    st.caption("4. Each digit is cropped, scaled, thickened and centred, as MNIST's were.")
    shown = photo.X[:SHOWN_DIGITS], photo.labels[:SHOWN_DIGITS]
    figure.show(sheets.captioned(*shown, "The prepared digit"), "prepared")
    if len(photo.X) > SHOWN_DIGITS:
        st.caption(f"These are the first {SHOWN_DIGITS} of {len(photo.X):,}.")


def _take_presses(pressed: dict[str, Any] | None) -> None:
    """The browser gives the sum of all its presses, of which only the rest is new."""
    mine = visitors.mine()
    if pressed and (photo := mine.photo):
        pair, counted = mine.rotations
        quarters = int(pressed["quarters"]) - (counted if pair == pressed["pair"] else 0)
        mine.rotations = pressed["pair"], int(pressed["quarters"])
        if quarters:
            mine.photo = replace(photo, asked_turns=(photo.asked_turns + quarters) % 4)


def _as_asked(photo: Photo) -> Photo:
    if photo.turns == photo.asked_turns:
        return photo
    mine = visitors.mine()
    with problems.shown():
        turning = Job[Photo](admission.SMALL_FILES, lambda _: photos.turned(photo))
        turned = waiting.result(turning, "Reading")
        if mine.photo is photo:  # or it was turned again, or replaced, in the meantime
            mine.photo = turned
        return turned
    return photo


def _tips() -> None:
    """They also have the browser fetch its picture and code elements ahead of the answer."""
    st.caption("Any pen and paper will do. Keep the digits apart, like these.")
    digits = pictures.grid(pictures.digit_pictures(sets.digits("course").X[::500]), 10)
    st.image(svg.data_uri(digits), width=480, alt="The digits 0 to 9, well apart")
    st.caption("On your own machine, one command reads many photos:")
    st.code("digit-lab read a.jpg b.jpg", language=None, width=320)


def _uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"

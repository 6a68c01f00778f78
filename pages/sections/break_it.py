"""The Draw page's "Break it" tab."""

from typing import TYPE_CHECKING

import streamlit as st

import core
from core.experiments import exploring
from core.experiments.distortions import Distortion, placement_on_canvas
from core.plots import pictures

from ..server import sets
from ..server.entry import Entry
from ..widgets import answers, controls, display, pad
from ..widgets.links import linked

if TYPE_CHECKING:
    from core.handwriting.reading import Digit

SAMPLE = 200


def show(entries: list[Entry[core.Model]], one_vs_all: core.Network, drawn: "Digit | None") -> None:
    settings, results = st.columns([2, 5], gap="medium")
    with settings:
        distortion = _distortion()
    sample = sets.digits("test")[:SAMPLE]
    with results:
        if drawn:
            placement = placement_on_canvas(drawn.ink, pad.WIDTH, pad.HEIGHT)
            x = distortion.apply(drawn.picture[None], placement)[0]
            # Only its writer knows what it is: a model's guess cannot mark the models.
            key = f"drawn_{hash(drawn.picture.tobytes())}"
            truth = st.pills(
                "What did you draw? Say, and the answers get marked.", range(10), key=key
            )
        else:
            st.caption("The canvas is empty, so this is a test digit.")
            example = sample[exploring.shuffled(sample, controls.shuffle(), 1)]
            x, truth = distortion.apply(example.shades)[0], int(example.labels[0])
        answer = int(one_vs_all.predict(x)[0])
        shown = [
            pictures.digit_pictures(x[None])[0],
            pictures.signed_pictures(one_vs_all.votes(x, answer)[None])[0],
        ]
        captions = [
            "What the models get",
            f"One-vs-all's votes on {answer}: blue for, orange against",
        ]
        display.tiles(shown, captions, "Picture:", size=140)
        held = distortion.accuracies([entry.model for entry in entries], sample)
        notes = [f"Reads {share:.0%} of {SAMPLE} test digits treated this way." for share in held]
        answers.to_digit(entries, x, truth, notes)


def _distortion() -> Distortion:
    with st.container(horizontal=True):
        centred = st.toggle("Centring", True, **linked("centring"))
        invert = st.toggle("Invert", **linked("invert"))
        transpose = st.toggle("Transpose", **linked("transpose"))
    return Distortion(
        centred=centred,
        invert=invert,
        transpose=transpose,
        right=st.slider("Shift right, in pixels", -6, 6, 0, **linked("right")),
        down=st.slider("Shift down", -6, 6, 0, **linked("down")),
        degrees=st.slider("Rotate, in degrees", -90, 90, 0, 5, **linked("rotate")),
        thicken=st.slider("Thicken", 0, 5, 0, **linked("thicken")),
        noise=st.slider("Noise, in percent", 0, 60, 0, 5, **linked("noise")) / 100,
    )

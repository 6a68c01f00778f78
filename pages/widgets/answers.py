"""The models' answers to a digit."""

from collections.abc import Sequence

import streamlit as st

import core
from core.arrays import Matrix, Vector
from core.handwriting.reading import Reading
from core.plots import comparing

from ..server.entry import Entry

LIKELY = 0.5  # a model whose best score is lower thinks its own answer more likely wrong


def headline(reading: Reading | None) -> None:
    """The convolutional network's reading."""
    if not reading:
        title, remark = "Nothing yet", "The canvas is empty."
    elif reading.doubt:
        title, remark = "Not sure", _best_guess(reading)
    else:
        title, remark = f"It reads {_in_a_line(reading.text)}", "So says the convolutional network."
    st.subheader(title, anchor=False)
    st.caption(remark)


def to_reading(entries: Sequence[Entry[core.Model]], reading: Reading | None) -> None:
    """Each model's reading of the whole number."""
    for entry in entries:
        text = None
        if reading and any(digit.is_digit for digit in reading.digits):
            text = _in_a_line(written(entry, reading.X, reading.layout, reading.text))
        elif reading:
            text = "no digit"
        st.metric(entry.name, text, width="content")


def written(entry: Entry[core.Model], X: Matrix, layout: str, text: str) -> str:
    """One model's answers, with its own doubt. `text` is the convolutional network's."""
    if entry.key == "convolutional":
        return text
    scores = entry.model.probabilities(X)
    return layout.format(*(f"{p.argmax()}?" if p.max() < LIKELY else p.argmax() for p in scores))


def _best_guess(reading: Reading) -> str:
    if not any(digit.is_digit for digit in reading.digits):
        return "This does not look like a digit."
    return f"The best guess is {_in_a_line(reading.text)}"


def _in_a_line(text: str) -> str:
    return " / ".join(text.splitlines())


def to_digit(
    entries: Sequence[Entry[core.Model]], x: Vector, truth: int | None, notes: Sequence[str] = ()
) -> list[str]:
    """A panel for each model's answer to one digit, saying who is right."""
    return [
        comparing.answer(
            entry.name, entry.model.probabilities(x)[0], entry.model.predict(x)[0], truth, note
        )
        for entry, note in zip(entries, notes or [""] * len(entries), strict=True)
    ]

"""The models' answers to a digit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

import core
from core.arrays import Matrix, Vector

from ..server.entry import Entry
from . import display

if TYPE_CHECKING:
    from core.handwriting.reading import Reading

MAX_CHOICES = 12
LIKELY = 0.5  # a model whose best score is lower thinks its own answer more likely wrong


def overview(reading: "Reading") -> int:
    """The reading beside the 20x20 pictures. Returns which digit's scores to show."""
    text = " / ".join(reading.text.splitlines())
    index = last = len(reading.digits) - 1
    with st.container(horizontal=True, vertical_alignment="center"):
        picture = st.container(width=96)
        with st.container(gap=None, width=180):
            st.subheader("Not sure" if reading.doubt else f"It reads {text}", anchor=False)
            st.caption(
                _best_guess(reading) if reading.doubt else "Each model gets this 20 × 20 picture."
            )
        if last:
            places = range(last + 1)[-MAX_CHOICES:]
            index = st.pills(
                "Scores for digit number",
                places,
                default=last,
                required=True,
                format_func=lambda place: str(place + 1),
                key=f"place_{last}",
            )
    with picture:
        display.digit(reading.digits[index].x, "The 20 by 20 picture that the models get", 96)
    return index


def to_reading(entries: Sequence[Entry[core.Model]], reading: "Reading", index: int) -> None:
    """Each model's reading of the whole number, and its ten scores for one digit."""
    X, digit = reading.X, reading.digits[index]
    for entry, card in zip(entries, display.cards(len(entries), 150), strict=True):
        with card:
            text = " / ".join(written(entry, X, reading.layout, reading.text).splitlines())
            if len(X) == 1 and not digit.is_digit:
                text = "no digit"
            st.metric(entry.name, text)
            display.score_bars(entry.model.probabilities(X[index])[0])
            if not digit.is_digit:
                st.caption("These bars must pick a digit, even for ink that is none.")


def written(entry: Entry[core.Model], X: Matrix, layout: str, text: str) -> str:
    """One model's answers, with its own doubt. `text` is the convolutional network's."""
    if entry.key == "convolutional":
        return text
    scores = entry.model.probabilities(X)
    return layout.format(*(f"{p.argmax()}?" if p.max() < LIKELY else p.argmax() for p in scores))


def _best_guess(reading: "Reading") -> str:
    if not any(digit.is_digit for digit in reading.digits):
        return "This does not look like a digit."
    return f"The best guess is {' / '.join(reading.text.splitlines())}"


def to_digit(
    entries: Sequence[Entry[core.Model]], x: Vector, truth: int | None, notes: Sequence[str] = ()
) -> None:
    """The same for one known digit, saying who is right."""
    for index, (entry, card) in enumerate(
        zip(entries, display.cards(len(entries), 150), strict=True)
    ):
        with card:
            answer = entry.model.predict(x)[0]
            st.metric(
                entry.name, f"{answer} {'' if truth is None else '✓' if answer == truth else '✗'}"
            )
            display.score_bars(entry.model.probabilities(x)[0])
            if notes:
                st.caption(notes[index])

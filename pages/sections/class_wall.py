"""The class's handwriting on the teacher's screen, and what the models make of it."""

import streamlit as st

import core
from core.experiments import class_digits
from core.plots import wall

from ..server import sets
from ..server.jobs import SLOW, Job
from ..server.room import Drawing
from ..server.seat import Seat
from ..widgets import figure, models, problems, waiting


def show(seat: Seat) -> None:
    room, drawings = seat.room, seat.room.drawings
    controls = st.container(horizontal=True, vertical_alignment="center")
    controls.button(
        "Stop asking" if room.is_collecting else "Ask for digits",
        type="secondary" if room.is_collecting else "primary",
        icon=":material/draw:",
        on_click=room.collect,
        args=[seat.who, not room.is_collecting],
    )
    if not drawings:
        st.info(
            "Waiting for the first digit."
            if room.is_collecting
            else "Each phone will be told which digit to write. They appear here as they are sent."
        )
        return

    written, entries = digits_of(drawings), {entry.name: entry for entry in models.every()}
    scores = {name: core.evaluate(entry.model, written) for name, entry in entries.items()}
    with controls:
        st.markdown("Mark the misreadings of", width="content")
        marked = st.segmented_control(
            "Model",
            list(entries),
            default=next(iter(entries)),
            required=True,
            label_visibility="collapsed",
        )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        picked = next(
            (each for each in drawings if str(each.number) == st.session_state.get("drawing")), None
        )
        place = drawings.index(picked) if picked else None
        markup = wall.wall(
            written, scores[marked].predicted, [each.number for each in drawings], place
        )
        _removal(seat, picked, drawings)
        figure.show(markup, "wall", lambda number: st.session_state.update(drawing=number))
    with right:
        pairs = {name: (scores[name], entry.score("test")) for name, entry in entries.items()}
        figure.show(wall.accuracies(pairs, ("this class", "MNIST")), "class_accuracies")
        _retraining(seat, drawings)


def digits_of(drawings: tuple[Drawing, ...]) -> core.Digits:
    return class_digits.as_digits(
        [each.picture for each in drawings], [each.digit for each in drawings]
    )


def _removal(seat: Seat, picked: Drawing | None, drawings: tuple[Drawing, ...]) -> None:
    if not picked:
        senders = len({each.sender for each in drawings})
        st.caption(f"Digits: {len(drawings)}. Senders: {senders}. Tap one to remove it.")
        return
    with st.container(horizontal=True):
        st.button(
            "Remove this drawing", on_click=seat.room.remove_drawing, args=[seat.who, picked.number]
        )
        st.button(
            "Remove all of this sender's",
            help="They can send no more.",
            on_click=seat.room.remove_sender,
            args=[seat.who, picked.sender],
        )


def _retraining(seat: Seat, drawings: tuple[Drawing, ...]) -> None:
    if st.button("Retrain with these digits", icon=":material/model_training:"):
        seat.retraining = drawings, Job(SLOW, lambda _: _retrain(drawings), is_wanted=lambda: True)
    if not seat.retraining:
        return
    used, job = seat.retraining
    if not set(used) <= set(drawings):  # a removed drawing takes the result with it
        seat.retraining = None
        return
    with problems.shown():
        found = waiting.result(job, "Retraining")
        figure.show(
            wall.accuracies(
                {"A new network": (found.after, found.before)}, ("with them", "without")
            ),
            "retrained",
        )
        st.caption(
            f"On {len(used)} digits, in {found.folds} rounds. Each round adds some students' "
            "digits to the course's 5,000, and tests only on the other students."
        )


def _retrain(drawings: tuple[Drawing, ...]) -> class_digits.Retrained:
    writers = [each.sender for each in drawings]
    return class_digits.retrain(sets.digits("course"), digits_of(drawings), writers)

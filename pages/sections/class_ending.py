"""What a teacher takes away from a class: its files, its private key, and ending it."""

import csv
import io
from functools import partial

import streamlit as st

from core.files import export

from ..chapters.contents import CHAPTERS
from ..server import rooms
from ..server.room import Room
from ..server.seat import Seat
from .class_wall import digits_of


def show(seat: Seat) -> None:
    room = seat.room
    st.subheader("Take it with you", anchor=False)
    with st.container(horizontal=True):
        st.download_button(
            f"The {len(room.drawings)} digits",
            lambda: export.pictures_file(digits_of(room.drawings)),
            "class_digits.csv",
            icon=":material/download:",
            on_click="ignore",
            disabled=not room.drawings,
        )
        st.download_button(
            "The votes",
            partial(votes_file, room),
            "class_votes.csv",
            icon=":material/download:",
            on_click="ignore",
        )
    st.caption("Data reads the digits back. The votes are counts, with nothing of who cast them.")
    st.subheader("End the class", anchor=False)
    st.markdown("This erases its digits and votes for good, so download them first.")
    st.button("End and erase", type="primary", on_click=rooms.ROOMS.end, args=[room, seat.who])


def private_key(room: Room) -> None:
    """It is not sent to the browser until it is asked for."""
    popover = st.popover("Private key", icon=":material/key:", key="private_key", on_change="rerun")
    if not popover.open:
        return
    popover.markdown(
        "If you close this tab, the key gets the class back, on this page. Anyone who sees it "
        "can take the class over, so turn the projector off first."
    )
    if popover.toggle("Show the key"):
        popover.code(room.private_key, language=None)


def votes_file(room: Room) -> str:
    stream = io.StringIO()
    table = csv.writer(stream)
    table.writerow(["chapter", "step", "question", "choice", "votes"])
    for chapter, contents in enumerate(CHAPTERS, 1):
        for number, step in enumerate(contents.steps):
            if (question := step.question) and (tally := room.tally(question.text)):
                for choice in question.choices:
                    table.writerow([chapter, number, question.text, choice, tally[choice]])
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + stream.getvalue()  # tells Excel that it is UTF-8

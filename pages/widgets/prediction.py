"""A question to answer before its experiment runs. In a class, the teacher says when."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from ..server import visitors
from ..server.seat import Seat
from . import in_class

Verdict = tuple[int, str]  # the right choice, and why


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]


def is_revealed(question: Question) -> bool:
    if seat := in_class.seat():
        return question.text in seat.room.revealed
    return bool(visitors.mine().guesses.get(question.text))


def card(question: Question, verdict: Verdict | None) -> None:
    """There is a verdict once the experiment has run."""
    seat = in_class.seat()
    with st.container(key="prediction", border=True, gap="xsmall"):
        if verdict:
            _outcome(question, verdict, seat)
            return
        st.markdown(f":primary[**Predict.**] {question.text}")
        is_teacher, chosen = bool(seat and seat.is_teacher), _choice_made(question, seat)
        with st.container(horizontal=True):
            for choice in question.choices:
                kind: Literal["primary", "secondary"] = (
                    "primary" if choice == chosen else "secondary"
                )
                st.button(
                    choice,
                    width="stretch",
                    type=kind,
                    disabled=is_teacher,
                    on_click=_choose,
                    args=[question, choice],
                )
        if seat and is_teacher:
            _count(question, seat)
        elif chosen:
            st.caption("Your vote is in. You can change it until the teacher reveals the answer.")


def _count(question: Question, seat: Seat) -> None:
    room = seat.room
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{room.tally(question.text).total()} of {len(room.students)}** have voted")
        st.button("Reveal", type="primary", on_click=room.reveal, args=[seat.who, question.text])


def _outcome(question: Question, verdict: Verdict, seat: Seat | None) -> None:
    right, why = question.choices[verdict[0]], verdict[1]
    with st.container(horizontal=True, wrap=False):
        st.caption(question.text)
        if not seat or seat.is_teacher:
            st.button("Ask again", type="tertiary", on_click=_ask_again, args=[question])
    if seat:
        st.html(_bars(question, seat.room.tally(question.text), right))
    if chosen := _choice_made(question, seat):
        praise = ":green[**Yes:" if chosen == right else ":orange[**Not quite:"
        why = f"{praise} {right[0].lower()}{right[1:]}.**] {why}"
    st.markdown(why)


def _bars(question: Question, tally: Counter[str], right: str) -> str:
    bars = []
    for choice in question.choices:
        kind, tick = ("right", "✓ ") if choice == right else ("", "")
        share = f"--share:calc(100% * {tally[choice]} / {tally.total() or 1})"
        words = f"<span>{tick}{choice}</span><b>{tally[choice]}</b>"
        bars.append(f'<div class="{kind}" style="{share}">{words}</div>')
    return f'<div class="votes">{"".join(bars)}</div>'


def _choice_made(question: Question, seat: Seat | None) -> str | None:
    if seat:
        return seat.room.vote_of(seat.who, question.text)
    return visitors.mine().guesses.get(question.text)


def _choose(question: Question, choice: str) -> None:
    if seat := in_class.seat():
        seat.room.vote(seat.who, question.text, choice)
    else:
        visitors.mine().guesses[question.text] = choice


def _ask_again(question: Question) -> None:
    if seat := in_class.seat():
        seat.room.ask_again(seat.who, question.text)
    else:
        visitors.mine().guesses.pop(question.text, None)

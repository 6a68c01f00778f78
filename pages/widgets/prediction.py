"""A question to answer before its experiment runs."""

from dataclasses import dataclass

import streamlit as st

from ..server import visitors


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]


def is_revealed(question: Question) -> bool:
    return bool(visitors.mine().guesses.get(question.text))


def card(question: Question, verdict: tuple[int, str] | None) -> None:
    """`verdict` is the right choice and why, once the experiment has run."""
    guesses = visitors.mine().guesses
    with st.container(key="prediction", border=True, gap="xsmall"):
        if verdict is None:
            st.markdown(f":primary[**Predict.**] {question.text}")
            with st.container(horizontal=True):
                for choice in question.choices:
                    st.button(choice, width="stretch", on_click=_guess, args=[question, choice])
            return
        right, why = question.choices[verdict[0]], verdict[1]
        with st.container(horizontal=True, wrap=False):
            st.caption(question.text)
            st.button("Ask again", type="tertiary", on_click=_guess, args=[question, None])
        praise = ":green[**Yes:" if guesses.get(question.text) == right else ":orange[**Not quite:"
        st.markdown(f"{praise} {right[0].lower()}{right[1:]}.**] {why}")


def _guess(question: Question, choice: str | None) -> None:
    visitors.mine().guesses[question.text] = choice or ""

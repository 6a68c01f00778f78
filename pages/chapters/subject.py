"""The digit that goes through every step: the visitor's own, or a test digit until they draw."""

from dataclasses import dataclass

import streamlit as st

from core.arrays import Vector
from core.experiments import exploring
from core.plots.scoring import a_digit

from ..server import sets, visitors
from ..widgets import controls
from ..widgets.links import Link, linked

STAND_IN = 3
CLEAR_SEED = 2  # both pretrained networks read its example of every digit rightly


@dataclass(frozen=True, eq=False)
class Subject:
    x: Vector
    digit: int  # for a drawing, the convolutional network's reading
    is_own: bool
    link: Link  # what has /network show it
    doubt: bool = False  # that it is a digit at all

    @property
    def name(self) -> str:
        return "Your digit" if self.is_own else "A test digit"

    def verdict(self, answer: int) -> str:
        """A model's answer, with a word if there is reason to think it wrong."""
        if self.doubt:
            return f"it reads {answer}; the convolutional network is unsure"
        if answer == self.digit:
            return f"it reads {answer}"
        if self.is_own:
            return f"it reads {answer}; the convolutional network, {self.digit}"
        return f"it reads {answer}, but this is {a_digit(self.digit)}"


def current() -> Subject:
    if drawn := visitors.mine().drawn:
        return Subject(drawn.x, drawn.value, True, {"input": "my drawing"}, drawn.doubt)
    return _test_digit(STAND_IN, CLEAR_SEED)


def chosen() -> Subject:
    """The same, with buttons that swap it for a test digit."""
    st.markdown("Try a", width="content")
    only = st.segmented_control(
        "Try a test digit",
        range(10),
        on_change=_forget_the_pick,
        label_visibility="collapsed",
        **linked("follow"),
    )
    pick = controls.whole_number(st.query_params.get("pick"))
    st.button("Another", on_click=lambda: st.query_params.update(pick=str((pick or 0) + 1)))
    if pick is None and only is None:
        return current()
    if visitors.mine().drawn:
        st.button("Yours", on_click=_back_to_the_drawing)
    return _test_digit(only, CLEAR_SEED if pick is None else pick)


def chosen_to_learn_from() -> Subject:
    """An error needs a right answer, which a doubtful drawing does not have."""
    digit = chosen()
    if not digit.doubt:
        return digit
    st.container(key="stand_in").caption(
        "Your drawing may not be a digit, so a test digit stands in."
    )
    return _test_digit(STAND_IN, CLEAR_SEED)


def _forget_the_pick() -> None:
    st.query_params.pop("pick", None)


def _back_to_the_drawing() -> None:
    _forget_the_pick()
    st.session_state["follow"] = None


def _test_digit(only: int | None, seed: int) -> Subject:
    test = sets.digits("test")
    [index] = exploring.shuffled(test, seed, 1, only)
    digit = int(test.labels[index])
    link = {"input": "test digit", "follow": str(digit), "seed": str(seed)}
    return Subject(test.X[index], digit, False, link)

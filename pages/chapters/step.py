"""What a step of the lesson is, and how it is laid out on one screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from ..server.jobs import Job
from ..widgets import display, links, prediction
from ..widgets.prediction import Question


class Screen:
    """A step draws its picture where it stands, and puts its controls in `controls`."""

    def __init__(self, step: "Step") -> None:
        self.question = step.question
        self.picture = st.container(key="picture")
        self.revealed = bool(self.question and prediction.is_revealed(self.question))
        self.verdict: tuple[int, str] | None = None
        self.page: tuple[str, links.Link] | None = None
        if self.question:
            self.left, self.right = st.container(key="under").columns(2, gap="medium")
            self.controls = self.left.container(horizontal=True, vertical_alignment="center")

    def explain(self, right: int, why: str) -> None:
        """Which choice the experiment bore out."""
        self.verdict = right, why

    def leads_to(self, page: str, state: links.Link) -> None:
        self.page = page, state


@dataclass(frozen=True)
class Step:
    name: str
    headline: str
    idea: str
    draw: Callable[[Screen], None]
    question: Question | None = None
    equation: str = ""
    code: tuple[Callable[..., Any], ...] = ()
    experiments: tuple[Callable[[], Job[Any]], ...] = ()  # run ahead of the first visitor

    def show(self) -> None:
        screen = Screen(self)
        with screen.picture:
            self.draw(screen)
        if not self.question:
            return
        with screen.right:
            prediction.card(self.question, screen.verdict)
        with screen.left:
            if self.equation:
                st.html(f'<p class="equation">{self.equation}</p>')
            with st.container(horizontal=True, vertical_alignment="center"):
                folded = st.popover("The code", type="tertiary", icon=":material/code:")
                with folded.container(key="step_code"):
                    display.code(*self.code)
                if screen.page:
                    links.link_to(screen.page[0], "Open the full page", screen.page[1])


@dataclass(frozen=True)
class Chapter:
    title: str
    steps: tuple[Step, ...]  # an opening, the numbered steps, and an ending

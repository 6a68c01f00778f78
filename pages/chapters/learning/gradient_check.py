"""Step 3: the gradient check catches a planted bug."""

import streamlit as st

from core import backprop
from core.experiments import planted_bugs
from core.plots import agreement, panels

from ...server import experiments
from ...widgets import figure, waiting
from ...widgets.links import linked
from ...widgets.prediction import Question
from ..step import Screen, Step

ASKED = "no slope"
LAYERS = ("The first layer", "The second layer")


def draw(screen: Screen) -> None:
    bug = None
    if screen.revealed:
        with screen.controls:
            st.markdown("Plant", width="content")
            bug = st.pills(
                "Plant a bug",
                list(planted_bugs.BUGS),
                default=ASKED,
                label_visibility="collapsed",
                **linked("bug"),
            )
    checks = _checks(bug)
    scatters = [agreement.scatter(check, name) for name, check in zip(LAYERS, checks, strict=True)]
    figure.show(panels.row(agreement.nudge(), *scatters), "step")
    if bug:
        mistake = planted_bugs.mistake(bug)
        st.caption(
            f"Planted: {mistake.name[0].lower()}{mistake.name[1:]}.", text_alignment="center"
        )
    screen.leads_to("check", {})
    if screen.revealed:
        first, second = (not agreement.passes(check) for check in _checks(ASKED))
        screen.explain(
            2 if first and second else int(second),
            "The second layer's gradient is done before the error goes further back. So the layer "
            "that fails says which line to read. Plant another.",
        )


def _checks(bug: str | None) -> list[backprop.GradientCheck]:
    return waiting.result(experiments.run(planted_bugs.by_layer, bug), "Checking")


STEP = Step(
    "The gradient check",
    "A wrong gradient gives no error message",
    "So check it: nudge each weight of a tiny network, measure the slope, and compare.",
    draw,
    Question(
        "Forget the sigmoid's slope on the way back. Which layer fails the check?",
        ("The first", "The second", "Both"),
    ),
    "∂J/∂θ ≈ (J(θ + ε) − J(θ − ε)) / 2ε",
    (backprop.measured_slopes,),
)

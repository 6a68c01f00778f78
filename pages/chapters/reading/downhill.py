"""Step 3: gradient descent, with two weights and then with all of them."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core import logistic
from core.experiments import downhill
from core.plots import panels, valley

from ...server import cache, experiments, films, sets
from ...server.jobs import Job
from ...server.painting import Frame, Touch
from ...widgets import controls, live, player, waiting
from ...widgets.links import linked
from ...widgets.prediction import Question
from .. import subject
from ..step import Screen, Step

GENTLE, WILD = 1.0, 30.0
STEP_MILLISECONDS = 140
VIEWS = ("2 features", "400 pixels")


def surveying() -> Job[tuple[downhill.TwoFeatures, str]]:
    return experiments.run(_survey)


def _survey() -> tuple[downhill.TwoFeatures, str]:
    problem = downhill.two_features(sets.digits("course"))
    return problem, valley.still(problem)


def draw(screen: Screen) -> None:
    digit, (problem, still) = subject.current(), waiting.result(surveying(), "Mapping the cost")
    with screen.controls:
        view = st.segmented_control(
            "See it with", VIEWS, default=VIEWS[0], required=True, **linked("with")
        )
        rate = controls.learning_rate()
    if view == VIEWS[0]:
        live.show(partial(_frames, problem, digit, rate, screen.revealed), "downhill", still)
    else:
        film = waiting.result(films.descent(cache.DEFAULT_LAMBDA, rate), "Descending")
        player.show_film(film, "descent", digit.x, digit.name)
    screen.leads_to("one_vs_all", {"solver": "descent", "rate": f"{rate:g}"})
    if screen.revealed:
        gentle, wild = (problem.roll(downhill.START, each)[1][-1] for each in (GENTLE, WILD))
        screen.explain(
            int(wild > gentle),
            f"With 2 features and the usual start, α = {GENTLE:g} ends at J = {gentle:.2f} "
            f"and α = {WILD:g} at {wild:.2f}. Steps that long jump across the valley.",
        )


def _frames(
    problem: downhill.TwoFeatures, digit: subject.Subject, rate: float, revealed: bool, touch: Touch
) -> Sequence[Frame]:
    """The ball stays in the hand while it is dragged, and rolls when it is let go."""
    start = valley.dragged_to(*touch.drag) if touch.drag else downhill.START
    thetas, costs = problem.roll(start, rate)
    wild_thetas, wild_costs = problem.roll(start, WILD) if revealed else (None, None)
    shown = 1 if touch.pen_down else len(thetas)
    return [
        Frame(
            panels.row(
                valley.boundary(problem, thetas[step - 1], digit.x, digit.name),
                valley.ball(thetas[:step], wild_thetas),
                valley.over_time(costs[:step], wild_costs, f"α = {WILD:g}"),
            ),
            hold=STEP_MILLISECONDS if step < shown else 0,
        )
        for step in range(shown if touch.at_rest else 1, shown + 1)
    ]


STEP = Step(
    "The gradient",
    "Learning is rolling downhill",
    "Each step goes down the cost's slope. See it with two weights for 3s and 8s, then with 4,010.",
    draw,
    Question(
        "Make the steps 30 times as long, with α = 30. Where does the cost end?",
        ("Lower", "Higher"),
    ),
    "θ := θ − α ∂J/∂θ",
    (logistic.descend, logistic.gradient),
    (surveying, partial(films.descent, cache.DEFAULT_LAMBDA, GENTLE)),
)

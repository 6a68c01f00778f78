"""Step 8: a drawing must be made to look like the training digits."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

import core
from core import pixels
from core.experiments.distortions import Distortion
from core.plots import panels, preparation

from ...server import cache, experiments, sets
from ...server.entry import Entry
from ...server.jobs import Job
from ...server.painting import Frame, Touch
from ...widgets import live, models, pad, waiting
from ...widgets.prediction import Question
from ..step import Screen, Step

SHIFT = 3


def shifting() -> Job[list[float]]:
    return experiments.run(_shift, cache.network().model, cache.convnet().model)


def _shift(*each: core.Model) -> list[float]:

    return Distortion(right=SHIFT).accuracies(each, sets.digits("test"))


def draw(screen: Screen) -> None:
    entries: list[Entry[core.Model]] = [models.one_vs_all(), cache.network(), cache.convnet()]
    after = waiting.result(shifting(), "Shifting the test digits") if screen.revealed else None
    with st.container(key="stage", horizontal=True, wrap=False):
        pad.draw()
        live.show(partial(_frames, entries, after), "preparation")
    screen.leads_to("draw", {"tab": "Break it", "right": str(SHIFT), "seed": "1"})
    if after:
        screen.explain(
            int(after[0] < 0.8) + int(after[0] < 0.5),
            f"It reads {after[0]:.1%} of them, because each weight watches one fixed pixel. "
            "That is why a drawing is centred first.",
        )


def _frames(
    entries: Sequence[Entry[core.Model]], after: list[float] | None, touch: Touch
) -> list[Frame]:

    digit, ghost = pad.digit_or_stand_in(touch.sketch)
    if after:
        [x] = Distortion(right=SHIFT).apply(digit.picture[None])
        parts = [panels.digit(x, f"Shifted by {SHIFT}")]
    else:
        x, (cropped, thickened) = digit.x, preparation.stages(digit.ink)
        parts = [cropped, thickened, panels.digit(x, "Centred by its mass")]
    answers = {entry.name: entry.model.predict(x)[0] for entry in entries}
    parts.append(preparation.verdicts(answers, digit.doubt))
    if after:
        shares = {entries[1].name: after[0], entries[2].name: after[1]}
        parts.append(panels.bars(shares, "Of 10,000 shifted test digits", stressed=[0]))
    return [Frame(panels.row(*parts), ghost)]


STEP = Step(
    "Your own handwriting",
    "A model knows only what it has seen",
    "So your ink is first made to look like the training digits. A rare style still fools it.",
    draw,
    Question(
        f"Shift every test digit {SHIFT} pixels right. How many does step 7's network read?",
        ("Nearly all", "Most", "Under half"),
    ),
    code=(pixels.centre_by_mass,),
    experiments=(shifting,),
)

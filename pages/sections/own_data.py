"""A visitor's own digits: upload, preview, correction, training and scoring."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import streamlit as st

import core
from core.evaluation import Score, predict
from core.experiments import exploring
from core.files import export
from core.files.overlap import count_among
from core.one_vs_all import LAMBDA_STOPS
from core.plots import pictures

from ..server import sets, visitors
from ..server.belongings import Belongings
from ..server.entry import Entry
from ..server.jobs import QUICK, SLOW, TRAINING, Job
from ..server.training import SMALL_SET
from ..widgets import controls, display, downloads, models, problems, uploads, waiting

if TYPE_CHECKING:
    from core.files.assumptions import Assumptions, ImportedDigits
    from core.files.datasets import Table

PREVIEW = 20


def show() -> None:
    uploads.ask("digits", "ex3data1.mat, a Kaggle or MNIST CSV, IDX files, or X and y as two files")
    uploads.report("digits")
    mine = visitors.mine()
    table, digits = mine.table, mine.digits
    if not table or not digits:
        return
    with st.expander("Wrong? Correct what was assumed"):
        corrected = _corrections(table, digits.assumed, mine.uploads.tables_read)
    if corrected != digits.assumed:
        with problems.shown():
            _correct(table, corrected)
            st.rerun()
    _preview(table, digits)
    _use(digits)


def score(entry: Entry[core.Model]) -> Score:
    """On the visitor's labelled digits."""
    mine = visitors.mine()
    if entry not in mine.scores and (digits := mine.digits):
        job = Job[Score](
            SLOW if len(digits) > SMALL_SET else QUICK, lambda _: core.evaluate(entry.model, digits)
        )
        mine.scores[entry] = waiting.result(job, f"Scoring {entry.name}")
    return mine.scores[entry]


def _correct(table: "Table", assumed: "Assumptions") -> None:
    from ..server import reading  # not before it is needed: it loads SciPy
    from ..server.filing import Filing

    filing, lane = Filing("digits"), reading.lane_for(table.footprint)
    job = Job[None](lane, lambda _: filing.correct(table, assumed), is_wanted=lambda: True)
    waiting.result(job, "Reading")


def _corrections(table: "Table", assumed: "Assumptions", version: int) -> "Assumptions":
    """Each starts at what is assumed now, so a reload finds them as they were left."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if table.has_spare_column:
            column = st.radio(
                "Label column",
                ("first", "last"),
                int(assumed.spare_column == "last"),
                horizontal=True,
                key=f"column_{version}",
            )
            assumed = replace(assumed, spare_column="first" if column == "first" else "last")
        paper = st.number_input(
            "Paper's value", value=assumed.paper, format="%g", width=130, key=f"paper_{version}"
        )
        ink = st.number_input(
            "Ink's value", value=assumed.ink, format="%g", width=130, key=f"ink_{version}"
        )
    toggles = {
        "labelled": "Has labels",
        "shifted": "Each label is one above its digit",
        "by_columns": "Pixels run down the columns",
        "reframed": "Reframe with MNIST's margin",
    }
    with st.container(horizontal=True):
        chosen: dict[str, Any] = {
            name: st.toggle(label, getattr(assumed, name), key=f"{name}_{version}")
            for name, label in toggles.items()
        }
    return replace(assumed, paper=paper, ink=ink, **chosen)


def _preview(table: "Table", digits: "ImportedDigits") -> None:
    st.text(
        f"{len(digits):,} digits of {table.side}x{table.side} from {table.origin}.\n"
        f"Assumed: {digits.assumed}."
    )
    some = digits[exploring.shuffled(digits, 0, PREVIEW)]
    labels = ["?"] * len(some) if some.y is None else some.y
    display.tiles(pictures.digit_pictures(some.X), labels, "Your digit, labelled", size=52)


def _use(digits: core.Digits) -> None:
    lam = controls.lambda_slider("λ for one-vs-all")
    if digits.y is not None and st.button("Train one-vs-all on these", type="primary"):
        bundled = {name: sets.digits(name) for name in ("test", "course")}
        train = partial(_train, visitors.mine(), digits, lam, bundled)
        lane = TRAINING if len(digits) > SMALL_SET else QUICK
        waiting.result(Job(lane, train, is_wanted=lambda: True), "Training")
    entries = models.every(lam)
    if digits.y is not None:
        for entry, card in zip(entries, display.cards(len(entries), 190), strict=True):
            with card:
                st.metric(entry.name, f"{score(entry).accuracy:.2%}")
                st.caption(f"On your digits. {entry.origin}")
    files = {
        entry.name: ("predictions.csv", partial(_predictions, entry.model, digits))
        for entry in entries
    }
    downloads.menu(files, "prediction_downloads", "Download predictions")


def _train(
    mine: Belongings,
    digits: core.Digits,
    asked: float,
    bundled: dict[str, core.Digits],
    _: Job[None],
) -> None:
    lam = max(asked, LAMBDA_STOPS[0])
    fit = core.train_one_vs_all(digits.rows(np.float32), digits.labels, lam)
    origin = f"One-vs-all trained on your {len(digits):,} digits, λ = {lam:g}."
    if lam != asked:
        origin += f" You chose {asked:g}, but with so little there may be no optimum to find."
    if not fit.converged:
        origin += " It did not converge."
    has_seen = {name: count_among(each, digits) for name, each in bundled.items()}
    entry = Entry("fitted", "Your one-vs-all", fit.model, origin, fit, has_seen=has_seen)
    mine.keep_fitted(entry, digits)


def _predictions(model: core.Model, digits: core.Digits) -> bytes:
    return Job[bytes](SLOW, lambda _: export.predictions_file(predict(model, digits))).result()

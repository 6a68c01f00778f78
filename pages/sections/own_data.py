"""A visitor's own digits: upload, preview, correction, training and scoring."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

import core
from core.evaluation import Score, predict
from core.experiments import exploring
from core.files import export
from core.files.evidence import ImportedDigits
from core.files.overlap import count_among
from core.one_vs_all import LAMBDA_STOPS
from core.plots import sheets

from ..server import reading, sets, visitors
from ..server.belongings import Belongings, Receipt
from ..server.entry import Entry
from ..server.filing import Filing
from ..server.jobs import QUICK, SLOW, TRAINING, Job
from ..server.training import SMALL_SET
from ..widgets import controls, downloads, figure, models, problems, uploads, waiting

PREVIEW = 20


def show() -> None:
    uploads.ask("digits", "ex3data1.mat, a Kaggle or MNIST CSV, IDX files, or X and y as two files")
    uploads.report("digits")
    mine = visitors.mine()
    if doubted := mine.uploads.receipts.get("doubted"):
        _offer_to_overrule(doubted)
    if not (digits := mine.digits):
        return
    with st.expander("Wrong? Correct what was assumed"):
        shown = _corrections(digits, mine.uploads.tables_read)
    if changes := {name: to for name, to in shown.items() if to != getattr(digits.assumed, name)}:
        with problems.shown():
            _correct(digits, changes, shown)
            st.rerun()
    _preview(digits)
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


def _offer_to_overrule(doubted: Receipt) -> None:
    offers = {"Use it as it is": {"trusted": True}, "Use it without labels": {"labelled": False}}
    with st.container(horizontal=True):
        pressed = [corrections for label, corrections in offers.items() if st.button(label)]
    if pressed:
        with problems.shown():
            size = sum(variable.values.nbytes for variable in doubted.half)
            _read(size, lambda filing: filing.overrule(doubted, pressed[0]))
            st.rerun()


def _correct(digits: ImportedDigits, changes: dict[str, Any], shown: dict[str, Any]) -> None:
    corrections = digits.corrections | changes
    if "pictures" in changes:  # nothing that was said of the others holds for these
        corrections = {"pictures": changes["pictures"], "trusted": shown["trusted"]}
    _read(digits.footprint, lambda filing: filing.correct(digits, corrections))
    mine = visitors.mine()
    if mine.digits and any(getattr(mine.digits.assumed, name) != shown[name] for name in shown):
        mine.uploads.tables_read += 1  # other guesses followed, so the controls start afresh


def _read(size: int, work: Callable[[Filing], None]) -> None:

    filing = Filing("digits")
    job = Job[None](reading.lane_for(size), lambda _: work(filing), is_wanted=lambda: True)
    waiting.result(job, "Reading")


def _corrections(digits: ImportedDigits, version: int) -> dict[str, Any]:
    """Each starts at what is assumed now, so a reload finds them as they were left."""
    table, assumed = digits.table, digits.assumed
    menus = {
        "pictures": ("Pictures", table.picture_names),
        "labels": ("Labels", table.label_names),
        "spare_column": ("Label column", ["first", "last"] if table.has_spare_column else []),
    }
    toggles = {
        "labelled": "Has labels",
        "shifted": "Each label is one above its digit",
        "by_columns": "Pixels run down the columns",
        "standardised": "Each pixel was standardised",
        "reframed": "Reframe with MNIST's margin",
        "trusted": "Use it as it is",
    }
    shown: dict[str, Any] = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, (label, options) in menus.items():
            if options[1:]:
                index = options.index(getattr(assumed, name))
                shown[name] = st.selectbox(
                    label, options, index, width=160, key=f"{name}_{version}"
                )
        for name, label in {"paper": "Paper's value", "ink": "Ink's value"}.items():
            shown[name] = st.number_input(
                label,
                value=float(getattr(assumed, name)),
                format="%g",
                width=130,
                key=f"{name}_{version}",
            )
    with st.container(horizontal=True):
        for name, label in toggles.items():
            shown[name] = st.toggle(label, getattr(assumed, name), key=f"{name}_{version}")
    return shown


def _preview(digits: ImportedDigits) -> None:
    side = digits.table.side
    st.text(f"{len(digits):,} digits of {side}x{side}.\nAssumed: {digits.assumed}.")
    some = digits[exploring.shuffled(digits, 0, PREVIEW)]
    labels = ["?"] * len(some) if some.y is None else some.y
    figure.show(sheets.captioned(some.X, labels, "Your digit, labelled"), "preview")


def _use(digits: core.Digits) -> None:
    lam = controls.lambda_slider("λ for one-vs-all")
    if digits.y is not None and st.button("Train one-vs-all on these", type="primary"):
        bundled = {name: sets.digits(name) for name in ("test", "course")}
        train = partial(_train, visitors.mine(), digits, lam, bundled)
        lane = TRAINING if len(digits) > SMALL_SET else QUICK
        waiting.result(Job(lane, train, is_wanted=lambda: True), "Training")
    entries = models.every(lam)
    if digits.y is not None:
        st.caption("Accuracy on your digits")
        with st.container(horizontal=True, gap="large"):
            for entry in entries:
                st.metric(entry.name, f"{score(entry).accuracy:.2%}", width="content")
        if fitted := visitors.mine().models.get("fitted"):
            st.caption(fitted.origin)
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

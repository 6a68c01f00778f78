"""The Network page's "Train your own" tab."""

import streamlit as st

from core.solvers.minibatch import ITERATIONS

from ..server import visitors
from ..server.training import ALL_EXAMPLES, Settings, Training
from ..widgets import charts, controls, display, downloads
from ..widgets.links import linked

EXAMPLES = (100, 300, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, ALL_EXAMPLES)
HIDDEN = (1, 2, 5, 10, 15, 25, 50, 100, 200)
LAMBDAS = (0.0, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
MAX_ITERATIONS = 100


def show() -> None:
    mine = visitors.mine()
    left, right = st.columns([2, 5], gap="medium")
    with left:
        settings = _settings()
        is_busy = bool(mine.training and mine.training.is_running)
        pressed = st.button("Train", type="primary", icon=":material/play_arrow:", disabled=is_busy)
        if pressed and not is_busy:
            mine.training = Training(settings, mine.keep)
            st.rerun()
    with right:
        if not mine.training:
            st.info(
                "Press Train to start from random weights. Try 100 examples to watch it overfit, "
                "or 2 hidden units to starve it. It then joins Compare and Draw, for you alone."
            )
        elif mine.training.is_running:
            _live(mine.training)
        else:
            _finished(mine.training)


def _settings() -> Settings:
    return Settings(
        hidden=st.select_slider("Hidden units", HIDDEN, 25, **linked("hidden")),
        lam=st.select_slider(
            "λ", LAMBDAS, 1.0, format_func="{:g}".format, **linked("network_lambda")
        ),
        iterations=st.slider(
            "Iterations (passes over the examples)",
            1,
            MAX_ITERATIONS,
            ITERATIONS,
            **linked("iterations"),
        ),
        examples=st.select_slider("Examples", EXAMPLES, 5_000, **linked("examples")),
        seed=st.number_input("Seed for the first weights", 0, controls.MAX_SEED, **linked("start")),
    )


@st.fragment(run_every=0.5)
def _live(training: Training) -> None:
    if not training.is_running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(training.job.progress, training.job.status("Training"))
        if st.button("Stop", icon=":material/stop:"):
            training.stop()
    _curves(training)


def _finished(training: Training) -> None:
    if training.job.future.cancelled():
        st.info("Training was stopped before it began.")
        return
    if failure := training.job.future.exception():
        st.error(f"Training failed, because {failure}. Press Train to try again.")
        _curves(training)
        return
    entry, kept = training.entry, visitors.mine().models.get("trained")
    assert entry
    if entry is kept:
        st.markdown(f"{entry.origin} It is now on Compare and Draw, for you alone.")
    else:
        where = "still have your earlier network" if kept else "do not have it yet"
        st.markdown(f"{entry.origin} Compare and Draw {where}.")
        st.button("Use this one instead" if kept else "Use this one", on_click=training.keep)
    display.accuracies(entry, "On the course's 5,000")
    _curves(training)
    downloads.menu(downloads.weights(entry.model), "trained_downloads")


def _curves(training: Training) -> None:
    if not training.costs:
        return
    left, right = st.columns(2)
    with left:
        charts.by_iteration(training.curves, "Accuracy", axis={"format": ".0%"})
    with right:
        charts.by_iteration({"J": training.costs}, "Cost J")
    if training.is_running or not training.was_cut_short:
        st.caption(
            "Steps are large for the first half, and then shrink so that the weights settle."
        )
    else:
        st.caption("Steps shrink towards the end of a run, and this one ended before they had.")
    if not training.settings.has_validation_set:
        st.caption("All 60,000 leave none for validation, so the second curve is of test digits.")

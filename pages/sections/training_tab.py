"""The Network page's "Train your own" tab."""

import streamlit as st

from core.plots import panels, progress

from ..server import visitors
from ..server.training import ALL_EXAMPLES, Settings, Training, example_film
from ..widgets import controls, display, downloads, figure, player, waiting
from ..widgets.links import linked

EXAMPLES = (100, 300, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, ALL_EXAMPLES)
HIDDEN = (1, 2, 5, 10, 15, 25, 50, 100, 200)
LAMBDAS = (0.0, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
MAX_ITERATIONS = 100


def show() -> None:
    mine = visitors.mine()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        settings = _settings()
        is_busy = bool(mine.training and mine.training.is_running)
        pressed = st.button("Train", type="primary", icon=":material/play_arrow:", disabled=is_busy)
    if pressed and not is_busy:
        mine.training = Training(settings, mine.keep)
        st.rerun()
    if not mine.training:
        _example()
    elif mine.training.is_running:
        _live(mine.training)
    else:
        _finished(mine.training)


def _settings() -> Settings:
    usual = Settings()
    return Settings(
        hidden=st.select_slider("Hidden units", HIDDEN, usual.hidden, **linked("hidden")),
        lam=st.select_slider(
            "λ", LAMBDAS, usual.lam, format_func="{:g}".format, **linked("network_lambda")
        ),
        iterations=st.slider(
            "Iterations (passes)", 1, MAX_ITERATIONS, usual.iterations, **linked("iterations")
        ),
        examples=st.select_slider("Examples", EXAMPLES, usual.examples, **linked("examples")),
        seed=controls.seed("Seed for the first weights", "start"),
    )


def _example() -> None:
    player.show_film(waiting.result(example_film(), "Training"), "example")
    usual = Settings()
    st.markdown(
        f"This is {usual.hidden} hidden units learning from {usual.examples:,} digits. Press "
        "**Train** for your own: try 100 examples to watch it overfit, or 2 units to starve it."
    )


@st.fragment(run_every=0.5)
def _live(training: Training) -> None:
    if not training.is_running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(training.job.progress, training.job.status("Training"))
        if st.button("Stop", icon=":material/stop:"):
            training.stop()
    if training.costs and (network := training.latest):
        weights = panels.templates(network.thetas[0], "The hidden units' weights", hidden=True)
        cost = progress.cost(list(training.costs), "Cost J", training.settings.iterations)
        figure.show(panels.row(weights, _accuracies(training), cost), "training")


def _finished(training: Training) -> None:
    if training.job.future.cancelled():
        st.info("Training was stopped before it began.")
        return
    if failure := training.job.future.exception():
        st.error(f"Training failed, because {failure}. Press Train to try again.")
        return
    entry, kept = training.entry, visitors.mine().models.get("trained")
    assert entry and training.film
    player.show_film(training.film, "own")
    left, right = st.columns([3, 2], gap="large")
    with left:
        display.accuracies(entry, "On the course's 5,000")
        if entry is kept:
            st.markdown(
                f"{entry.origin} It is now on Forward pass, Compare and Draw, for you alone."
            )
        else:
            where = "still have your earlier network" if kept else "do not have it yet"
            st.markdown(f"{entry.origin} Compare and Draw {where}.")
            st.button("Use this one instead" if kept else "Use this one", on_click=training.keep)
        if training.was_cut_short:
            st.caption("Steps shrink towards the end of a run, and this one ended before they had.")
        if not training.settings.has_validation_set:
            st.caption(
                "All 60,000 leave none for validation, so the second curve is of test digits."
            )
        downloads.menu(downloads.weights(entry.model), "trained_downloads")
    with right:
        figure.show(panels.row(_accuracies(training)), "curves")


def _accuracies(training: Training) -> str:
    curves = {name: list(curve) for name, curve in training.curves.items()}  # they are growing
    return progress.accuracies(curves, training.settings.iterations)

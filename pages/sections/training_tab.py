"""The Network page's "Train your own" tab."""

import streamlit as st

from core.plots import overlay, panels, progress

from ..server import visitors
from ..server.history import History
from ..server.training import ALL_EXAMPLES, Settings, Training, example_film
from ..widgets import controls, display, downloads, figure, player, waiting
from ..widgets.links import linked
from . import network_kind

EXAMPLES = (100, 300, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, ALL_EXAMPLES)
LAMBDAS = (0.0, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
MAX_ITERATIONS = 100


def show() -> None:
    mine = visitors.mine()
    with st.container(horizontal=True, vertical_alignment="center"):
        settings = _settings()
        is_busy = bool(mine.training and mine.training.is_running)
        pressed = st.button("Train", type="primary", icon=":material/play_arrow:", disabled=is_busy)
    if pressed and not is_busy:
        mine.history.start(settings, mine.keep)
        st.rerun()
    if not mine.training:
        _example()
    elif is_busy:
        _live(mine.training, mine.history)
    else:
        _finished(mine.history)


def _settings() -> Settings:
    usual = Settings()
    hidden, activation = network_kind.choose()
    return Settings(
        hidden=hidden,
        activation=activation,
        lam=st.select_slider(
            "λ", LAMBDAS, usual.lam, format_func="{:g}".format, **linked("network_lambda")
        ),
        iterations=st.slider(
            "Iterations", 1, MAX_ITERATIONS, usual.iterations, **linked("iterations")
        ),
        examples=st.select_slider("Examples", EXAMPLES, usual.examples, **linked("examples")),
        seed=controls.seed("Seed for the first weights", "start"),
    )


def _example() -> None:
    player.show_film(waiting.result(example_film(), "Training"), "example")
    usual = Settings()
    st.markdown(
        f"This is {usual.hidden[0]} hidden units learning from {usual.examples:,} digits. Press "
        "**Train** for your own: try 100 examples to watch it overfit, or 2 units to starve it."
    )


@st.fragment(run_every=0.5)
def _live(training: Training, history: History) -> None:
    if not training.is_running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(training.job.progress, training.job.status("Training"))
        if st.button("Stop", icon=":material/stop:"):
            training.stop()
    if training.costs and (network := training.latest):
        weights = panels.templates(network.thetas[0], "The hidden units' weights", hidden=True)
        cost = progress.cost(list(training.costs), "Cost J", training.settings.iterations)
        traces = _traces(history)
        chart, legend = overlay.new_errors(traces), overlay.legend(traces)
        figure.show(panels.row(weights, cost, chart, legend), "training")


def _finished(history: History) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        run = _pick(history)
        _describe(run)
    if run.has_one_answer:
        st.warning(
            "This network gives every digit the same answer: nothing gets through its layers. "
            "Try a smaller λ, more examples or iterations, or wider layers."
        )
    if traces := _traces(history):
        charts = overlay.own_errors(traces), overlay.new_errors(traces), overlay.legend(traces)
        figure.show(panels.row(*charts), "curves")
    if not all(each.settings.has_validation_set for each in history.runs):
        st.caption(
            "All 60,000 leave none for validation, so that run's new digits are test digits."
        )
    if run.entry and run.film:
        player.show_film(run.film, "own")
        display.accuracies(run.entry, "On the course's 5,000")
        if run.was_cut_short:
            st.caption("Steps shrink towards the end of a run, and this one ended before they had.")
        downloads.menu(downloads.weights(run.entry.model), "trained_downloads")


def _pick(history: History) -> Training:
    """The choice is kept with the runs, so that it outlasts a reload."""
    runs = {run.name: run for run in history.runs}
    shown = history.shown if history.shown in history.runs else history.runs[-1]

    def replay() -> None:
        history.shown = runs[st.session_state["replayed"]]

    st.session_state["replayed"] = shown.name
    st.segmented_control(
        "Run to replay",
        list(runs),
        required=True,
        key="replayed",
        on_change=replay,
        label_visibility="collapsed",
    )
    return shown


def _describe(run: Training) -> None:
    kept = visitors.mine().models.get("trained")
    if run.job.future.cancelled():
        st.info("Training was stopped before it began.")
    elif failure := run.job.future.exception():
        st.error(f"Training failed, because {failure}. Press Train to try again.")
    elif run.entry and run.entry is kept:
        st.markdown(f"{kept.origin} It is now on Forward pass, Compare and Draw, for you alone.")
    elif run.entry:
        where = "have another of your runs" if kept else "do not have it yet"
        st.markdown(f"{run.entry.origin} Compare and Draw {where}.")
        st.button("Use this one instead" if kept else "Use this one", on_click=run.use)


def _traces(history: History) -> list[overlay.Trace]:
    return [trace for run in history.runs if (trace := run.trace)]

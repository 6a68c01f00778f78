"""/one_vs_all: ten logistic classifiers, and what λ and the solver do to them."""

from functools import partial

import streamlit as st

import core
from core import logistic
from core.experiments import exploring
from core.experiments.runs import DESCENT_STEPS
from core.one_vs_all import LAMBDA_STOPS
from core.plots import figures, panels, progress
from core.solvers.outcome import Outcome, outcome
from pages.sections import one_vs_all_picture
from pages.server import films
from pages.widgets import controls, display, downloads, figure, frame, models, player, waiting

SOLVERS = {  # in links: its name in core, its name here, and what it does, whatever comes of that
    "ours": ("tuned", "Newton", "Newton's method, tuned for speed."),
    "tutorial": ("tnc", "Truncated Newton", "The tutorial's TNC runs until it stops itself."),
    "course": ("cg", "Conjugate gradients", "The course allows them at most 50 iterations."),
    "descent": ("gd", "Gradient descent", "It takes up to 400 steps with one learning rate."),
}


def show_extras(model: core.Network) -> None:
    curves = models.lambda_curve()
    chart = ("lambda.png", partial(figures.lambda_figure, LAMBDA_STOPS, curves))
    with st.container(horizontal=True):
        with st.expander("The best λ, and the code"):
            best = exploring.best_lambda(LAMBDA_STOPS, curves["Validation"])
            st.markdown(
                f"At the optimum, the best value is **λ = {best:g}**, chosen on 10,000 validation "
                "digits. Choosing it on the test digits would flatter the test score."
            )
            display.code(core.train_one_vs_all, logistic.cost_and_gradient, logistic.gradient)
        downloads.menu({**downloads.weights(model), "Accuracy against λ (PNG)": chart})


frame.begin("One-vs-all", "Ten classifiers each ask “is it my digit?”, and the surest wins.")
trained, watching = controls.views(["Trained", "Watch gradient descent"], "view")
settings, results = st.columns([3, 2], gap="large")
with settings:
    lam = controls.lambda_slider(folded=False)

if watching.open:
    with settings:
        rate = controls.learning_rate()
    results.markdown(
        f"Up to {DESCENT_STEPS} steps of plain **gradient descent**, from weights of zero. "
        "The other solvers take cleverer steps down the same cost."
    )
    with watching:
        player.show_film(waiting.result(films.descent(lam, rate), "Training"), "descent")
else:
    with settings, st.container(horizontal=True, gap="medium"):
        names = {key: name for key, (_, name, _) in SOLVERS.items()}
        solver, _, remark = SOLVERS[controls.choice("Solver", "solver", names, "ours")]
        rate = controls.learning_rate() if solver == "gd" else 1.0
    with trained:
        entry = models.one_vs_all(lam, solver, rate)
    fit = entry.fit
    assert fit
    ending = outcome(fit.costs, fit.converged, lam)
    if ending is Outcome.DIVERGING:
        with trained:
            figure.show(panels.row(progress.cost(fit.costs, "Cost J, of all ten")), "trained")
        results.error(
            f"λ = {lam:g}. Training **diverged**, to J = {fit.costs[-1]:.3g} after "
            f"{len(fit.costs)} iterations, so there is no model to score. {ending.advice}"
        )
    else:
        with trained:
            figure.show(one_vs_all_picture.of(entry, lam), "trained")
        with results, st.container(gap="xsmall"):
            display.accuracies(entry)
            state = "Converged" if fit.converged else "**Did not converge**: it stopped"
            st.caption(
                f"λ = {lam:g}. {state} after {len(fit.costs)} iterations and {fit.seconds:.2f} s, "
                f"at J = {fit.costs[-1]:.6f}. {remark} {ending.advice}"
            )
        show_extras(entry.model)

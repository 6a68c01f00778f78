"""/one_vs_all: ten logistic classifiers, and what λ and the solver do to them."""

from functools import partial

import streamlit as st

import core
from core import logistic
from core.experiments import exploring
from core.one_vs_all import LAMBDA_STOPS
from core.plots import figures
from core.solvers.outcome import Outcome, outcome
from pages.widgets import charts, controls, display, downloads, frame, models
from pages.widgets.links import linked

SOLVERS = {  # as shown: its name in core, and what it does, whatever comes of that
    "ours": ("tuned", "Ours is a Newton method, tuned for speed."),
    "tutorial": ("tnc", "The tutorial's truncated Newton method (TNC) runs until it stops itself."),
    "course": ("cg", "The course allows conjugate gradients at most 50 iterations."),
    "descent": ("gd", "Gradient descent takes up to 400 steps with one learning rate."),
}

frame.begin(
    "One-vs-all",
    "Ten classifiers each answer one question, such as “is it a 3?”, and the most confident wins. "
    "λ penalises large weights. Slide it, and watch training and test accuracy part ways.",
)

left, right = st.columns([3, 2], gap="medium")
with left:
    lam = controls.lambda_slider()
with right, st.container(horizontal=True, gap="medium"):
    choice = st.segmented_control(
        "Solver", list(SOLVERS), default="ours", required=True, **linked("solver")
    )
    solver, remark = SOLVERS[choice]
    rate = controls.learning_rate() if solver == "gd" else 1.0

entry = models.one_vs_all(lam, solver, rate)
fit = entry.fit
assert fit
ending = outcome(fit.costs, fit.converged, lam)

if ending is Outcome.DIVERGING:
    st.error(
        f"λ = {lam:g}. Training **diverged**, to J = {fit.costs[-1]:.3g} after {len(fit.costs)} "
        f"iterations, so there is no model to score. {ending.advice}"
    )
    st.subheader("Cost by iteration", anchor=False)
    charts.by_iteration(
        {"J": fit.costs}, "J, on a log scale", scale={"type": "log"}, axis={"format": ".0e"}
    )
    st.stop()

left, right = st.columns([3, 2], gap="medium")
with left:
    display.accuracies(entry)
with right:
    state = "Converged" if fit.converged else "**Did not converge**: it stopped"
    st.markdown(
        f"λ = {lam:g}. {state} after {len(fit.costs)} iterations and {fit.seconds:.2f} s, "
        f"at J = {fit.costs[-1]:.6f}."
    )
    st.caption(f"{remark} {ending.advice}")

display.weights(entry.model)
st.caption(
    "Each classifier's weights. Ink on blue counts for its digit, and ink on orange against it."
)

left, right = st.columns([3, 2], gap="medium")
with right:
    st.subheader("Cost by iteration", anchor=False)
    charts.by_iteration({"J": fit.costs}, "J, all ten classifiers")
with left:
    st.subheader("Accuracy against λ, at the optimum", anchor=False)
    curve = models.lambda_curve()
    shown = {"Training": entry.score("course").accuracy, "Test": entry.score("test").accuracy}
    charts.accuracy_by_lambda(curve, lam, shown)
    if not LAMBDA_STOPS[0] <= lam <= LAMBDA_STOPS[-1]:
        st.caption(f"The model above, at λ = {lam:g}, is off this chart.")
    elif fit.converged:
        st.caption("The dots are the model above.")
    else:
        st.caption("The dots are the model above, which stopped short of the optimum.")
    best = exploring.best_lambda(LAMBDA_STOPS, curve["Validation"])
    st.markdown(
        f"At the optimum, the best value is **λ = {best:g}**, chosen on 10,000 validation digits. "
        "Choosing it on the test digits would flatter the test score."
    )

downloads.menu(
    {
        **downloads.weights(entry.model),
        "Accuracy against λ (PNG)": (
            "lambda.png",
            partial(figures.lambda_figure, LAMBDA_STOPS, curve),
        ),
    }
)
with st.expander("The code"):
    display.code(core.train_one_vs_all, logistic.cost_and_gradient, logistic.gradient)

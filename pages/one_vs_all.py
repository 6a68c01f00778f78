"""/one_vs_all: ten logistic classifiers, and what λ and the solver do to them."""

from functools import partial

import streamlit as st

import core
from core import logistic
from core.experiments import exploring
from core.one_vs_all import LAMBDA_STOPS
from core.plots import figures
from pages.widgets import charts, controls, display, downloads, frame, models
from pages.widgets.links import linked

SOLVERS = {  # as shown: its name in core, and what to notice
    "ours": ("tuned", "Our solver finds the same optimum as the tutorial's, far sooner."),
    "tutorial": ("tnc", "The tutorial's truncated Newton method (TNC) runs on to the optimum."),
    "course": ("cg", "The course stops conjugate gradients at 50 iterations: its “about 95%”."),
    "descent": ("gd", "Gradient descent takes 400 steps of one size, and is still on its way."),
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

try:
    entry = models.one_vs_all(lam, solver, rate)
except core.InputError as error:
    st.error(str(error))
    st.stop()
fit = entry.fit
assert fit

left, right = st.columns([3, 2], gap="medium")
with left:
    display.accuracies(entry)
with right:
    state = "Converged" if fit.converged else "**Did not converge**: it stopped"
    st.markdown(
        f"λ = {lam:g}. {state} after {len(fit.costs)} iterations and {fit.seconds:.2f} s, "
        f"at J = {fit.costs[-1]:.6f}."
    )
    st.caption(
        remark
        if lam
        else "Without λ, some digits have no optimum: larger weights always do better."
    )

display.weights(entry.model)
st.caption(
    "Each classifier's weights. Ink on blue counts for its digit, and ink on orange against it."
)

left, right = st.columns([3, 2], gap="medium")
with right:
    st.subheader("Cost by iteration", anchor=False)
    charts.by_iteration({"J": fit.costs}, "J, all ten classifiers")
with left:
    st.subheader("Accuracy against λ", anchor=False)
    curve = models.lambda_curve()
    charts.accuracy_by_lambda(curve, lam)
    best = exploring.best_lambda(LAMBDA_STOPS, curve["Validation"])
    st.markdown(
        f"The best value is **λ = {best:g}**, chosen on 10,000 validation digits. Choosing it on "
        "the test digits would flatter the test score."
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

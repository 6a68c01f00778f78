"""The lesson's live controls. Each returns the link that opens its full page in that state."""

import numpy as np
import streamlit as st

from core.experiments import exploring

from ..server import cache, sets
from ..widgets import answers, charts, controls, display, forward_pass, models, pad
from ..widgets.links import Link, linked

CLEAR_SEED = 2  # both pretrained networks read its example of every digit rightly
SCORES = np.linspace(-6, 6, 49)


def unrolling() -> Link:
    course = sets.digits("course")
    column = st.slider("Column of the picture", 0, 19, 9, **linked("column"))
    display.unrolling(course.X[exploring.shuffled(course, 0, 100, only=3)[0]], column)
    return {"digit": "3", "column": str(column), "seed": "0"}


def sigmoid_and_cost() -> Link:
    z = st.select_slider("The score z", range(-6, 7), 2, **linked("z"))
    with st.container(horizontal=True):
        for name, values in exploring.sigmoid_and_costs(np.array([z], float)).items():
            st.metric(name, f"{values[0]:.3f}")
    curves = exploring.sigmoid_and_costs(SCORES)
    y_axis = {"title": None, "scale": {"domain": [0, 3]}}
    charts.lines(
        SCORES, curves, {"title": "z"}, y_axis, "The sigmoid and both costs against z", z, 230
    )
    return controls.lambda_link()


def descent() -> Link:
    rate = controls.learning_rate()
    entry = models.one_vs_all(solver="gd", rate=rate)
    assert entry.fit
    display.accuracies(entry)
    charts.by_iteration({"J": entry.fit.costs}, "Cost J", scale={"type": "log"})
    return {"solver": "descent", "rate": f"{rate:g}", **controls.lambda_link()}


def ten_classifiers() -> Link:
    model, test = models.one_vs_all().model, sets.digits("test")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        x = test.X[exploring.shuffled(test, controls.stepper("Test digit"), 1)[0]]
        display.digit(x, "A test digit", 84)
        st.metric("Answer", str(model.predict(x)[0]))
    display.score_bars(model.probabilities(x)[0])
    display.weights(model)
    return {"solver": "ours", **controls.lambda_link()}


def regularisation() -> Link:
    lam = controls.lambda_slider()
    entry = models.one_vs_all(lam)
    st.metric("Training accuracy", f"{entry.score('course').accuracy:.2%}")
    display.weights(entry.model)
    return {"solver": "ours", **controls.lambda_link(lam)}


def unseen_digits() -> Link:
    lam = controls.lambda_slider()
    display.accuracies(models.one_vs_all(lam))
    charts.accuracy_by_lambda(models.lambda_curve(), lam)
    return controls.lambda_link(lam)


def hidden_layer() -> Link:
    model, test = cache.network().model, sets.digits("test")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        only = controls.digit_choice("Digit", "follow", 3)
        x = test.X[exploring.shuffled(test, CLEAR_SEED, 1, only)[0]]
        display.digit(x, f"A handwritten {only}", 84)
        st.metric("Answer", str(model.predict(x)[0]))
    forward_pass.hidden_units(model, model.activations(x[None])[1][0])
    return {"follow": str(only), "seed": str(CLEAR_SEED)}


def handwriting() -> Link:
    if reading := pad.draw():
        answers.to_reading(models.every(), reading, answers.overview(reading))
    return {"tab": "Break it", "right": "3", "seed": "1"}

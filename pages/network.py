"""/network: the forward pass, and training by backpropagation."""

import streamlit as st

import core
from core import backprop, network
from core.experiments import exploring
from core.plots import agreement, panels
from pages.sections import network_kind, training_tab
from pages.server import cache, sets, visitors
from pages.server.entry import Entry
from pages.widgets import (
    controls,
    course_network,
    display,
    downloads,
    figure,
    frame,
    live_network,
    models,
)

INPUTS = {"my drawing": "My drawing", "test digit": "A test digit"}
DIGITS = {str(digit): str(digit) for digit in range(10)}
CHECKED_UNITS = 5  # a layer, at most: every weight costs two passes


def show_forward_pass() -> None:
    names_a_digit = "follow" in st.query_params or "seed" in st.query_params
    with st.container(horizontal=True, vertical_alignment="bottom"):
        entry = controls.model_choice(
            "Network",
            "network",
            {"pretrained": cache.network(), "one-vs-all": models.one_vs_all()}
            | visitors.mine().models,
        )
        usual = "test digit" if names_a_digit else "my drawing"
        x = None
        if controls.choice("Input", "input", INPUTS, usual) == "test digit":
            test, only = sets.digits("test"), int(controls.choice("Digit", "follow", DIGITS, "3"))
            x = test.X[exploring.shuffled(test, controls.shuffle(), 1, only)[0]]
    if x is None:
        live_network.beside_the_pad(entry.model)
    else:
        live_network.of_digit(entry.model, x)
    with st.container(horizontal=True):
        with st.expander("This network, and the code"):
            describe(entry)
        downloads.menu(downloads.weights(entry.model))
    course_network.offer()


def describe(entry: Entry[core.Network]) -> None:
    shapes = ", then ".join("{} × {}".format(*theta.shape) for theta in entry.model.thetas)
    st.markdown(
        f"**{entry.name}** reads **{entry.score('course').accuracy:.2%}** of the course's digits "
        f"and **{entry.score('test').accuracy:.2%}** of the test digits. {entry.origin}\n\n"
        f"Θ is {shapes}. Each layer puts a 1 before its input, for the bias, so each Θ has one "
        "more column than the layer before it has units."
    )
    display.code(network.forward)


def show_gradient_check() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        layers, activation = network_kind.choose()
    hidden = [min(units, CHECKED_UNITS) for units in layers]
    left, right = st.columns(2, gap="large", vertical_alignment="center")
    with right:
        st.markdown(
            "Backpropagation is easy to get slightly wrong. The check nudges each weight of a "
            "small network both ways, and compares the slope it measures with the computed one."
        )
        st.latex(
            r"\frac{\partial J}{\partial \theta_i} \approx "
            r"\frac{J(\theta + \varepsilon e_i) - J(\theta - \varepsilon e_i)}{2\varepsilon}"
        )
        result = st.container(gap=None)
        check = core.check_gradient(seed=controls.shuffle(), hidden=hidden, activation=activation)
    result.metric(
        f"Relative difference, over {len(check.numerical)} weights", f"{check.difference:.1e}"
    )
    result.caption(
        f"Checked on a {check.network}: your kind, with at most {CHECKED_UNITS} units a layer. "
        "Right code gives 1e-7 or less. A bug gives 1e-3 or more."
    )
    with left:
        figure.show(panels.row(agreement.scatter(check, "Backpropagation")), "gradient")
    with st.expander("The code"):
        display.code(backprop.cost_and_gradients)


frame.begin("The network", "A hidden layer learns its own features, and ten outputs vote on those.")
VIEWS = {
    "Forward pass": show_forward_pass,
    "Train your own": training_tab.show,
    "Gradient check": show_gradient_check,
}
for view, show in zip(controls.views(list(VIEWS), "view"), VIEWS.values(), strict=True):
    if view.open:
        with view:
            show()

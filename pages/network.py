"""/network: the forward pass, and training by backpropagation."""

import streamlit as st

import core
from core import backprop
from core.experiments import exploring
from pages.sections import training_tab
from pages.server import cache, sets, visitors
from pages.widgets import (
    controls,
    course_network,
    display,
    downloads,
    forward_pass,
    frame,
    pad,
)
from pages.widgets.links import linked

frame.begin(
    "The network",
    "A hidden layer learns its own features, and ten outputs vote on those. Follow one digit "
    "through it, chosen or drawn, and then train a network of your own.",
)
pretrained = cache.network()
st.markdown(
    f"**{pretrained.name}** reads **{pretrained.score('course').accuracy:.2%}** of the training "
    f"digits and **{pretrained.score('test').accuracy:.2%}** of the test digits. "
    f"{pretrained.origin}"
)
forward, train, gradient = st.tabs(
    ["Forward pass", "Train your own", "Gradient check"], **linked("view")
)

if forward.open:
    with forward:
        entries = {"pretrained": pretrained, **visitors.mine().models}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            entry = entries[st.selectbox("Network", list(entries), width=150, **linked("network"))]
            drawing = (
                st.segmented_control(
                    "Input",
                    ["test digit", "my drawing"],
                    default="test digit",
                    required=True,
                    **linked("input"),
                )
                == "my drawing"
            )
            if not drawing:
                test = sets.digits("test")
                only = controls.digit_choice("Digit", "follow", 3)
                x = test.X[exploring.shuffled(test, controls.shuffle(), 1, only)[0]]
        if drawing:
            pad.draw("Draw a digit. Until you do, your last one is used.")
        if not drawing:
            forward_pass.show(entry.model, x)
        elif drawn := visitors.mine().drawn:
            forward_pass.show(entry.model, drawn.x)
        left, right = st.columns([2, 3], gap="medium")
        with left:
            st.latex(forward_pass.EQUATION)
            st.markdown(
                "Each layer puts a 1 before its input, for the bias. That is why each Θ has "
                "one more column than the layer before it has units."
            )
        with right:
            display.code(core.Network.activations)
        downloads.menu(downloads.weights(entry.model))
        course_network.offer()

if train.open:
    with train:
        training_tab.show()

if gradient.open:
    with gradient:
        st.markdown(
            "Backpropagation is easy to get slightly wrong. The check nudges each weight of a "
            "small network both ways, and compares the slope it measures with the computed one."
        )
        st.latex(
            r"\frac{\partial J}{\partial \theta_i} \approx "
            r"\frac{J(\theta + \varepsilon e_i) - J(\theta - \varepsilon e_i)}{2\varepsilon}"
        )
        check = core.check_gradient(seed=controls.shuffle())
        left, right = st.columns([2, 3], gap="medium")
        with left:
            st.metric(
                f"Relative difference, over {len(check.numerical)} weights",
                f"{check.difference:.1e}",
            )
            st.caption("Right code gives about 1e-9 or less. A bug gives 1e-3 or more.")
            pairs = zip(check.backpropagated[:8], check.numerical, strict=False)
            st.code(
                "backpropagated       measured\n"
                + "\n".join(f"{a:14.10f} {b:14.10f}" for a, b in pairs),
                language=None,
            )
        with right:
            display.code(backprop.cost_and_gradients)

"""/check: a learner's numbers and weights. This page never runs a visitor's code."""

import streamlit as st

import core
from core.files.weights import ImportedNetwork
from core.homework.numbers import MAX_LENGTH, QUESTIONS, diagnose
from core.homework.reference.cases import COST_CASE, Part
from core.homework.reference.mistakes import STOPPED_EARLY, Figure
from pages.server import visitors
from pages.widgets import display, downloads, frame, uploads
from pages.widgets.links import linked

CONDITIONS = {
    Part.COST: f"The course's small case: {COST_CASE}.",
    Part.GRADIENT: f"All four entries, for the course's small case: {COST_CASE}.",
    Figure.ONE_VS_ALL_ACCURACY: "On the 5,000 training digits, at λ = 0.1.",
    Figure.NETWORK_ACCURACY: "On the 5,000 training digits, with the course's ex3weights.mat.",
    Figure.NETWORK_COST: "On the 5,000, with the course's ex3weights.mat, at λ = 0, 1 or 3.",
}


def starter() -> str:
    from core.homework.starter import starter_notebook  # nbformat is slow to load

    return starter_notebook()


frame.begin("Check your work", "Doing the exercise yourself? Find out what went wrong, and why.")
left, middle, right = st.columns(3, border=True)

with left:
    st.subheader("A number", anchor=False)
    question = QUESTIONS[st.selectbox("What did you compute?", list(QUESTIONS), **linked("what"))]
    st.caption(CONDITIONS[question])
    typed = st.text_input(
        "What did you get?",
        max_chars=MAX_LENGTH,
        placeholder="Paste it as it was printed",
        **linked("got"),
    )
    if typed.strip():
        try:
            diagnosis = diagnose(question, typed)
        except core.InputError as error:
            st.error(str(error))
        else:
            right_values = ", ".join(f"{round(value, 6)}" for value in diagnosis.right)
            if diagnosis.is_right:
                st.success("That is the right value.", icon=":material/check:")
            elif not diagnosis.causes:
                st.warning(
                    f"No known mistake gives that. Right: {right_values}. Try the code check."
                )
            else:
                st.markdown(f"Right: {right_values}. Likely cause:")
            for cause in diagnosis.causes:
                also = "One mistake gives it too. " if diagnosis.is_right else ""
                box = st.info if diagnosis.is_right or cause is STOPPED_EARLY else st.warning
                box(f"{also}**{cause.name}.** {cause.hint}")

with middle:
    st.subheader("Your weights", anchor=False)
    uploads.ask(
        "weights",
        "One-vs-all or a network: .mat, CSV, .npy, .npz, .keras or .h5, in one file or several",
    )
    uploads.report("weights")
    if entry := visitors.mine().models.get("uploaded"):
        display.accuracies(entry)
        if isinstance(entry.model, ImportedNetwork):
            st.text(entry.model.found)
        st.caption("It is now on Compare, Network and Draw, for you alone.")
        downloads.menu(downloads.weights(entry.model))

with right:
    st.subheader("Your code", anchor=False)
    st.markdown(
        "Accuracy cannot vouch for code: one common bug scores exactly the right figure. This app "
        "never runs what a visitor sends, so the full check runs on your machine. Give it scripts, "
        "a folder or a notebook."
    )
    st.code(
        "# Installed:\ndigit-lab check ex3.ipynb\n# In a checkout:\npython -m core check ex3.ipynb",
        "bash",
        wrap_lines=True,
    )
    st.download_button(
        "Starter notebook",
        starter,
        "digit_lab_starter.ipynb",
        icon=":material/download:",
        on_click="ignore",
    )
    st.caption("It has the exercise's functions, empty, each with a `core.check` cell below it.")

"""/: the exercise as a lesson, one step at a time."""

import streamlit as st

from pages.chapters.steps import STEPS, Step
from pages.server import cache, visitors
from pages.widgets import answers, display, frame, links, models, pad
from pages.widgets.links import linked


def opening() -> None:
    left, right = st.columns([10, 11], gap="medium")
    with left:
        reading = pad.draw("Draw any digit.")
    with right:
        if reading:
            answers.to_reading(models.every(), reading, answers.overview(reading))
        else:
            st.subheader("Draw a digit in the dark box", anchor=False)
            st.markdown(
                "Three models will try to read it. No one told them what a digit looks like: they "
                f"learnt it from examples. The next {len(STEPS)} steps show how, each with "
                "one idea, its equation, the real code and something to try."
            )
            simplest, network = models.one_vs_all(), cache.network()
            for entry, card in zip((simplest, network), display.cards(2, 150), strict=True):
                card.metric(entry.name, f"{entry.score('course').accuracy:.2%}")
                card.caption(
                    f"of its training digits; {entry.score('test').accuracy:.2%} of unseen ones."
                )


def teach(number: int, step: Step) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader(f"{number}. {step.title}", anchor=False)
        st.markdown(step.idea)
        st.latex(step.equation)
        with st.container(border=True):
            st.markdown(f"**Predict:** {step.question}")
            guesses = visitors.mine().guesses
            guess = guesses.get(step.question)
            with st.container(horizontal=True):
                for choice in step.choices:
                    st.button(
                        choice,
                        type="primary" if choice == guess else "secondary",
                        on_click=guesses.update,
                        args=[{step.question: choice}],
                    )
            if guess:
                right_choice, explanation = step.answer()
                is_right = guess == step.choices[right_choice]
                show, verdict = (st.success, "Yes.") if is_right else (st.info, "Not quite.")
                show(f"{verdict} {explanation}")
    with right:
        state = step.control()
    display.code(*step.functions)
    links.link_to(step.page, "Open the full page", state)


frame.begin("How a machine reads digits")
number = st.segmented_control(
    "Step",
    range(len(STEPS) + 1),
    default=0,
    required=True,
    format_func=lambda n: str(n or "Start"),
    label_visibility="collapsed",
    wrap=True,
    **linked("step"),
)

if number:
    teach(number, STEPS[number - 1])
else:
    opening()

with st.container(horizontal=True, vertical_alignment="center"):
    if number:
        st.button(
            "Back",
            icon=":material/arrow_back:",
            on_click=lambda: st.session_state.update(step=number - 1),
        )
    if number < len(STEPS):
        st.button(
            f"Next: {STEPS[number].title}",
            type="primary",
            on_click=lambda: st.session_state.update(step=number + 1),
        )
st.caption(
    "After exercise 3 of Andrew Ng's Machine Learning course, and the tutorial “'Machine Learning' "
    "course: Recoding with Python, Part 5”. The digits are from MNIST, by LeCun, Cortes and Burges."
)

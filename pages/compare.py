"""/compare: the models side by side."""

from functools import partial

import streamlit as st

from core.experiments import exploring
from core.models.quadratic import COMPONENTS, term_count
from core.pixels import FEATURES
from core.plots import confusion, figures, pictures
from pages.sections import own_data
from pages.widgets import (
    answers,
    charts,
    controls,
    course_network,
    display,
    downloads,
    figure,
    frame,
    models,
)
from pages.widgets.links import linked

PAGE_SIZE = 30
CELL_LIMIT = 60


def pick_cell(cell: str) -> None:
    truth, read = map(int, cell.split())
    st.session_state.update(true=truth, read=read)


frame.begin(
    "Compare the models",
    "Every model is scored on the course's 5,000 training digits and on 10,000 test digits. Only "
    "digits that a model has never seen say how well it reads. Pick two, and compare them.",
)
entries = models.every(controls.lambda_slider("λ for one-vs-all"), quadratic=True)
for entry, card in zip(entries, display.cards(len(entries)), strict=True):
    with card:
        display.summary(entry)
st.caption(
    f"Are polynomial features too costly? All quadratic terms of {FEATURES} pixels make "
    f"{term_count(FEATURES):,} features. The quadratic model uses those of the first {COMPONENTS} "
    f"principal components instead, which make {term_count(COMPONENTS)}."
)
course_network.offer()

by_key = {entry.key: entry for entry in entries}
st.subheader("Two models, closely", anchor=False)
with st.container(horizontal=True):
    pair = [
        by_key[st.selectbox(label, list(by_key), default, width=155, **linked(label.lower()))]
        for default, label in enumerate(["First", "Second"])
    ]
    set_name, digits = controls.digit_set("Digits", "on", ["test", "course"])
if digits.y is None:
    st.info("Your digits have no labels, so no model can be scored on them.")
    st.stop()
scores = [own_data.score(e) if set_name == "yours" else e.score(set_name) for e in pair]
mistakes, each_digit, disagreements, examples = st.tabs(
    ["Confusion", "Per digit", "Disagreements", "Examples"], **linked("show")
)

if mistakes.open:
    with mistakes:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            cell = (
                controls.digit_choice("True digit", "true", 4),
                controls.digit_choice("Read as", "read", 9),
            )
            st.caption("Or click a cell.")
        matrices = confusion.matrices(scores, cell)
        for side, column in enumerate(st.columns(2, gap="medium")):
            entry, score = pair[side], scores[side]
            with column:
                st.markdown(f"**{entry.name}**: {score.accuracy:.2%}")
                figure.show(matrices[side], f"matrix_{side}", pick_cell)
                found = score.examples(*cell)
                st.caption(f"{len(found):,} of the {cell[0]}s were read as {cell[1]}.")
                if len(found):
                    display.digit_grid(
                        digits[found[:CELL_LIMIT]].X,
                        f"{cell[0]}s that {entry.name} read as {cell[1]}",
                        12,
                    )
        downloads.menu(
            {
                f"{entry.name} (PNG)": (
                    "confusion.png",
                    partial(figures.confusion_figure, score, entry.name),
                )
                for entry, score in zip(pair, scores, strict=True)
            }
        )

if each_digit.open:
    with each_digit:
        charts.per_digit({entry.name: score for entry, score in zip(pair, scores, strict=True)})

if disagreements.open:
    with disagreements:
        first, second = scores
        found = first.disagreements(second)
        st.markdown(
            f"They disagree on **{len(found):,}** digits. {pair[0].name} is right on "
            f"{first.right_where_wrong(second):,} of those, and {pair[1].name} on "
            f"{second.right_where_wrong(first):,}. Captions read *truth: first, second*."
        )
        pages = [found[start : start + PAGE_SIZE] for start in range(0, len(found), PAGE_SIZE)]
        if pages:
            shown = pages[
                min(st.pagination(len(pages), max_visible_pages=5, **linked("page")), len(pages))
                - 1
            ]
            captions = [
                f"{first.truth[i]}: {first.predicted[i]}, {second.predicted[i]}" for i in shown
            ]
            display.tiles(pictures.digit_pictures(digits[shown].X), captions, "A digit", size=64)

if examples.open:
    with examples:
        left, right = st.columns([1, 4], gap="medium")
        with left:
            example = digits[exploring.shuffled(digits, controls.stepper("Example"), 1)]
            display.digit(example.X[0], f"A handwritten {example.labels[0]}")
            st.markdown(f"It is a **{example.labels[0]}**.")
        with right:
            answers.to_digit(entries, example.X[0], int(example.labels[0]))

"""/compare: the models side by side."""

from functools import partial

import streamlit as st

import core
from core.experiments import exploring
from core.models.quadratic import COMPONENTS, term_count
from core.pixels import FEATURES
from core.plots import comparing, confusion, figures, panels, sheets
from pages.sections import own_data
from pages.server.entry import Entry
from pages.widgets import (
    answers,
    controls,
    course_network,
    downloads,
    figure,
    frame,
    models,
)
from pages.widgets.links import linked

PAGE_SIZE = 30
CELL_LIMIT = 40


def pick_cell(cell: str) -> None:
    truth, read = map(int, cell.split())
    st.session_state.update(true=truth, read=read)


def describe(entry: Entry[core.Model]) -> str:
    seconds = f", trained in {entry.fit.seconds:.2f} s" if entry.fit else ""
    test, course = (
        "{:.1%} to {:.1%}".format(*entry.score(name).interval) for name in ("test", "course")
    )
    return (
        f"**{entry.name}.** {entry.origin} {entry.model.weight_count:,} weights{seconds}. "
        f"95% intervals: {test} on the test digits, and {course} on the course's."
    )


frame.begin("Compare the models", "Only digits that a model has never seen say how well it reads.")
overview, closely = st.columns([5, 8], gap="large")
with overview:
    chart = st.container(gap="xsmall")
    entries = models.every(controls.lambda_slider("λ for one-vs-all"), quadratic=True)
    with st.expander("About the models"):
        st.markdown("\n\n".join(map(describe, entries)))
        st.caption(
            f"Are polynomial features too costly? All quadratic terms of {FEATURES} pixels make "
            f"{term_count(FEATURES):,} features. The quadratic model uses those of the first "
            f"{COMPONENTS} principal components instead, which make {term_count(COMPONENTS)}."
        )
    course_network.offer()
with chart:
    seen = {entry.name: entry.has_seen["test"] for entry in entries if entry.has_seen.get("test")}
    both = {entry.name: (entry.score("test"), entry.score("course")) for entry in entries}
    figure.show(comparing.intervals(both), "intervals")
    st.caption("Each band is a 95% interval.")
    for name, count in seen.items():
        st.markdown(
            f":orange[Not a fair test: “{name}” was trained on {count:,} of the test digits.]"
        )

by_key = {entry.key: entry for entry in entries}
with closely.container(horizontal=True):
    pair = [
        controls.model_choice(label, label.lower(), by_key, default)
        for default, label in enumerate(["First", "Second"])
    ]
    set_name, digits = controls.digit_set("Digits", "on", ["test", "course"])
if digits.y is None:
    closely.info("Your digits have no labels, so no model can be scored on them.")
    st.stop()
scores = [own_data.score(e) if set_name == "yours" else e.score(set_name) for e in pair]
mistakes, each_digit, disagreements, examples = closely.tabs(
    ["Confusion", "Per digit", "Disagreements", "Examples"], **linked("show")
)

if mistakes.open:
    with mistakes:
        columns = st.columns(2, gap="medium")
        under = st.container(horizontal=True, vertical_alignment="bottom")
        with under:
            cell = (
                controls.digit_choice("True digit", "true", 4),
                controls.digit_choice("Read as", "read", 9),
            )
        matrices = confusion.matrices(scores, cell)
        for side, column in enumerate(columns):
            entry, score = pair[side], scores[side]
            with column, st.container(gap="xsmall"):
                st.markdown(f"**{entry.name}**: {score.accuracy:.2%}")
                figure.show(matrices[side], f"matrix_{side}", pick_cell)
                found = score.examples(*cell)
                st.caption(
                    f"{len(found):,} of the {cell[0]}s were read as {cell[1]}. Click any cell."
                )
                some = digits[found[:CELL_LIMIT]]
                if len(some):
                    what = f"A {cell[0]} that {entry.name} read as {cell[1]}"
                    figure.show(sheets.captioned(some.X, [""] * len(some), what), f"cell_{side}")
        with under:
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
        named = {entry.name: score for entry, score in zip(pair, scores, strict=True)}
        figure.show(panels.row(comparing.per_digit(named)), "per_digit")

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
            figure.show(sheets.captioned(digits[shown].X, captions, "A digit"), "disagreements")

if examples.open:
    with examples:
        picture = st.container()
        example = digits[exploring.shuffled(digits, controls.stepper("Example"), 1)]
        x, truth = example.X[0], int(example.labels[0])
        with picture:
            row = panels.row(
                panels.digit(x, f"It is a {truth}"), *answers.to_digit(entries, x, truth)
            )
            figure.show(row, "example")

"""/data: the digits themselves."""

from functools import partial

import streamlit as st

from core.experiments import exploring
from core.files import export
from core.plots import figures, pictures
from pages.sections import own_data
from pages.server import sets
from pages.widgets import controls, display, downloads, frame, models
from pages.widgets.links import linked

frame.begin(
    "The digits",
    "The course's data is 5,000 handwritten digits from MNIST, 500 of each, shrunk to 20 × 20 "
    "pixels. Shuffle them, pick one digit to see how differently people write it, and look closely "
    "at the numbers that a model gets.",
)
baseline = models.one_vs_all()
st.markdown(
    f"One-vs-all reads **{baseline.score('course').accuracy:.2%}** of them after training on them, "
    f"and **{baseline.score('test').accuracy:.2%}** of 10,000 test digits that it has never seen."
)

with st.container(horizontal=True, vertical_alignment="bottom"):
    set_name, digits = controls.digit_set("Set", "set", ["course", "test"])
    choice = st.selectbox(
        "Digit", ["all", *range(10)], width=110, disabled=digits.y is None, **linked("digit")
    )
    only = choice if isinstance(choice, int) and digits.y is not None else None
    shown = exploring.shuffled(digits, controls.shuffle(), 100, only)
    some = digits[shown]
    downloads.menu(
        {
            "The course's 5,000 (ex3data1.mat)": (
                "ex3data1.mat",
                partial(export.digits_file, sets.digits("course")),
            ),
            "This grid (PNG)": ("digits.png", partial(figures.digits_figure, some.X)),
        }
    )

left, right = st.columns(2, gap="medium")
with left:
    display.digit_grid(some.X, f"A grid of {len(some)} handwritten digits", width=440)
    place = st.slider("Look closely at number", 1, 100, width=440, **linked("example"))
if len(some):
    index = min(place, len(some)) - 1
    with right:
        display.pixel_values(some.X[index])
        label = "unlabelled" if some.y is None else f"a {some.y[index]}"
        st.caption(
            f"Row {shown[index]:,} of X is {label}. Values are in hundredths: 0 is paper, 100 is "
            "ink. Shrinking the picture overshoots a little at either end."
        )
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("From a picture to a row", anchor=False)
        st.markdown(
            "The columns are laid end to end, making one row of 400. "
            "The model never learns which pixels were neighbours."
        )
        display.unrolling(some.X[index], st.slider("Column", 0, 19, 9, **linked("column")))
else:
    right.info("This set has none of that digit.")

with right:
    if digits.y is not None:
        st.subheader("Each digit's average", anchor=False)
        averages = exploring.averages(digits) if set_name == "yours" else sets.averages(set_name)
        display.tiles(pictures.digit_pictures(averages), range(10), "The average")
    st.subheader("Why 0 is labelled 10", anchor=False)
    st.markdown(
        "The course is written for Octave, where indices start at 1. So that a label can be an "
        "index, the digit 0 became label 10. Python starts at 0, so here a 0 is a 0; use `y % 10` "
        "on the course's file."
    )

st.subheader("Bring your own digits", anchor=False)
st.caption("They stay in memory, for you alone. Then choose the set “yours” above and on Compare.")
own_data.show()

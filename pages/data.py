"""/data: the digits themselves."""

from functools import partial

import streamlit as st

from core.experiments import exploring
from core.files import export
from core.plots import figures, panels, sheets, unrolling
from pages.sections import own_data
from pages.server import sets
from pages.widgets import controls, downloads, figure, frame
from pages.widgets.links import linked

SHOWN = 100

frame.begin("The digits", "Handwritten digits from MNIST, each shrunk to 20 × 20 numbers.")
picture = st.container()
with st.container(horizontal=True, vertical_alignment="bottom"):
    set_name, digits = controls.digit_set("Set", "set", ["course", "test"])
    choice = st.selectbox(
        "Digit", ["all", *range(10)], width=110, disabled=digits.y is None, **linked("digit")
    )
    only = choice if isinstance(choice, int) and digits.y is not None else None
    shown = exploring.shuffled(digits, controls.shuffle(), SHOWN, only)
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

if len(some):
    place = min(controls.whole_number(st.query_params.get("example")) or 1, len(some))
    x = some.X[place - 1]
    st.subheader("From a picture to a row", anchor=False)
    left, right = st.columns([3, 2], gap="large")
    with right:
        column = st.slider("Column", 0, 19, 9, **linked("column"))
        st.markdown(
            "The columns are laid end to end, making one row of 400. "
            "The model never learns which pixels were neighbours."
        )
        with st.expander("Why the course labels 0 as 10"):
            st.markdown(
                "The course is written for Octave, where indices start at 1. So that a label can "
                "be an index, the digit 0 became label 10. Python starts at 0, so here a 0 is a 0; "
                "use `y % 10` on the course's file."
            )
    with left:
        note = "one row for each digit in the grid"
        table = unrolling.table(x, some.X, column, "Its row, above the table X", note)
        figure.show(panels.row(table), "unrolled")
    label = "unlabelled" if some.y is None else f"a {some.y[place - 1]}"
    parts = [
        sheets.to_pick_from(some.X, place, f"{len(some)} of the {len(digits):,}"),
        "→",
        unrolling.numbered(x, column, f"Row {shown[place - 1]:,} of X is {label}"),
    ]
    if digits.y is not None:
        averages = exploring.averages(digits) if set_name == "yours" else sets.averages(set_name)
        parts.append(sheets.averages(averages))
    with picture:
        figure.show(panels.row(*parts), "browse", lambda pick: st.query_params.update(example=pick))
else:
    picture.info("This set has none of that digit.")

st.subheader("Bring your own digits", anchor=False)
st.caption("They stay in memory, for you alone. Then choose the set “yours” above and on Compare.")
own_data.show()

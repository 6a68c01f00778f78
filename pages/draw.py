"""/draw: the visitor's own handwriting."""

import streamlit as st

from pages.sections import photo
from pages.server import cache, visitor
from pages.widgets import canvas, controls, display, frame

frame.begin(
    "Draw a digit",
    "Write a digit or a whole number, any size, anywhere. Every model answers when you lift the "
    "pen. Then try a photo, or break the picture and see which models still read it.",
)
left, right = st.columns([10, 11], gap="medium")
photos, breaking = st.tabs(["Photo", "Break it"], key="tab", bind="query-params")
st.subheader("The models", anchor=False)
lam = controls.lambda_slider("λ for one-vs-all")
entries = visitor.models(lam)

with left:
    reading = canvas.draw()
drawn = None
with right:
    if reading:
        index = canvas.overview(reading)
        drawn = reading.digits[index]
        canvas.answers(entries, reading, index)
    else:
        st.info("The canvas is empty. The answers will appear here.", icon=":material/draw:")
        for entry in entries:
            st.markdown(
                f"{entry.name} reads **{entry.score('test').accuracy:.2%}** of test digits."
            )

with photos:
    photo.show(entries)
if breaking.open:
    from pages.sections import break_it  # not before it is needed: it loads SciPy

    with breaking:
        break_it.show(entries, cache.one_vs_all(lam).model, drawn)

for entry, card in zip(entries, display.cards(len(entries)), strict=True):
    card.markdown(f"**{entry.name}**: {entry.score('test').accuracy:.2%} of test digits")
    card.caption(entry.origin)

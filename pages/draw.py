"""/draw: the visitor's own handwriting."""

import streamlit as st

from pages.sections import photo
from pages.widgets import answers, controls, display, frame, models, pad
from pages.widgets.links import linked

frame.begin(
    "Draw a digit",
    "Write a digit or a whole number, any size, anywhere. Every model answers when you lift the "
    "pen. Then try a photo, or break the picture and see which models still read it.",
)
left, right = st.columns([10, 11], gap="medium")
photos, breaking = st.tabs(["Photo", "Break it"], **linked("tab"))
st.subheader("The models", anchor=False)
lam = controls.lambda_slider("λ for one-vs-all")
entries = models.every(lam)

with left:
    reading = pad.draw()
drawn = None
with right:
    if reading:
        index = answers.overview(reading)
        drawn = reading.digits[index]
        answers.to_reading(entries, reading, index)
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
        break_it.show(entries, models.one_vs_all(lam).model, drawn)

for entry, card in zip(entries, display.cards(len(entries)), strict=True):
    card.markdown(f"**{entry.name}**: {entry.score('test').accuracy:.2%} of test digits")
    card.caption(entry.origin)

"""/classroom: starting a class, and the teacher's view of it."""

import streamlit as st

from pages.sections import class_door, class_ending, class_wall
from pages.widgets import frame, in_class
from pages.widgets.links import linked

VIEWS = ("Join", "Handwriting", "End")

seat = in_class.seat()
st.session_state.pop("taught", None)  # so that going back to the lesson leads the class there
if not seat:
    frame.begin("Make the class the experiment")
    class_door.entrances()
elif not seat.is_teacher:
    in_class.rejoin(seat)
else:
    frame.begin(f"Class {seat.room.code}")
    with st.container(horizontal=True):
        view = st.segmented_control(
            "View",
            VIEWS,
            default=VIEWS[0],
            required=True,
            label_visibility="collapsed",
            **linked("part"),
        )
        class_ending.private_key(seat.room)
    if view == "Join":
        class_door.invitation(seat)
    elif view == "Handwriting":
        class_wall.show(seat)
    else:
        class_ending.show(seat)

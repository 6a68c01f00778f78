"""The teacher's step is the class's, and a student's screen follows it until they wander off."""

import streamlit as st

from ..server.room import Place
from ..widgets import in_class
from . import progress


def place() -> Place:
    """Draws the lesson's bar, and returns the step to show."""
    seat = in_class.seat()
    if not seat:
        return progress.bar()
    room, led_to = seat.room, seat.room.place
    if seat.is_teacher:
        here = progress.bar()
        # Only when this tab moves, so that news alone never undoes a change made elsewhere.
        if st.session_state.get("taught") != here:
            st.session_state["taught"] = here
            room.move(seat.who, here)
        return here
    if seat.is_following and seat.led_to != led_to:
        progress.go(led_to)
    here = progress.bar()
    seat.led_to, seat.is_following = led_to, here == led_to
    return here

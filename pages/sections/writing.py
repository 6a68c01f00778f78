"""A student's screen while the teacher is asking for digits."""

import streamlit as st

from core.experiments import class_digits

from ..server.seat import Seat
from ..widgets import frame, pad, problems


def show(seat: Seat) -> None:
    student = seat.student
    if not student or student.digit_to_write is None:
        frame.begin("Thank you", "Look at the teacher's screen.", is_lesson=True)
        return
    digit = student.digit_to_write
    sent = f"You have sent {student.sent}. " if student.sent else ""
    frame.begin(
        f"Write the digit {digit}",
        f"{sent}Nothing goes to the teacher's screen until you press Send.",
        is_lesson=True,
    )
    with problems.shown():
        seat.draft = pad.unread(seat.draft, f"class_pen_{seat.room.code}_{student.sent}")
        if st.button(
            "Send", f"send_{student.sent}", type="primary", icon=":material/send:", width=420
        ):
            if not seat.draft:
                st.info("Write it first.")
                return
            seat.room.send(seat.who, digit, class_digits.picture(seat.draft))
            seat.draft = []
            st.rerun()

"""The ways into a class, and the teacher's screen that lets students in."""

import streamlit as st

from ..chapters import progress
from ..server import rooms, visitors
from ..server.room import MAX_STUDENTS
from ..server.seat import Seat
from ..widgets import in_class, problems, share


def entrances() -> None:
    who = visitors.current().key
    teach, learn = st.columns(2, gap="large")
    with teach, st.container(border=True):
        st.subheader("Teach", anchor=False)
        st.markdown(
            "- Students scan a code. There are no accounts and no names.\n"
            "- Their phones follow your step, and vote on each question.\n"
            "- Their handwriting fills a wall, and tests the models."
        )
        if st.button("Start a class", type="primary"):
            with problems.shown():
                in_class.take_seat(rooms.ROOMS.start(who))
                st.rerun()
        st.caption(f"For up to {MAX_STUDENTS} students and {rooms.MAX_HOURS} hours.")
        with (
            st.expander("Get a class back"),
            st.form("recover", border=False, clear_on_submit=True),
        ):
            key = st.text_input("Its private key", type="password", autocomplete="off")
            if st.form_submit_button("Take control"):
                with problems.shown():
                    in_class.take_seat(rooms.ROOMS.recover(key, who, in_class.address()))
                    st.rerun()
    with learn, st.form("join"):
        st.subheader("Join", anchor=False)
        code = st.text_input("The code on your teacher's screen", max_chars=12, autocomplete="off")
        if st.form_submit_button("Join the class"):
            with problems.shown():
                in_class.join(code)
                st.rerun()


def invitation(seat: Seat) -> None:
    room = seat.room
    link = share.address({"room": room.code}, of_the_lesson=True)
    code, words = st.columns([2, 3], gap="large")
    with code:
        share.qr_code(link, 440)
    with words:
        st.html(f'<p class="class-code" aria-label="The class\'s code">{room.code}</p>')
        st.code(link, language=None, wrap_lines=True)
        st.subheader(f"{len(room.students)} joined", anchor=False)
        if share.is_for_this_machine(link):
            st.warning(
                "This copy serves this machine only, so phones cannot open that link. Stop it, run "
                "`digit-lab --classroom`, and start the class there."
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Teach the lesson", type="primary", icon=":material/play_arrow:"):
                chapter, step = room.place
                visitors.mine().links[""] = {"chapter": str(chapter), "step": progress.label(step)}
                st.switch_page(st.session_state["pages"]["lesson"])
            st.button(
                "Close to newcomers" if room.is_open else "Open to newcomers",
                icon=":material/lock:" if room.is_open else ":material/lock_open:",
                on_click=room.admit_newcomers,
                args=[seat.who, not room.is_open],
            )
        if not room.is_open:
            st.caption("Closed: only those who have joined can come back.")

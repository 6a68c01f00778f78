"""What every page has for someone in a class: joining, news, and the way back to it."""

import streamlit as st

import core

from ..server import rooms, visitors
from ..server.room import Room
from ..server.seat import Seat
from . import assets, tab

HANDED_OVER = "This class is now run from another tab, which was given its private key."
CARRY_ON = "The lesson works all the same."


def seat() -> Seat | None:
    return visitors.current().seat


def arrive() -> None:
    """Joins the class that the link names, once the tab has said who it is."""
    visitor, code = visitors.current(), st.query_params.get("room")
    if (mine := visitor.seat) and not (mine.is_teacher or mine.student):
        visitor.seat = None
        visitor.notice = rooms.ENDED if mine.room.has_ended else HANDED_OVER
        st.query_params.pop("room", None)
    elif code and tab.is_recognised() and not (mine and mine.room.code == code):
        try:
            join(code)
        except core.InputError as error:
            visitor.notice = f"{error} {CARRY_ON}"
        if not visitor.seat or visitor.seat.room.code != code:
            del st.query_params["room"]
    if mine := visitor.seat:
        data = {"key": mine.who, "seen": mine.room.news_for(mine.who)}
        assets.component("news")(
            key=f"news_{mine.room.code}", data=data, on_news_change=lambda: None
        )


def join(code: str) -> None:
    visitor = visitors.current()
    if visitor.seat and visitor.seat.is_teacher:
        raise core.InputError("This tab is teaching a class, so it cannot join one.")
    room = rooms.ROOMS.find(code, address())
    room.join(visitor.key)
    take_seat(room)


def take_seat(room: Room) -> None:
    visitor = visitors.current()
    visitor.seat = Seat(room, visitor.key)


def address() -> str:
    return str(st.context.ip_address)


def badge() -> None:
    """For the corner of the header."""
    if not (mine := seat()):
        return
    if mine.is_teacher:
        label = f"{mine.room.code} · {len(mine.room.students)}"
        st.page_link(st.session_state["pages"]["classroom"], label=label, icon=":material/groups:")
        return
    popover = st.popover(
        "In class", type="tertiary", icon=":material/groups:", key="class", on_change="rerun"
    )
    if popover.open:
        popover.caption(f"You are in class {mine.room.code}. Your screen follows the teacher's.")
        popover.button("Leave the class", on_click=_leave)


def way_back(is_on_the_lesson: bool) -> None:
    """For a student who has wandered off."""
    if not (mine := seat()) or mine.is_teacher:
        return
    mine.is_following &= is_on_the_lesson
    if not mine.is_following and st.button(
        "Back to the class", type="primary", icon=":material/groups:"
    ):
        rejoin(mine)


def rejoin(mine: Seat) -> None:
    mine.is_following = True
    visitors.mine().links.pop("", None)  # or the lesson would open as it was left
    st.switch_page(st.session_state["pages"]["lesson"])


def _leave() -> None:
    visitors.current().seat = None
    st.query_params.pop("room", None)

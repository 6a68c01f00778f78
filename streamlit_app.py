"""Digit Lab: the list of pages, and the server's set-up."""

import streamlit as st
from starlette.middleware import Middleware

from pages.chapters import contents
from pages.server import live, news, startup, turns
from pages.server.admission import Admission
from pages.widgets import frame

# By address. They have no icons, because the browser would fetch a page's icon from Google.
PAGES = {
    "lesson": "Lesson",
    "data": "Data",
    "one_vs_all": "One-vs-all",
    "network": "Network",
    "compare": "Compare",
    "draw": "Draw",
    "check": "Check",
    "classroom": "Class",
}


def main() -> None:
    with turns.taken():
        frame.run(PAGES)
    startup.warm_up(contents.prepare)


app = st.App(
    main,
    lifespan=startup.lifespan,
    routes=[live.route(), news.route()],
    middleware=[Middleware(Admission)],
)

if __name__ == "__main__":  # AppTest runs this file as a script
    main()

"""The one upload widget. Whatever it is given goes where it belongs, and it says where."""

from contextlib import ExitStack

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile

from core.files.sources import File

from ..server import admission, reading, visitors
from ..server.belongings import Place, Receipt, Slot
from ..server.filing import Filing
from . import links, waiting

HOMES: dict[Slot, Place] = {
    "digits": "digits",
    "doubted": "digits",
    "labels": "digits",
    "weights": "weights",
    "layer": "weights",
    "course": "course",
    "photo": "photo",
}
PAGES: dict[Slot, str] = {"digits": "data", "doubted": "data", "weights": "check", "photo": "draw"}
VIEWS: dict[Slot, links.Link] = {"photo": {"tab": "Photo"}}


def ask(place: Place, label: str) -> None:
    """It is emptied as soon as it has files, so that each upload starts afresh."""
    files = st.file_uploader(
        label, accept_multiple_files=True, key=_key(place), max_upload_size=admission.LIMIT_MB
    )
    _take(place, files)


def camera() -> None:
    if shot := st.camera_input("Camera", key=f"{_key('photo')}_camera"):
        _take("photo", [shot])


def report(place: Place) -> None:
    """What is on its way, what was refused, and what the rest became."""
    uploads = visitors.mine().uploads
    if admission.was_refused(_session()):
        uploads.refusals.setdefault(place, []).append(admission.TOO_MUCH)
    if admission.is_waiting(_session()):
        st.info(
            "Other visitors' uploads are ahead of yours. It will start by itself: keep this page "
            "open.",
            icon=":material/hourglass_top:",
        )
    if uploads.readings:
        job = uploads.readings[0]
        try:
            waiting.result(job, "Reading")
        finally:
            if job.future.done() and job in uploads.readings:
                uploads.readings.remove(job)
        st.rerun()
    if refusals := uploads.refusals.get(place):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error("This could not be used.", icon=":material/error:")
            st.button("Dismiss", key=f"dismiss_{place}", on_click=refusals.clear)
        st.text("\n".join(refusals))  # it quotes names, which must not be read as Markdown
    for slot, receipt in list(uploads.receipts.items()):
        if place in (HOMES[slot], receipt.given_to):
            _show(slot, receipt, place)


def _show(slot: Slot, receipt: Receipt, place: Place) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.text(f"{receipt.files} → {receipt.became}.", width="stretch")
        if slot in PAGES and HOMES[slot] != place:
            page = st.session_state["pages"][PAGES[slot]]
            links.link_to(PAGES[slot], f"Open {page.title}", VIEWS.get(slot, {}))
        st.button(
            "OK" if slot == "course" else "Remove",  # the course's network is everyone's
            key=f"remove_{slot}",
            on_click=visitors.mine().remove_upload,
            args=[slot],
        )


def _take(place: Place, given: list[UploadedFile]) -> None:
    uploads, ids = visitors.mine().uploads, [each.file_id for each in given]
    if not given or ids == uploads.taken:
        return

    # From here Streamlit is not called, so it cannot stop the script with files half taken.
    filing, files, held = Filing(place), [], ExitStack()
    uploads.taken, uploads.count = ids, uploads.count + 1
    filing.refusals.clear()
    for each in given:
        if (body := admission.claim(_session(), each.file_id)) and body.file:
            held.callback(body.release)
            files.append(File(body.name, body.file))
        elif each.size:  # AppTest has no server, and so no middleware
            files.append(File(each.name, each.getvalue()))
        else:
            filing.refusals.append("A file arrived while this tab was away. Upload it again.")
    reading.start(files, filing, held.close)
    st.rerun()


def _key(place: Place) -> str:
    return f"{place}_upload_{visitors.mine().uploads.count}"


def _session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""

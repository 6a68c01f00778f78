"""One box on /check for whatever a learner's program printed: a number, or a shape error."""

import streamlit as st

import core
from core.homework.numbers import HANDOUT_LAMBDAS, QUESTIONS, Diagnosis, Question, Verdict, diagnose
from core.homework.reference.cases import COST_CASE, Part
from core.homework.reference.mistakes import STOPPED_EARLY, Figure
from core.homework.shapes.clash import Clash
from core.homework.shapes.messages import recognise
from core.plots import misfit

from ..widgets import figure
from ..widgets.links import linked

MAX_LENGTH = 50_000  # characters: a notebook's traceback through SciPy has about 10,000
CONDITIONS = {
    Part.COST: f"The course's small case: {COST_CASE}.",
    Part.GRADIENT: f"All four entries, for the course's small case: {COST_CASE}.",
    Figure.ONE_VS_ALL_ACCURACY: "On the 5,000 training digits, at λ = 0.1.",
    Figure.NETWORK_ACCURACY: "On the 5,000 training digits, with the course's ex3weights.mat.",
    Figure.NETWORK_COST: "On the 5,000, with the course's ex3weights.mat or ex4weights.mat.",
}


def show() -> None:
    typed = st.text_input(
        "What did you get?",
        placeholder="Paste a number or a shape error",
        on_change=_keep_only_the_error,
        **linked("got"),
    )
    if len(typed) > MAX_LENGTH:
        st.error(f"That is over {MAX_LENGTH:,} characters. Paste only its last lines.")
    elif clash := recognise(typed):
        _show_clash(clash)
        return
    name = st.selectbox("What did you compute?", list(QUESTIONS), **linked("what"))
    if typed.strip() and len(typed) <= MAX_LENGTH:
        _show_number(QUESTIONS[name], typed)
    st.caption(CONDITIONS[QUESTIONS[name]])


def _keep_only_the_error() -> None:
    """The box is in the link, and a traceback is long and names the learner's own folders."""
    if clash := recognise(st.session_state["got"][-MAX_LENGTH:]):
        st.session_state["got"] = clash.quoted


def _show_clash(clash: Clash) -> None:
    if clash.is_drawable:
        figure.show(misfit.draw(clash), "misfit")
    st.markdown(clash.problem)
    if clash.cures:
        st.info("\n\n".join(clash.cures))
    st.caption(clash.legend)


def _show_number(question: Question, typed: str) -> None:
    try:
        diagnosis = diagnose(question, typed)
        if question is Figure.NETWORK_COST and not diagnosis.is_lambda_pasted:
            lam = st.radio("At which λ?", HANDOUT_LAMBDAS, None, horizontal=True, **linked("at"))
            diagnosis = diagnose(question, typed, lam)
    except core.InputError as error:
        st.error(str(error))
        return
    _show_verdict(diagnosis)
    for cause in diagnosis.causes:
        also = "One mistake gives it too. " if diagnosis.is_right else ""
        is_fault = diagnosis.verdict is Verdict.NOT_RIGHT and cause is not STOPPED_EARLY
        box = st.warning if is_fault else st.info
        box(f"{also}**{cause.name}.** {cause.hint}")


def _show_verdict(found: Diagnosis) -> None:
    both = f"Yours: {found.yours}. Right: {found.right}."
    if found.is_right:
        where = "" if found.lam is None else f" at λ = {found.lam:g}"
        untested = " That leaves the penalty untested, so try λ = 1 too." if found.lam == 0 else ""
        st.success(f"That is the right value{where}.{untested}", icon=":material/check:")
    elif found.verdict is Verdict.NEEDS_LAMBDA:
        st.info(f"Choose the λ that you used. Right: {found.right}.")
    elif found.verdict is Verdict.NEEDS_DIGITS:
        st.markdown(f"{both} Print more digits, since this gives the same ones:")
    elif found.causes:
        st.markdown(f"{both} {'Likely cause' if len(found.causes) == 1 else 'Possible causes'}:")
    elif found.fits:
        st.info(f"{both} But yours is a right value of **{found.fits}**. Did you compute that?")
    else:
        st.warning(f"No known mistake gives that. {both} Try the code check.")

"""Models that all visitors share. Each is made once, however many ask at once.

The caches hold a job rather than its result, so that everyone who waits sees its progress.
"""

from functools import partial

import streamlit as st

import core
from core.models import bundled, course_weights
from core.one_vs_all import LAMBDA_STOPS
from core.solvers.names import named_solver
from core.solvers.solution import EXACT

from . import sets
from .entry import Entry
from .jobs import QUICK, SLOW, Job

DEFAULT_LAMBDA = 0.1
COURSE_DIGITS = "the course's 5,000 digits"

Curve = dict[str, list[float]]  # accuracy at each of the stops, by set


def one_vs_all(
    lam: float = DEFAULT_LAMBDA, solver: str = "tuned", rate: float = 1.0
) -> Job[Entry[core.Network]]:
    if solver == "tuned" and lam in LAMBDA_STOPS:
        return _at_stop(lam)
    return _elsewhere(lam, solver, rate if solver == "gd" else 1.0)


# The stops are cached apart, so that typed values never push one out.
@st.cache_resource(max_entries=len(LAMBDA_STOPS), show_spinner=False, validate=Job.is_usable)
def _at_stop(lam: float) -> Job[Entry[core.Network]]:
    return Job(QUICK, partial(_train, lam, "tuned", 1.0))


@st.cache_resource(max_entries=64, show_spinner=False, validate=Job.is_usable)
def _elsewhere(lam: float, solver: str, rate: float) -> Job[Entry[core.Network]]:
    is_quick = solver == "tuned" and lam >= LAMBDA_STOPS[0]
    return Job(QUICK if is_quick else SLOW, partial(_train, lam, solver, rate))


def _train(
    lam: float, solver: str, rate: float, job: Job[Entry[core.Network]]
) -> Entry[core.Network]:
    course = sets.digits("course")
    solve = named_solver(solver, rate, job.report, tolerance=EXACT)
    fit = core.train_one_vs_all(course.X, course.labels, lam, solve)
    origin = f"Trained here on {COURSE_DIGITS}, λ = {lam:g}."
    return Entry("one-vs-all", "One-vs-all", fit.model, origin, fit)


@st.cache_resource(show_spinner=False, validate=Job.is_usable)
def lambda_curve() -> Job[Curve]:
    def work(job: Job[Curve]) -> Curve:
        course = sets.digits("course")
        scored = {
            "Training": course,
            "Validation": core.load_digits("validation").unpacked(),
            "Test": sets.digits("test"),
        }
        curve: Curve = {name: [] for name in scored}
        for _lam, model in core.lambda_curve(course.X, course.labels, tolerance=EXACT):
            job.report(len(curve["Test"]) / len(LAMBDA_STOPS))
            for name, digits in scored.items():
                curve[name].insert(0, core.evaluate(model, digits).accuracy)
        return curve

    return Job(QUICK, work)


def network() -> Entry[core.Network]:
    """The pretrained network: the course's once its file is here, and ours until then."""
    return _network(course_weights.available())


@st.cache_resource(max_entries=2, show_spinner=False)
def _network(is_course: bool) -> Entry[core.Network]:
    if is_course:
        origin = f"The course's own weights, trained on {COURSE_DIGITS}."
        return Entry("network", "Course network", course_weights.load(), origin)
    origin = f"Ours, not the course's: trained by our backpropagation on {COURSE_DIGITS}."
    return Entry("network", "Our network", bundled.network(), origin)


@st.cache_resource(show_spinner=False, validate=Job.is_usable)
def quadratic() -> Job[Entry[core.Model]]:
    def work(_: Job[Entry[core.Model]]) -> Entry[core.Model]:
        course = sets.digits("course")
        fit = core.train_quadratic(course.X, course.labels)
        terms = fit.model.classifier.sizes[0]
        origin = f"One-vs-all on {terms} quadratic terms, trained here on {COURSE_DIGITS}."
        return Entry("quadratic", "Quadratic", fit.model, origin, fit)

    return Job(QUICK, work)


@st.cache_resource(show_spinner=False)
def convnet() -> Entry[core.Model]:
    origin = "Trained on MNIST's 60,000, pen-written digits, typefaces and scribbles."
    return Entry("convolutional", "Convolutional", bundled.convnet(), origin)

"""Digits and models that all visitors share. Each is made once, however many ask at once."""

import gc
import threading
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

import streamlit as st
from threadpoolctl import threadpool_limits

import core
from core.arrays import Matrix
from core.evaluation import Score
from core.experiments import exploring
from core.models import bundled, course_weights
from core.one_vs_all import LAMBDA_STOPS
from core.solvers.names import named_solver
from core.solvers.solution import EXACT

from . import memory
from .jobs import QUICK, SLOW, Job

DEFAULT_LAMBDA = 0.1
COURSE_DIGITS = "the course's 5,000 digits"

# Visitors already fill the cores, and BLAS threads that compete with them slow everyone down.
threadpool_limits(1, "blas")
memory.use_few_heaps()

M_co = TypeVar("M_co", bound=core.Model, covariant=True)


@dataclass(frozen=True, eq=False)
class Entry(Generic[M_co]):
    """A model as the pages present it."""

    name: str
    model: M_co
    origin: str
    fit: core.Fit[M_co] | None = None
    _scores: dict[str, Score] = field(default_factory=dict)
    _scoring: threading.Lock = field(default_factory=threading.Lock)

    def score(self, set_name: str) -> Score:
        if set_name not in self._scores:
            with self._scoring:
                if set_name not in self._scores:
                    self._scores[set_name] = core.evaluate(self.model, digits(set_name))
        return self._scores[set_name]


@st.cache_resource(max_entries=2, show_spinner=False)
def digits(name: str) -> core.Digits:
    return core.load_digits(name).unpacked()


@st.cache_resource(max_entries=2, show_spinner=False)
def averages(name: str) -> Matrix:
    return exploring.averages(digits(name))


def one_vs_all(
    lam: float = DEFAULT_LAMBDA, solver: str = "tuned", rate: float = 1.0
) -> Entry[core.Network]:
    if solver == "tuned" and lam in LAMBDA_STOPS:
        return _at_stop(lam).result("Training")
    return _elsewhere(lam, solver, rate if solver == "gd" else 1.0).result("Training")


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
    course = digits("course")
    solve = named_solver(solver, rate, job.report, tolerance=EXACT)
    fit = core.train_one_vs_all(course.X, course.labels, lam, solve)
    return Entry("One-vs-all", fit.model, f"Trained here on {COURSE_DIGITS}, λ = {lam:g}.", fit)


def lambda_curve() -> dict[str, list[float]]:
    """Accuracy at each of the stops, by set."""
    return _lambda_curve().result("Training at every λ")


@st.cache_resource(show_spinner=False, validate=Job.is_usable)
def _lambda_curve() -> Job[dict[str, list[float]]]:
    def work(job: Job[dict[str, list[float]]]) -> dict[str, list[float]]:
        course = digits("course")
        sets = {
            "Training": course,
            "Validation": core.load_digits("validation").unpacked(),
            "Test": digits("test"),
        }
        curve: dict[str, list[float]] = {name: [] for name in sets}
        for _lam, model in core.lambda_curve(course.X, course.labels, tolerance=EXACT):
            job.report(len(curve["Test"]) / len(LAMBDA_STOPS))
            for name, each in sets.items():
                curve[name].insert(0, core.evaluate(model, each).accuracy)
        return curve

    return Job(QUICK, work)


def network() -> Entry[core.Network]:
    """The pretrained network: the course's once its file is here, and ours until then."""
    return _network(course_weights.available())


@st.cache_resource(max_entries=2, show_spinner=False)
def _network(is_course: bool) -> Entry[core.Network]:
    if is_course:
        origin = f"The course's own weights, trained on {COURSE_DIGITS}."
        return Entry("Course network", course_weights.load(), origin)
    origin = f"Ours, not the course's: trained by our backpropagation on {COURSE_DIGITS}."
    return Entry("Our network", bundled.network(), origin)


def quadratic() -> Entry[core.Model]:
    return _quadratic().result("Training on quadratic terms")


@st.cache_resource(show_spinner=False, validate=Job.is_usable)
def _quadratic() -> Job[Entry[core.Model]]:
    def work(_: Job[Entry[core.Model]]) -> Entry[core.Model]:
        fit = core.train_quadratic(digits("course").X, digits("course").labels)
        terms = fit.model.classifier.sizes[0]
        origin = f"One-vs-all on {terms} quadratic terms, trained here on {COURSE_DIGITS}."
        return Entry("Quadratic", fit.model, origin, fit)

    return Job(QUICK, work)


@st.cache_resource(show_spinner=False)
def convnet() -> Entry[core.Model]:
    origin = "Trained on MNIST's 60,000, pen-written digits, typefaces and scribbles."
    return Entry("Convolutional", bundled.convnet(), origin)


@st.cache_resource(show_spinner=False)
def warm_up() -> None:
    """Once the first page is out, prepare the others in the background."""
    threading.Thread(target=_warm, name="warm-up", daemon=True).start()


def _warm() -> None:
    _lambda_curve().result(None)
    entries: list[Entry[core.Model]] = [_at_stop(lam).result(None) for lam in LAMBDA_STOPS]
    for entry in [*entries, network(), _quadratic().result(None), convnet()]:
        entry.score("course")
        entry.score("test")
    core.read_strokes([[(0, 0), (0, 100)]])
    gc.freeze()  # all this lives on, so later collections need not walk through it

"""The sample solutions, and a quick way to check one without a child process."""

from pathlib import Path

import nbformat
import pytest

from core.homework.calling.limits import contained
from core.homework.checking import HELPERS_FIRST, Checker, conclude
from core.homework.loading.definitions import load
from core.homework.loading.old_code import old_libraries
from core.homework.report import Report

SOLUTIONS = Path(__file__).parents[2] / "solutions"
STYLES = {path.stem[:-5]: path.read_text("utf-8") for path in sorted(SOLUTIONS.glob("*_form.py"))}
TUTORIAL, COURSE = STYLES["tutorial"], STYLES["course"]


def check_here(path, parts=HELPERS_FIRST, **settings):
    with contained(), old_libraries():
        results = list(Checker(load([path], pytest.fail), **settings).results(parts))
    return conclude(results) if parts is HELPERS_FIRST else Report(tuple(results))


def case(name):
    return (SOLUTIONS / "cases" / f"{name}.py.txt").read_bytes()


def verdicts(report):
    return {r.part.value: r.verdict for r in report.results if r.verdict != "not found"}


def notebook(*cells):
    cells = list(map(nbformat.v4.new_code_cell, cells))
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells), ensure_ascii=False)

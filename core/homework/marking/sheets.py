"""What marking writes: the marks, each student's feedback, and a summary for the teacher."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import InputError
from ..reference.cases import Part
from ..report import Verdict
from .marks import Marked

MARKS, SUMMARY, FEEDBACK = "marks.csv", "summary.txt", "feedback"
# A spreadsheet would take these for a formula, a date, a truth value or a number that it rewrites.
NOT_KEPT_AS_TEXT = re.compile(
    r"(?![1-9]\d{0,10}\Z)(\s*[-=+@].*|[\t\r].*|true|false|[\s.]*\d[-\d\s.,:/+%e]*"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|march|april|june|july)[- ]?\d+)",
    re.IGNORECASE | re.DOTALL,
)
MAX_NAME_BYTES = 200  # of a feedback file; file systems stop at 255


def make_room(out: Path) -> None:
    """Before any marking, so that a refusal costs no time."""
    for name in (MARKS, SUMMARY, FEEDBACK):
        if (out / name).exists():
            raise InputError(f"{out / name} is already there. Choose another --out.")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out} was not made: {error.strerror}.") from error


def write(out: Path, marks: Sequence[Marked], parts: Sequence[Part]) -> None:
    files = {out / MARKS: table(marks, parts), out / SUMMARY: summary(marks, parts)}
    for marked, name in zip(marks, _file_names(marks), strict=True):
        files[out / FEEDBACK / name] = feedback(marked, parts)
    try:
        (out / FEEDBACK).mkdir()
        for path, text in files.items():
            with path.open("xb") as file:
                file.write(text.encode("utf-8", "backslashreplace"))
    except OSError as error:
        raise InputError(f"{error.filename} was not written: {error.strerror}.") from error


def table(marks: Sequence[Marked], parts: Sequence[Part]) -> str:
    rows = io.StringIO()
    writer = csv.writer(rows)
    writer.writerow(["student", *(part.value for part in parts), "points"])
    for marked in marks:
        verdicts = (result.verdict for result in marked.results(parts))
        writer.writerow([_as_text(marked.submission.student), *verdicts, marked.points(parts)])
    # Excel reads UTF-8 only after a byte-order mark, which other programs would rather not meet.
    return rows.getvalue() if rows.getvalue().isascii() else f"\ufeff{rows.getvalue()}"


def feedback(marked: Marked, parts: Sequence[Part]) -> str:
    results = marked.results(parts)
    sections = [f"{marked.submission.student}: {marked.points(parts)} of {len(parts)} points"]
    sections += [marked.problem, "\n".join(map(str, results))]
    if any(result.verdict is Verdict.NOT_CHECKED for result in results):
        sections.append("A part that was not checked has no point yet. Ask your teacher to look.")
    shown = marked.report.shown if marked.report else ()
    if extra := [str(r) for r in shown if r.verdict.is_attempt and r.part not in parts]:
        sections.append("\n".join(["Not required, and so not counted:", *extra]))
    return "\n\n".join(filter(None, sections)) + "\n"


def summary(marks: Sequence[Marked], parts: Sequence[Part]) -> str:
    mean = sum(marked.points(parts) for marked in marks) / len(marks)
    lines = [f"Marked {len(marks)}. The mean is {mean:.1f} of {len(parts)} points."]
    for heading, items in {
        "Parts:": _by_part(marks, parts),
        "Mistakes, and how many students made each:": _mistakes(marks, parts),
        "For a person to look at:": _for_a_person(marks, parts),
    }.items():
        if listed := [f"  {item}" for item in items]:
            lines += ["", heading, *listed]
    return "\n".join(lines) + "\n"


def _by_part(marks: Sequence[Marked], parts: Sequence[Part]) -> Iterator[str]:
    width = max(len(part.value) for part in parts)
    for part in parts:
        counts = Counter(marked.results([part])[0].verdict for marked in marks)
        told = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
        yield f"{part.value:<{width}}  {told}"


def _mistakes(marks: Sequence[Marked], parts: Sequence[Part]) -> Iterator[str]:
    made = (dict.fromkeys(r.mistake for r in each.results(parts) if r.mistake) for each in marks)
    for mistake, count in Counter(name for names in made for name in names).most_common():
        yield f"{count:>3}  {mistake}"


def _for_a_person(marks: Sequence[Marked], parts: Sequence[Part]) -> Iterator[str]:
    for marked in marks:
        student = marked.submission.student
        unsure = [r.part.value for r in marked.results(parts) if r.verdict is Verdict.NOT_CHECKED]
        if marked.submission.shares_name:
            yield f"{student}: another entry has the same name, and each was marked."
        if marked.problem:
            yield f"{student}: {'not checked. ' if unsure else ''}{marked.problem}"
        elif unsure:
            yield f"{student}: not checked: {', '.join(unsure)}."


def _as_text(name: str) -> str:
    return f"'{name}" if NOT_KEPT_AS_TEXT.fullmatch(name) else name


def _file_names(marks: Sequence[Marked]) -> Iterator[str]:
    """Distinct even where the file system ignores case."""
    used = set()
    for marked in marks:
        name = marked.submission.student.encode(errors="replace")[:MAX_NAME_BYTES]
        stem = name.decode(errors="ignore")
        while stem.casefold() in used:
            stem += "_"
        used.add(stem.casefold())
        yield f"{stem}.txt"

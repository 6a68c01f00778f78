import csv
import io
import zipfile

import pytest
from click.testing import CliRunner

from core import InputError
from core.cli.commands import main
from core.homework.marking import marks, sheets, submissions
from core.homework.marking.marks import Marked
from core.homework.marking.submissions import Copy, Submission
from core.homework.reference.cases import Part
from core.homework.report import Report
from core.homework.several import students_in

RIGHT = "import numpy as np\ndef sigmoid(z): return 1 / (1 + np.exp(-z))\n"
FLIPPED = RIGHT.replace("-z", "z")
COST = "def lrCostFunction(theta, X, y, lam): pass\n"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def mark(folder, out, *options):
    return CliRunner().invoke(main, ["mark", str(folder), "--out", str(out), *options])


def test_a_class_is_marked_and_each_fault_costs_only_its_author(tmp_path):
    entries = {
        "ada/work/ex3.py": RIGHT,
        "bo.py": FLIPPED,
        "bo.zip": zipped({"ex3/ex3.py": FLIPPED, "__MACOSX/ex3/ex3.py": b"\0"}),
        "cy.py": "def sigmoid(z):\n    while True: pass\n",
        "di.zip": b"PK, and no more",
        "ed.py": "",
        "flo.rar": b"Rar!",
        "gus.pdf": b"%PDF",
        ".DS_Store": b"\0",
    }
    folder, out = fill(tmp_path, entries), tmp_path / "out"
    result = mark(folder, out, "--parts", "Sigmoid, cost", "--timeout", "15")
    assert result.exit_code == 0
    assert list(csv.reader((out / "marks.csv").read_text().splitlines())) == [
        ["student", "sigmoid", "cost", "points"],
        ["ada", "correct", "not found", "1"],
        ["bo.py", "wrong", "not found", "0"],
        ["bo.zip", "wrong", "not found", "0"],
        ["cy", "wrong", "not found", "0"],
        ["di", "not checked", "not checked", "0"],
        ["ed", "not found", "not found", "0"],
        ["flo", "not checked", "not checked", "0"],
        ["gus", "not found", "not found", "0"],
    ]
    assert "2  The sigmoid's sign is flipped" in result.stdout
    assert "di: not checked. di.zip is not a zip" in (out / "summary.txt").read_text("utf-8")
    assert "Hint:" in (out / "feedback/bo.zip.txt").read_text("utf-8")
    assert "no sandbox" in result.stderr and "8/8" in result.stderr


@pytest.mark.parametrize("options", [[], ["--parts", "costs"]])
def test_nothing_is_overwritten_or_marked_on_bad_input(tmp_path, options):
    fill(tmp_path, {"class/ada.pdf": "", "out/marks.csv": "earlier"})
    out = tmp_path / ("new" if options else "out")
    result = mark(tmp_path / "class", out, *options)
    assert result.exit_code == 2 and "1/1" not in result.stderr
    assert (tmp_path / "out/marks.csv").read_text() == "earlier"


def test_a_fault_of_ours_is_not_the_students(tmp_path, monkeypatch):
    monkeypatch.setattr(marks, "check_solution", lambda *_: 1 / 0)
    marked = marks.mark(Submission("ada", fill(tmp_path, {"ada.py": RIGHT})), 10)
    assert marked.results([Part.SIGMOID])[0].verdict == "not checked"


def test_only_code_is_copied_even_from_a_zip_in_a_folder(tmp_path):
    files = {"ex3\\a.m": "", "data.mat": "", ".git/b.py": "", "env/pyvenv.cfg": "", "env/c.py": ""}
    Copy(tmp_path / "copy").take(fill(tmp_path / "ada", {"work.zip": zipped(files)}))
    assert [path.name for path in (tmp_path / "copy").rglob("*") if path.is_file()] == ["a.m"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../../out.py": ""}, "leads outside"),
        ({"C:\\out.py": ""}, "leads outside"),
        ({"a.py": " " * 2**21}, "over the limit"),
        ({f"{n}.py": "" for n in range(11)}, "over the limit"),
        ({"b.zip": zipped({"c.zip": zipped({"a.py": ""})})}, "more zips"),
    ],
)
def test_zips_are_bounded(tmp_path, monkeypatch, files, words):
    monkeypatch.setattr(submissions, "MAX_COPY_MB", 1)
    monkeypatch.setattr(submissions, "MAX_COPIED_FILES", 10)
    with pytest.raises(InputError, match=words):
        Copy(tmp_path / "copy").take(fill(tmp_path, {"ada.zip": zipped(files)}) / "ada.zip")
    assert not (tmp_path / "out.py").exists()


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    changed = ["=1+1", "+x", "@x", "-x", "007", "3-4", "1e5", "1234567890123456", "Mar 3", "TRUE"]
    kept = ["Zoë", 'Lee, "Al"', "20231234", "01_ada", "Mark 2", "zoë"]
    marked = [Marked(Submission(name, tmp_path), Report(())) for name in changed + kept]
    sheets.write(tmp_path, marked, [Part.COST])
    text = (tmp_path / "marks.csv").read_text("utf-8")
    assert text.startswith("\ufeff")
    names = [row[0] for row in csv.reader(text.splitlines()[1:])]
    assert names == [f"'{name}" for name in changed] + kept
    assert len({path.name.lower() for path in (tmp_path / "feedback").iterdir()}) == len(names)


@pytest.mark.parametrize(
    ("files", "is_a_class"),
    [
        (["ada/ex3.py", "bo/mine.py"], True),
        (["ada.py", "bo.py", "cy.py"], True),
        (["1001/ex3/lrCostFunction.m", "1002/lrCostFunction.m"], True),
        (["student1/a.py", "student2/a.py"], True),
        (["ex3/a.py", "ex4/a.py"], False),
        (["machine-learning-ex3/ex3.py", "ex3 (old copy)/ex3.py", "Octave/ex3.m"], False),
        (["digits.py", "experiment.py", "utils.py"], False),
    ],
)
def test_a_class_is_told_from_one_students_folder(tmp_path, files, is_a_class):
    assert bool(students_in(fill(tmp_path, dict.fromkeys(files, COST)))) == is_a_class


def test_check_points_to_mark(tmp_path):
    fill(tmp_path, {"ada.zip": zipped({"ex3.py": RIGHT}), "bo/ex3.py": FLIPPED})
    result = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert result.exit_code == 2 and "digit-lab mark" in result.stderr

import shutil

import pytest
from click.testing import CliRunner

from core.cli.commands import main
from core.homework.languages import check_solution
from core.homework.octave import process
from core.homework.octave.source import Function
from core.homework.reference.cases import Part
from core.homework.report import NothingFound
from tests.support.server import ROOT

SOLUTION = ROOT / "tests/solutions/octave"
needs_octave = pytest.mark.skipif(not process.installed(), reason="Octave is not installed")
UNTOUCHED_PREDICT = """function p = predict(Theta1, Theta2, X)
m = size(X, 1);  % to be written
p = zeros(size(X, 1), 1);
end
"""


@pytest.fixture
def take(tmp_path):
    """Copies a file of the right solution, with each (old, new) changed."""

    def take(name, *changes, to=None):
        text = (SOLUTION / name).read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / (to or name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return take


def verdicts(report):
    return {r.part.value: str(r.verdict) for r in report.results if r.verdict != "not found"}


@needs_octave
def test_a_right_solution_passes_and_only_its_functions_run(tmp_path, take):
    shutil.copytree(SOLUTION, tmp_path / "my course's λ")
    trace = f"fclose(fopen('{tmp_path / 'ran'}', 'w'));\n"
    folder = tmp_path / "my course's λ/ex3"
    for name in ("ex3.m", ".octaverc", "PKG_ADD"):
        (folder / name).write_text(trace)
    (folder / "submit.m").write_text(f"function submit()\n{trace}end\n")
    noise = "pause; keyboard; figure; plot(X); input('?'); submit(); disp(X); X\nbias ="
    take("ex3/predict.m", ("bias =", noise), ("end\n", f"end\n{trace}"), to=folder / "predict.m")
    report = check_solution([tmp_path])
    assert report.passed and len(verdicts(report)) == 10
    assert not (tmp_path / "ran").exists()


@needs_octave
def test_mistakes_are_named_and_cost_only_their_own_parts(tmp_path, take):
    take("ex3/sigmoid.m", ("-z", "z"))
    take("ex3/lrCostFunction.m", ("[0; theta(2:end)]", "theta"))
    take("ex3/oneVsAll.m")
    take("ex3/predict.m")
    take("ex3/predictOneVsAll.m", ("all_theta'", "all_theta"))
    take("ex4/sigmoid.m")
    take("ex4/sigmoidGradient.m", (" .* ", " \N{ASTERISK OPERATOR} "))
    take("ex4/nnCostFunction.m", (" + lambda * W1", ""), (" + lambda * W2", ""))
    take("ex4/randInitializeWeights.m", ("2 * ", ""), (" - 1", ""))
    report = check_solution([tmp_path])
    right = [result.part for result in report.results if result.verdict.is_right]
    assert right == [Part.TRAINING, Part.NETWORK_PREDICTION, Part.NETWORK_COST]
    assert report["cost"].mistake == report["gradient"].mistake == "The bias is penalised"
    assert "theta(2:end)" in str(report["cost"])
    assert report["network gradient"].mistake == "The penalty is missing"
    assert "ex3/predictOneVsAll.m, line 2: operator *" in str(report["one-vs-all prediction"])
    assert "ex4/sigmoidGradient.m, line 2: " in str(report["sigmoid gradient"])
    assert "ex3/sigmoid.m: wrong" in str(report["sigmoid"])
    assert "ex4/sigmoid.m: correct" in str(report["sigmoid"])


@needs_octave
def test_given_and_untouched_files_are_not_work(tmp_path, take):
    take("ex3/sigmoid.m")
    (tmp_path / "ex3/predict.m").write_text(UNTOUCHED_PREDICT)
    take("ex4/predict.m")
    report = check_solution([tmp_path])
    assert (verdicts(report), report.exit_status) == ({"network prediction": "not written yet"}, 2)
    with pytest.raises(NothingFound):
        check_solution([tmp_path / "ex4"])


@needs_octave
@pytest.mark.parametrize(
    ("line", "verdict"),
    [("grad = zeros(size(theta));", "not written yet"), ("grad = 0 * theta;", "wrong")],
)
def test_a_cost_may_be_written_before_its_gradient(take, line, verdict):
    file = take("ex3/lrCostFunction.m", ("grad = (X' * (h - y) + lambda * weights) / m;", line))
    assert verdicts(check_solution([file])) == {"cost": "correct", "gradient": verdict}


@needs_octave
@pytest.mark.parametrize(
    ("line", "verdict", "words"),
    [
        ("z = z + 0 * sum(z, 'all');", "not checked", "sum(A(:))"),
        ("z = logsig(z);", "not checked", "logsig.m"),
        ("z = sigmod(z);", "wrong", "line 2: 'sigmod' undefined"),
        ("while true, end", "wrong", "stopped after"),
        ("hoard = ones(3e7, 1); while true, end", "wrong", "MB of memory"),
        ("exit;", "wrong", "ends Octave"),
    ],
)
def test_what_cannot_run_spoils_one_part(tmp_path, take, monkeypatch, line, verdict, words):
    monkeypatch.setattr("core.homework.allowance.MEMORY_MB", 200)
    take("ex4/sigmoidGradient.m", ("g = sigmoid(z) ", f"{line}\ng = sigmoid(z) "))
    take("ex4/randInitializeWeights.m")
    report = check_solution([tmp_path], seconds=12 if "after" in words else 60)
    assert verdicts(report) == {"sigmoid gradient": verdict, "random initialisation": "correct"}
    assert words in str(report)


@needs_octave
def test_one_file_may_hold_several_functions_in_any_encoding(tmp_path):
    parts = [(SOLUTION / f"ex3/{name}.m").read_text() for name in ("sigmoid", "predict")]
    (tmp_path / "ada (1).m").write_bytes(
        ("% 预测\r\nerror('ran')\n" + "".join(parts)).encode("gbk")
    )
    report = check_solution([tmp_path / "ada (1).m"])
    assert verdicts(report) == {"sigmoid": "correct", "network prediction": "correct"}


@needs_octave
def test_as_chooses_a_function_and_both_languages_count(tmp_path, take):
    take("ex4/sigmoidGradient.m", ("sigmoidGradient", "slope"), to="slope.m")
    (tmp_path / "a.py").write_text("import numpy as np\ndef sigmoid(z): return 1 / (1 + np.exp(z))")
    result = CliRunner().invoke(main, ["check", str(tmp_path), "--as", "sigmoid-gradient=slope"])
    assert result.exit_code == 1
    assert "correct (slope)" in result.output and "sign is flipped" in result.output


@needs_octave
def test_helpers_are_found_in_other_folders_but_never_replace_octaves_own(tmp_path, take):
    take("ex3/sigmoid.m", ("sigmoid", "squash"), to="lib/squash.m")
    take("ex3/sigmoid.m", ("sigmoid", "ones"), to="lib/ones.m")
    take("ex3/predict.m", ("sigmoid", "squash"))
    (tmp_path / "ex3/data.m").write_text("1;\n" * 400_000)
    assert verdicts(check_solution([tmp_path])) == {"network prediction": "correct"}


@needs_octave
def test_a_right_copy_in_the_same_folder_does_not_vouch(tmp_path, take):
    take("ex3/sigmoid.m", ("-z", "z"), to="a.m")
    take("ex3/sigmoid.m", to="b.m")
    report = check_solution([tmp_path])
    assert report.exit_status == 1 and "b.m: correct" in str(report)


def test_without_octave_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = CliRunner().invoke(main, ["check", str(SOLUTION)])
    assert result.exit_code == 2 and "octave.org" in result.stderr
    assert set(verdicts(check_solution([SOLUTION])).values()) == {"not checked"}


def test_comments_and_strings_are_told_apart():
    text = "function g = f(z) % a\n%{\ng = 1;\n%}\ng = z'; disp('5% off') # it's\nend"
    assert Function("f", SOLUTION, text).own_work == "g=z';disp('5%off')"

import subprocess
import sys
from unittest.mock import MagicMock

import pytest
from click.testing import CliRunner

from core.cli import launcher
from core.cli.commands import main
from tests.support.files import kaggle, npz
from tests.support.paper import page
from tests.support.pen import write
from tests.support.server import ROOT, free_port


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line, catch_exceptions=False)


def test_train_prints_the_accuracies_and_score_reads_them_back(run):
    assert "96.46% of 5,000\nTest accuracy: 89.50%" in run("train").output
    for line in ("train --lambda 10 --save w.mat", "score w.mat"):
        assert "91.86% of 5,000\nTest accuracy: 89.96%" in run(line).output


def test_own_data(run, tmp_path, unseen):
    (tmp_path / "d.csv").write_bytes(kaggle(unseen[:300]).content)
    assert "100.00% of 300" in run("train --data d.csv --save w.csv").output
    run("score w.csv --data d.csv --predictions p.csv")
    assert (tmp_path / "p.csv").read_text().startswith("ImageId,Label\n1,7\n2,2\n")


def test_saving_never_overwrites(run, tmp_path):
    (tmp_path / "w.mat").write_text("earlier work")
    assert run("train --save w.mat").exit_code == 2
    assert (tmp_path / "w.mat").read_text() == "earlier work"


def test_read_says_that_it_turned_the_picture(run, tmp_path):
    page(write("2057"), (440, 200)).rotate(-90, expand=True).save(tmp_path / "a.png")
    result = run("read a.png")
    assert result.stdout == "2057\n"
    assert result.stderr == "a.png: turned a quarter turn anticlockwise to read it\n"
    assert "?" in run("read a.png --turns 0").stdout


def test_read_goes_on_past_a_bad_file(run, tmp_path):
    page(write("42"), (240, 200)).save(tmp_path / "a.png")
    assert run("read a.png").stdout == "42\n"
    result = run("read missing.png a.png")
    assert (result.exit_code, result.stdout) == (2, "a.png: 42\n")
    assert "missing.png" in result.stderr


def test_read_keeps_the_order_of_images_that_finish_out_of_it(run, tmp_path):
    page(write("42"), (240, 200)).resize((2400, 2000)).save(tmp_path / "slow.bmp")
    page(write("7"), (240, 200)).save(tmp_path / "quick.png")
    assert run("read slow.bmp quick.png").stdout == "slow.bmp: 42\nquick.png: 7\n"


@pytest.mark.parametrize(("body", "status"), [("1 / (1 + np.exp(-z))", 0), ("z", 1)])
def test_check_exit_status(tmp_path, body, status):
    (tmp_path / "a.py").write_text(f"import numpy as np\ndef sigmoid(z): return {body}")
    command = [sys.executable, "-m", "core", "check", tmp_path / "a.py"]
    assert subprocess.run(command, cwd=ROOT, capture_output=True).returncode == status


@pytest.mark.parametrize(
    "line",
    [
        "train --lambda -1",
        "train --solver gd --rate nan",
        "score none.mat",
        "score .",
        "check none.py",
        "check ex3.m",
    ],
)
def test_bad_input_exits_with_2(run, line):
    result = run(line)
    assert (result.exit_code, result.stderr[:7]) == (2, "Error: ")


@pytest.mark.parametrize(("flag", "address"), [("", "127.0.0.1"), ("--classroom", "0.0.0.0")])
def test_only_classroom_serves_the_network(run, monkeypatch, flag, address):
    started, port = MagicMock(), free_port()
    started().__enter__().wait.return_value = 0
    monkeypatch.setattr(launcher.subprocess, "Popen", started)
    monkeypatch.setattr(launcher.signal, "signal", MagicMock())
    monkeypatch.setattr(launcher, "local_addresses", lambda: ["192.0.2.7"])
    output = run(f"--port {port} {flag}").output
    assert f"--server.address={address}" in started.call_args.args[0]
    assert (f"http://192.0.2.7:{port}" in output) == bool(flag)


def test_what_is_assumed_of_own_data_can_be_corrected(run, tmp_path, unseen):
    val, test = unseen[:50], unseen[50:90]
    file = npz(X_val=val.X, X_test=test.X, y_test=test.y, y_val=val.y[::-1])
    (tmp_path / "d.npz").write_bytes(file.content)
    assert "labels do not match" in run("train --data d.npz").output
    assert "Read 50 digits" in run("train --data d.npz --assume trusted=true").output
    said = run("train --data d.npz --assume pictures=X_test").output
    assert "Read 40 digits: pictures from X_test, labels from y_test" in said
    for wrong in ("colour=red", "ink=dark", "ink=nan", "trusted"):
        assert run(f"train --data d.npz --assume {wrong}").exit_code == 2

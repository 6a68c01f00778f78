import pytest

from core.homework.child import check_files

from .solutions import case


@pytest.mark.parametrize(
    ("body", "problem"),
    [("os._exit(3)", "ended the Python process"), ("time.sleep(600)", "not finish")],
)
def test_the_child_process_contains_crashes_and_hangs(tmp_path, body, problem):
    (tmp_path / "a.py").write_text(f"import os, time\ndef sigmoid(z):\n    {body}\n")
    assert problem in check_files([tmp_path], seconds=4)["sigmoid"].mistake


def test_a_function_that_fills_the_memory_costs_only_its_own_part(tmp_path, monkeypatch):
    monkeypatch.setattr("core.homework.allowance.MEMORY_MB", 400)
    (tmp_path / "a.py").write_bytes(case("grows_for_ever") + case("predictor_returns_scores"))
    report = check_files([tmp_path])
    assert report["one-vs-all training"].mistake == "It uses over 0.4 GB of memory"
    assert report["cost"].verdict == report["network prediction"].verdict == "correct"


def test_what_c_code_prints_stays_out_of_the_report(tmp_path, capfd):
    (tmp_path / "a.py").write_bytes(case("tnc_floods_report"))
    assert check_files([tmp_path]).passed
    assert capfd.readouterr() == ("", "")

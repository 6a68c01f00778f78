import io
import re
import sys

import pytest
import tqdm.std

from core.cli import terminal
from core.cli.commands import main
from tests.support.files import kaggle


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_alone_sees_reading_and_training_advance(
    tmp_path, monkeypatch, capsys, unseen, is_terminal
):
    (tmp_path / "d.csv").write_bytes(kaggle(unseen[:3_000]).content)
    errors, clock = io.StringIO(), iter(range(10**6))
    errors.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", errors)
    monkeypatch.setattr(tqdm.std, "time", lambda: next(clock) * terminal.QUICK_SECONDS)
    main(["train", "--data", str(tmp_path / "d.csv")], standalone_mode=False)
    assert "Test accuracy" in capsys.readouterr().out
    if is_terminal:
        assert re.findall(r"Reading +(\d+)%", errors.getvalue()) == ["33", "67", "100"]
        assert re.findall(r"Training +(\d+)%", errors.getvalue())[-1] == "100"
    else:
        assert not errors.getvalue()

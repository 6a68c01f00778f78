"""The manual's commands, examples and links, run as they are written."""

import re
import shlex
import sys
import tomllib
import zipfile
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner

import core
from core.cli.commands import main
from core.files.export import weights_file
from tests.support.files import kaggle
from tests.support.paper import page
from tests.support.pen import write
from tests.support.server import ROOT

PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language):
    found = {
        p.name: re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
        for p, text in PAGES.items()
    }
    return [pytest.param("".join(code), id=name) for name, code in found.items() if code]


@pytest.fixture
def readers_files(tmp_path, monkeypatch, unseen):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "digit_lab", SimpleNamespace(core=core))
    page(write("12345") + write("67890", middle=260), (560, 360)).save("page.jpg")
    zipfile.ZipFile(BytesIO(weights_file(core.load_model("network"), ".zip"))).extractall()
    (tmp_path / "train.csv").write_bytes(kaggle(unseen[:300]).content)
    (tmp_path / "ex3.py").write_bytes((ROOT / "tests/solutions/tutorial_form.py").read_bytes())


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_and_their_assertions(readers_files, code):
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("transcript", blocks("console"))
def test_commands_print_what_is_shown(readers_files, transcript):
    for example in transcript.split("$ digit-lab ")[1:]:
        command, _, shown = example.partition("\n")
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert shown in result.output


def test_links_between_pages_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
            assert (path.parent / target).exists(), target
            if anchor:
                headings = re.findall(
                    r"^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE
                )
                assert anchor in [
                    heading.lower().replace("'", "").replace(" ", "-") for heading in headings
                ]


@pytest.mark.parametrize(
    "link", sorted(set(re.findall(r"http://localhost:8501[^)]*", PAGES[ROOT / "docs/teaching.md"])))
)
def test_the_teaching_plans_links_set_what_they_say(visit, link):
    address = urlsplit(link)
    settings = dict(parse_qsl(address.query))
    state = visit(address.path.strip("/") or "lesson", **settings).session_state
    for key, value in settings.items():
        held = state[key if key in state else f"chosen_{key}"]  # see controls.choice
        wanted = "9" if value == "End" else value  # the step after the eighth
        assert wanted in (held, str(held).lower().removesuffix(".0"))


def test_the_default_settings_are_safe():
    settings = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))
    assert settings["server"]["address"] == "127.0.0.1"
    assert settings["client"]["showErrorDetails"] == "none"
    assert not settings["server"]["showEmailPrompt"]
    assert not settings["browser"]["gatherUsageStats"]

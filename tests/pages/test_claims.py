"""What the lesson and the teaching guide say, against what their links show."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

import core
from core.experiments.distortions import Distortion
from pages.server import visitors
from pages.server.entry import Entry
from tests.pages.test_pages import press, text
from tests.support.pen import write
from tests.support.server import ROOT

GUIDE = (ROOT / "docs/teaching.md").read_text("utf-8")


@pytest.fixture
def follow(visit):
    def follow(words):
        address = urlsplit(re.search(rf"\[{re.escape(words)}\]\((.*?)\)", GUIDE)[1])
        return visit(address.path.strip("/") or "lesson", **dict(parse_qsl(address.query)))

    return follow


def marks(app):
    return {metric.label: metric.value[-1] for metric in app.metric}


def test_transposed_digits_are_lost_on_every_model(follow):
    assert set(marks(follow("Transposed digits")).values()) == {"✗"}


def test_an_inverted_digit_gets_a_sure_wrong_answer_from_the_network(follow):
    app = follow("Inverted digits")
    assert marks(app)["Our network"] == "✗"
    scores = [element.proto.body for element in app.get("html") if "Scores." in element.proto.body]
    assert max(map(int, re.findall(r"\d: (\d+)%", scores[1]))) > 90


def test_a_shift_breaks_all_but_the_convolutional_network(follow):
    assert list(marks(follow("Break it")).values()) == ["✗", "✗", "✓"]


def test_the_smallest_lambda_trains_best_and_tests_badly(follow):
    assert [metric.value for metric in follow("λ = 0.001").metric] == ["98.28%", "87.26%"]


def test_the_shift_is_measured_on_every_test_digit(visit, unseen):
    app = visit("lesson", step="8")
    press(app, "Under half")
    shifted = core.load_model("network").predict(Distortion(right=3).apply(unseen.shades))
    assert f"{(shifted == unseen.y).mean():.1%}" in text(app)


@pytest.mark.parametrize("digit", ["3", "8"])
def test_step_7_shows_digits_that_the_network_reads(visit, digit):
    assert visit("lesson", step="7", follow=digit).metric[0].value == digit


def test_a_drawing_is_marked_only_against_what_its_writer_says(visit):
    app = visit("draw", tab="Break it")
    strokes = [stroke.tolist() for stroke in write("3")]
    visitors.find(app.session_state["visitor"]).belongings.strokes = strokes
    assert not re.search("[✓✗]", text(app.run()))
    app.pills[-1].set_value(8).run()
    assert "Convolutional 3 ✗" in text(app)


def test_compare_owns_up_to_a_model_that_was_trained_on_test_digits(visit, one_vs_all):
    app = visit("compare")
    assert "Not a fair test" not in text(app)
    entry = Entry("fitted", "Yours", one_vs_all, "", has_seen={"test": 2_000})
    visitors.find(app.session_state["visitor"]).belongings.keep(entry)
    assert "Not a fair test: it was trained on 2,000 of these" in text(app.run())

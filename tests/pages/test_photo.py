"""The Draw page's answers, to photos and to strokes."""

from dataclasses import replace

import numpy as np

import core
from core.models import bundled
from pages.server import visitors
from pages.server.entry import Entry
from pages.widgets import answers
from tests.pages.test_pages import text
from tests.pages.test_uploads import belongings, upload
from tests.support.paper import page, printed, saved
from tests.support.pen import scribble, write


def rotate(app, quarters):
    """The buttons are a script's, which only the browser tests can press."""
    mine = visitors.find(app.session_state["visitor"]).belongings
    mine.photo = replace(mine.photo, asked_turns=(mine.photo.asked_turns + quarters) % 4)
    app.run()


def test_a_photo_on_its_side_is_turned_and_can_be_rotated_both_ways(visit):
    app = visit("draw", tab="Photo")
    said = upload(app, saved(page(write("2057"), (440, 200)).rotate(90, expand=True)))
    assert "turned a quarter turn clockwise" in said
    assert app.code[0].value == "2057"
    rotate(app, -1)
    assert "?" in app.code[0].value
    assert "turned a quarter" not in text(app)
    rotate(app, 1)
    assert app.code[0].value == "2057"


def test_each_models_line_has_every_digit_row_and_gap(visit):
    app = visit("draw", tab="Photo")
    said = upload(app, saved(printed("\n".join(["20573  84.69"] * 8))))
    lines = [each.value.replace("?", "") for each in app.text if "\n" in each.value]
    assert len(lines) >= 3
    for line in lines:
        assert [(len(row), row[5], row[8]) for row in line.splitlines()] == [(11, " ", ".")] * 8
    assert "the first 60 of 72" in said


def test_a_model_shows_its_own_doubt_and_no_other(unseen):
    X = unseen[:1].X
    sure = Entry("network", "", bundled.network(), "")
    blank = Entry("blank", "", core.Network((-np.ones((10, 401)),)), "")
    assert answers.written(sure, X, "{0}", "7?") == "7"
    assert answers.written(blank, X, "{0}", "7") == "0?"


def test_no_card_takes_a_scribble_for_a_digit(visit):
    app = visit("draw")
    belongings(app).keep_strokes([line.tolist() for line in scribble(np.random.default_rng(1))])
    assert {metric.value for metric in app.run().metric} == {"no digit"}

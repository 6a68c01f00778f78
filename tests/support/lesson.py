"""What the lesson shows in an AppTest. Its figures are in its components' data."""

import html
import json
import re

from pages.server import visitors


def figures(app):
    data = [json.loads(each.proto.json or "null") for each in app.get("bidi_component")]
    drawn = [each for each in data if isinstance(each, dict)]
    return "".join(d.get("markup") or d.get("first") or d.get("frames", [""])[-1] for d in drawn)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def shown(app):
    return " ".join([words(figures(app)), *(each.value for each in [*app.markdown, *app.caption])])


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def belongings(app):
    return visitors.find(app.session_state["visitor"]).belongings

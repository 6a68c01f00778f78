import json

import pytest

from pages.server import visitors
from streamlit_app import PAGES


def text(app):
    kinds = (
        app.markdown,
        app.caption,
        app.text,
        app.code,
        app.info,
        app.success,
        app.warning,
        app.error,
    )
    metrics = [f"{metric.label} {metric.value}" for metric in app.metric]
    drawn = [each.proto.json for each in app.get("bidi_component")]
    drawn = [json.loads(data).get("markup", "") for data in drawn if data.startswith("{")]
    return "\n".join([str(element.value) for kind in kinds for element in kind] + metrics + drawn)


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


@pytest.mark.parametrize("name", [name for name in PAGES if name != "lesson"])
def test_every_page_has_a_title(visit, name):
    assert len(visit(name).title) == 1


@pytest.mark.parametrize(
    "link",
    [
        {"lambda": "abc"},
        {"lambda": "-1"},
        {"other_lambda": "nan"},
        {"other_lambda": "1e99"},
        {"solver": "x"},
    ],
)
def test_a_bad_link_falls_back_to_the_default(visit, link):
    assert visit("one_vs_all", **link).metric[0].value == "96.46%"


def test_the_grid_follows_its_seed_and_filter(visit):
    first, same, other = (visit("data", seed=seed, digit="7") for seed in ("1", "1", "2"))
    assert text(first) == text(same) != text(other)
    assert "is a 7" in text(first)


@pytest.mark.parametrize(
    ("name", "link", "expected"),
    [
        ("compare", {"true": "3", "read": "5"}, "of the 3s were read as 5"),
        ("compare", {"show": "Per digit", "on": "course"}, "80,600"),
        ("compare", {"show": "Disagreements", "page": "2"}, "They disagree on"),
        ("compare", {"show": "Disagreements", "second": "one-vs-all"}, "disagree on **0**"),
        ("compare", {"show": "Examples", "pick": "5"}, "✓"),
        ("network", {"follow": "7"}, "25 × 401"),
        ("network", {"view": "Gradient check"}, "Relative difference"),
        ("draw", {"tab": "Break it", "invert": "true"}, "✗"),
        ("check", {"got": "3.7348"}, "The bias is penalised"),
        ("check", {"got": "[a](b)"}, "Type one number"),
    ],
)
def test_links_open_each_view(visit, name, link, expected):
    assert expected in text(visit(name, **link))


def test_a_trained_network_joins_its_own_visitors_pages_only(visit):
    app = visit("network", view="Train your own", hidden="5", examples="300")
    press(app, "Train")
    visitors.find(app.session_state["visitor"]).belongings.training.job.future.result(60)
    assert "Your 400-5-10 network" in text(app.run())
    for name in ("compare", "draw"):
        assert "Your network" in text(app.switch_page(f"pages/{name}.py").run())
        assert "Your network" not in text(visit(name))

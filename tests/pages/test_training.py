import threading

import numpy as np
import pytest

import core
from core.experiments import runs
from core.solvers.adam import Adam
from pages.server import visitors
from tests.pages.test_pages import press, text


def test_the_slider_shows_the_lambda_in_force(visit):
    app = visit("one_vs_all", **{"lambda": "10"})
    assert [metric.value for metric in app.metric] == ["91.86%", "89.96%"]
    app.text_input("other_lambda").set_value("0,5").run()
    assert "λ = 0.5. Converged" in text(app)
    assert app.select_slider[0].value == 0.5
    app.select_slider[0].set_value(1000.0).run()
    assert [metric.value for metric in app.metric] == ["81.88%", "82.36%"]
    assert app.text_input("other_lambda").value == ""
    app.text_input("other_lambda").set_value("1,000").run()
    assert "comma" in app.warning[0].value


def test_the_courses_solver_is_described_and_plotted_as_it_ended(visit):
    app = visit("one_vs_all", solver="course")
    assert "Did not converge" in text(app)
    assert "still falling" in text(app)
    assert "the dots fall short of the optimum" in text(app)
    shown = text(visit("one_vs_all", solver="course", **{"lambda": "1000"}))
    assert "J is at its optimum" in shown
    assert "stopped" not in shown


def test_a_diverged_run_shows_its_curve_and_no_figures(visit):
    app = visit("one_vs_all", solver="descent", rate="30", **{"lambda": "1000"})
    assert "diverged" in app.error[0].value
    assert not app.metric
    assert "on a log scale" in text(app) and "The weights" not in text(app)


@pytest.mark.parametrize(("hidden", "activation"), [((7,), "sigmoid"), ((7, 5), "relu")])
def test_a_replay_starts_where_training_does(course, monkeypatch, hidden, activation):
    X, y = course.X[::10], course.y[::10]
    monkeypatch.setattr(Adam, "step", lambda *_: None)
    unmoved = core.train_network(X, y, hidden, 3.0, 5, 1, activation=activation)
    start = runs.untrained(X, y, hidden, 3.0, 5, activation)
    assert np.allclose(start.model.scores(X), unmoved.model.scores(X), atol=1e-4)
    assert start.cost == pytest.approx(unmoved.costs[0], rel=1e-3)


@pytest.fixture
def pause(monkeypatch):
    """Training waits in its first iteration while this is clear."""
    going, evaluate = threading.Event(), core.evaluate

    def held(model, digits):
        if len(digits) == 100:
            going.wait(60)
        return evaluate(model, digits)

    monkeypatch.setattr(core, "evaluate", held)
    going.set()
    yield going
    going.set()


def test_a_stopped_run_replaces_a_finished_one_only_when_asked(visit, pause):
    app = visit("network", view="Train your own", hidden="5", iterations="10", examples="100")
    mine = visitors.find(app.session_state["visitor"]).belongings
    press(app, "Train")
    mine.training.job.future.result(60)
    finished = mine.models["trained"]
    pause.clear()
    press(app.run(), "Train")
    press(app.run(), "Stop")
    pause.set()
    mine.training.job.future.result(60)
    assert "stopped at 1 of 10" in text(app.run())
    assert mine.models["trained"] is finished
    assert mine.training.film.labels == ("Iteration 0 of 1", "Iteration 1 of 1")
    with_film, mine.training.film, film = mine.footprint, None, mine.training.film
    assert with_film - mine.footprint > len(film.still)
    mine.training.film = film
    press(app, "Use this one instead")
    assert "stopped at 1 of 10" in mine.models["trained"].origin


def train(app):
    mine = visitors.find(app.session_state["visitor"]).belongings
    press(app.run(), "Train")
    mine.training.job.future.result(60)
    app.run()
    return mine


def test_the_last_runs_are_overlaid_and_any_can_be_used(visit, pause):
    link = {"hidden": "5", "hidden2": "2", "activation": "relu", "iterations": "3"}
    app = visit("network", view="Train your own", examples="100", **link)
    for lam in (0.0, 0.1, 0.3, 1.0):
        app.select_slider("network_lambda").set_value(lam)
        mine = train(app)
    assert [run.name for run in mine.history.runs] == ["Run 2", "Run 3", "Run 4"]
    assert "Your 400-5-2-10 ReLU network" in text(app)
    assert ">λ = 0.3<" in text(app) and "all: 5-2 units, ReLU, 100 digits" in text(app)
    app.segmented_control("replayed").set_value("Run 2").run()
    assert "λ = 1." in mine.models["trained"].origin
    press(app, "Use this one instead")
    assert "λ = 0.1." in mine.models["trained"].origin
    pause.clear()
    press(app.run(), "Train")
    press(app.run(), "Stop")
    pause.set()
    assert len({run.colour for run in mine.history.runs}) == 4  # no finished run made way for it


def test_a_network_that_learnt_nothing_says_so(visit):
    app = visit("network", view="Train your own", examples="100", network_lambda="100")
    train(app)
    assert "the same answer" in app.warning[0].value
    app.select_slider("network_lambda").set_value(0.1)
    train(app)
    assert not app.warning


def test_the_gradient_check_is_of_the_chosen_kind(visit):
    app = visit("network", view="Gradient check", hidden2="2", activation="relu")
    assert "3-5-2-10 ReLU network" in text(app)

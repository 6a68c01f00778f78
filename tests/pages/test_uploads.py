"""The upload widget on every page, without a browser."""

import gzip
import threading
from dataclasses import replace
from weakref import WeakSet

import numpy as np
import pytest

from core.files.export import weights_file
from core.files.sources import File
from core.models import bundled, course_weights
from pages.server import filing, reading, visitors
from pages.server.jobs import FILES, Job
from tests.pages.test_pages import press, text
from tests.support.files import kaggle, npy, npz
from tests.support.paper import page, saved
from tests.support.pen import write


def upload(app, *files):
    given = [(file.name, file.content, "application/octet-stream") for file in files]
    app.file_uploader[0].set_value(given).run()
    assert not app.exception
    return text(app)


def named(name, array):
    return replace(npy(array), name=f"{name}.npy")


def belongings(app):
    return visitors.find(app.session_state["visitor"]).belongings


@pytest.fixture
def weights(one_vs_all):
    return File("w.mat", weights_file(one_vs_all, ".mat"))


@pytest.fixture
def layers():
    return [named(f"Theta{n + 1}", theta) for n, theta in enumerate(bundled.network().thetas)]


def test_a_bad_upload_is_plain_text_and_loses_nothing(visit, weights):
    app = visit("check")
    upload(app, weights)
    assert "Test accuracy 89.50%" in upload(app, File("**[a](b)**.csv", b"1,2\nx,3\n"))
    assert any("**[a](b)**.csv: line 2" in element.value for element in app.text)
    assert "[a](b)" not in "".join(element.value for element in [*app.markdown, *app.error])


def test_each_file_of_a_mixed_upload_goes_to_its_place(visit, weights, unseen):
    photo = File("a.png", saved(page(write("2057"), (440, 200))).content)
    app = visit("check")
    said = upload(app, kaggle(unseen[:30]), File("empty", b"\0"), photo, weights)
    assert "train.csv → your set of 30 digits, on Data" in said
    assert "a.png → your picture, on Draw" in said
    assert "w.mat → your " in said and "empty: " in said
    mine = belongings(app)
    assert (len(mine.digits), mine.photo.text, list(mine.models)) == (30, "2057", ["uploaded"])
    for _ in range(3):
        press(app, "Remove")
    assert not (mine.digits or mine.photo or mine.models or mine.uploads.receipts)


@pytest.mark.parametrize("order", [1, -1])
def test_layers_may_come_one_after_the_other(visit, layers, order):
    app, (first, second) = visit("data"), layers[::order]
    assert f"part of a network. Add {second.name[:6]}" in upload(app, first)
    assert not belongings(app).digits
    upload(app, File("wrong.csv", b"1,2\nx,3\n"))
    assert "part of a network" not in upload(app, second)
    model = belongings(app).models["uploaded"].model
    assert np.allclose(model.thetas[0], bundled.network().thetas[0])


@pytest.mark.parametrize("order", [1, -1])
def test_pictures_and_labels_may_come_one_after_the_other(visit, unseen, order):
    app, some = visit("data"), unseen[:100]
    for file in [named("X", some.X), named("y", some.y)][::order]:
        said = upload(app, file)
    assert "X.npy and y.npy → your set of 100 digits" in said and "kept as labels" not in said
    assert belongings(app).digits.y.tolist() == some.y.tolist()


def test_labels_for_other_pictures_are_not_joined(visit, unseen):
    app = visit("data")
    upload(app, named("X", unseen[:100].X))
    assert "not for the 100 digits of X.npy" in upload(app, named("y", unseen.y[:90]))
    assert belongings(app).digits.y is None


def test_a_small_file_is_read_while_a_large_one_is(visit, weights):
    app, done = visit("check"), threading.Event()
    large = Job(FILES, lambda _: done.wait(30), is_wanted=lambda: True)
    said = upload(app, weights)
    assert "Test accuracy" in said and not large.future.done()
    done.set()


def test_a_small_file_that_unpacks_to_a_large_one_is_read(visit, unseen):
    packed = File("X.gz", gzip.compress(npy(unseen[:7_000].X).content, 1))
    assert "your set of 7,000 digits" in upload(visit("check"), packed)


def test_digits_past_the_budget_are_refused(visit, unseen, monkeypatch):
    first, second = visit("check"), visit("check")
    upload(first, kaggle(unseen[:30]))
    monkeypatch.setattr(visitors, "BUDGET_MB", 0)
    monkeypatch.setattr(visitors, "RELOAD_SECONDS", 10**6)
    assert "Other visitors' uploads" in upload(second, kaggle(unseen[:30]))
    assert belongings(first).digits and not belongings(second).digits


def test_a_large_file_is_read_only_in_the_memory_that_is_left(visit, unseen, monkeypatch):
    first, second, large = visit("check"), visit("check"), npy(unseen[:7_000].X)  # 21 MB
    monkeypatch.setattr(filing, "_uploaders", WeakSet())
    monkeypatch.setattr(reading, "POOL_MB", reading.PARSER_MB + 30)
    monkeypatch.setattr(visitors, "RELOAD_SECONDS", 10**6)
    assert "7,000 digits" in upload(first, large)
    assert "too little memory for it just now" in upload(second, large)
    press(first, "Remove")
    assert "7,000 digits" in upload(second, large)


def test_the_courses_own_file_becomes_everyones_network(visit, samples):
    file = File("any name", (samples / "ex3weights.mat").read_bytes())
    assert "any name → the pretrained network" in upload(visit("compare"), file)
    assert course_weights.available()
    assert "**Course network** reads **97.52%**" in text(visit("network"))


def test_an_unwritable_cache_does_not_stop_a_file_being_scored(
    visit, samples, tmp_path, monkeypatch
):
    (tmp_path / "not a folder").touch()
    monkeypatch.setenv("DIGIT_LAB_CACHE", str(tmp_path / "not a folder" / "cache"))
    said = upload(visit("check"), File("w.mat", (samples / "ex3weights.mat").read_bytes()))
    assert "97.52%" in said and "cannot write to its cache" in said


def test_own_digits_can_be_corrected_trained_on_and_compared(visit, unseen):
    app = visit("data")
    assert "200 digits of 28x28" in upload(app, kaggle(unseen[:200]))
    next(toggle for toggle in app.toggle if "columns" in toggle.label).set_value(True).run()
    assert "pixels by columns" in text(app)
    press(app, "Train one-vs-all on these")
    assert "Your one-vs-all 100.00%" in text(app)
    app.switch_page("pages/compare.py").run().selectbox("on").set_value("yours").run()
    assert not app.exception
    assert "Your one-vs-all" in text(app)


@pytest.mark.parametrize("change", ["removed", "replaced", "corrected", "dropped"])
def test_your_one_vs_all_goes_with_its_digits(visit, unseen, change):
    app = visit("data")
    upload(app, kaggle(unseen[:60]))
    press(app, "Train one-vs-all on these")
    mine = belongings(app)
    entry, digits = mine.models["fitted"], mine.digits
    assert entry.has_seen == {"test": 60, "course": 0}
    if change == "removed":
        press(app, "Remove")
    elif change == "replaced":
        upload(app, kaggle(unseen[60:120]))
    elif change == "corrected":
        next(toggle for toggle in app.toggle if "columns" in toggle.label).set_value(True).run()
    else:
        mine.drop_digits()
    assert not mine.models
    mine.keep_fitted(entry, digits)  # as a training that ends too late does
    assert not mine.models


@pytest.mark.parametrize("button", ["Use it as it is", "Use it without labels"])
def test_doubted_digits_change_nothing_until_the_visitor_overrules(visit, unseen, button):
    app, wrong = visit("data"), unseen.y[100:180]
    upload(app, kaggle(unseen[:30]))
    assert "labels do not match" in upload(app, npz(X=unseen[:80].X, y=wrong))
    assert len(belongings(app).digits) == 30
    press(app, button)
    digits = belongings(app).digits
    assert len(digits) == 80 and "do not match" not in text(app) and "set aside" not in text(app)
    assert digits.y is None if "without" in button else (digits.y == wrong).all()


def test_another_variable_can_be_chosen(visit, unseen):
    app, val, test = visit("data"), unseen[:50], unseen[50:90]
    said = upload(
        app, npz(X_val=val.X, X_test=test.pictures[:, 4:24, 4:24], y_test=test.y, y_val=val.y)
    )
    assert "pictures from X_val, labels from y_val" in said
    next(box for box in app.selectbox if box.label == "Pictures").set_value("X_test").run()
    assert "pictures from X_test, labels from y_test" in text(app)
    assert "your set of 40 digits" in text(app)
    assert belongings(app).digits.assumed.reframed


def test_training_at_another_lambda_than_the_one_shown_says_so(visit, unseen):
    app = visit("data", other_lambda="0")
    upload(app, kaggle(unseen[:30]))
    press(app, "Train one-vs-all on these")
    assert "You chose 0, but" in text(app)


@pytest.mark.parametrize("order", ["b2 W2 b1 W1", "W1 W2 b1 b2", "W1 b1 W2 b2"])
def test_weights_and_biases_may_come_one_after_another(visit, order):
    app, thetas = visit("data"), bundled.network().thetas
    for name in order.split():
        theta = thetas[int(name[1]) - 1]
        upload(app, named(name, theta[:, 1:].T if name[0] == "W" else theta[:, 0]))
    mine = belongings(app)
    assert all(map(np.allclose, mine.models["uploaded"].model.thetas, thetas))
    assert list(mine.uploads.receipts) == ["weights"]

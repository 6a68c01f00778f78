"""Networks from other libraries, of any depth, and our own exports."""

import io
import json
import zipfile
from functools import cache
from itertools import pairwise
from pathlib import Path

import h5py
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

import core
from core.activations import ACTIVATIONS, OUTPUTS
from core.files.export import weights_file
from core.files.formats.variables import read_variables
from core.files.kinds import Kind, kind_of
from core.files.sources import File
from tests.support.files import mat, npy, npz

FIXTURES = Path(__file__).with_name("fixtures")
KERAS = FIXTURES / "keras"
X = core.load_digits().X


@pytest.mark.parametrize(
    "name",
    [
        *("course.keras", "course.h5", "course.weights.h5", "large.keras", "large.h5"),
        *("tanh.keras", "tanh.h5", "tanh.weights.h5", "sigmoid.keras", "weak.keras"),
    ],
)
def test_a_keras_model_gives_the_answers_that_keras_gave(name):
    model, stem = core.read_weights(KERAS / name), name.partition(".")[0]
    with np.load(KERAS / "answers.npz") as answers:
        assert (model.predict(X) == answers[f"{stem}_digits"]).all()
        expected = answers[f"{stem}_probabilities"]
    np.testing.assert_allclose(model.probabilities(X[::100]), expected, atol=1e-5)
    assert kind_of(read_variables([KERAS / name]), Kind.DIGITS) is Kind.WEIGHTS


@pytest.mark.parametrize(
    ("name", "message"),
    {
        "conv.h5": "not supported: Conv2D",
        "conv.weights.h5": "not supported: conv2d",
        "norm.h5": "not supported: BatchNormalization",
        "norm.weights.h5": "not supported: batch_normalization",
        "mixed.keras": "mix relu and tanh",
        "binary.keras": "single output",
    }.items(),
)
def test_what_is_not_supported_is_named(name, message):
    with pytest.raises(core.InputError, match=message):
        core.read_weights(KERAS / name)


def altered(change):
    """course.keras, with its list of layers changed."""
    stream = io.BytesIO()
    with zipfile.ZipFile(KERAS / "course.keras") as old, zipfile.ZipFile(stream, "w") as new:
        config = json.loads(old.read("config.json"))
        change(config["config"]["layers"])
        new.writestr("model.weights.h5", old.read("model.weights.h5"))
        new.writestr("config.json", json.dumps(config))
    return File("model.keras", stream.getvalue())


@pytest.mark.parametrize(
    ("kind", "config", "message"),
    [
        ("Lambda", {}, "model.keras: .*not supported: Lambda"),
        ("Activation", {"activation": "gelu"}, "gelu outputs"),
        ("ReLU", {"negative_slope": 0.1}, "leaky"),
        ("Rescaling", {"scale": 2, "offset": 0}, "before any Dense"),
        ("Dropout", {"note": " " * 2**20}, "limit of 1 MB"),
    ],
)
def test_an_added_layer_is_never_passed_over(kind, config, message):
    layer = {"class_name": kind, "config": {"name": "added", **config}}
    with pytest.raises(core.InputError, match=message):
        core.read_weights(altered(lambda layers: layers.append(layer)))


def test_a_stated_activation_is_believed_over_the_score():
    def to_tanh(layers):
        for layer in layers[1:3]:
            layer["config"]["activation"] = "tanh"

    assert core.read_weights(altered(to_tanh)).activation == "tanh"


def test_a_link_to_another_file_is_not_followed():
    stream, path = io.BytesIO((KERAS / "course.weights.h5").read_bytes()), "layers/dense/vars/0"
    with h5py.File(stream, "r+") as file:
        del file[path]
        file[path] = h5py.ExternalLink(str(KERAS / "course.weights.h5"), path)
    with pytest.raises(core.InputError, match="kept elsewhere"):
        core.read_weights(File("w.h5", stream.getvalue()))


@cache
def trained(activation):
    """Two of its layers are square, and all its biases are of one length."""
    digits = core.load_digits("validation")[:1_500]
    model = MLPClassifier((10, 10), activation, learning_rate_init=0.02, random_state=0)
    for _ in range(30):
        model.partial_fit(digits.X, digits.y, classes=range(10))
    return model


def numbered(pattern, arrays, start=1, step=1):
    return {pattern.format(start + n * step): array for n, array in enumerate(arrays)}


def turned(arrays):
    return [array.T for array in arrays]


def apart(arrays):
    return [File(f"{name}.npy", npy(array).content) for name, array in reversed(arrays.items())]


SAVED = {
    "W and b": lambda W, b: [npz(**numbered("W{}", W), **numbered("b{}", b))],
    "turned, from 0": lambda W, b: [mat(**numbered("b{}", b, 0), **numbered("W{}", turned(W), 0))],
    "with gradients": lambda W, b: [
        npz(**numbered("db{}", [-x for x in b]), **numbered("W{}", W), **numbered("b{}", b))
    ],
    "PyTorch": lambda W, b: [
        npz(**numbered("{}.weight", turned(W), 0, 2), **numbered("{}.bias", b, 0, 2))
    ],
    "get_weights": lambda W, b: [npz(**numbered("arr_{}", W, 0, 2), **numbered("arr_{}", b, 1, 2))],
    "scikit-learn": lambda W, b: [
        npz(**numbered("coefs_{}", W, 0), **numbered("intercepts_{}", b, 0))
    ],
    "a file each": lambda W, b: apart(numbered("fc{}.weight", W) | numbered("fc{}.bias", b)),
    "Thetas": lambda W, b: [
        mat(**numbered("Theta{}", [np.c_[y, x.T] for x, y in zip(W, b, strict=True)]))
    ],
}


@pytest.mark.parametrize("activation", ["relu", "tanh", "logistic"])
@pytest.mark.parametrize("form", SAVED)
def test_arrays_give_the_answers_that_scikit_learn_gave(form, activation):
    theirs = trained(activation)
    files = SAVED[form](theirs.coefs_, theirs.intercepts_)
    ours = core.read_weights(*files)
    np.testing.assert_allclose(ours.probabilities(X), theirs.predict_proba(X), atol=1e-9)
    assert {kind_of(read_variables([file]), Kind.DIGITS) for file in files} == {Kind.WEIGHTS}


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ({"W1": (400, 5), "b1": 5, "W2": (5, 1), "b2": 1}, "single output"),
        ({"W1": (400, 5), "b1": 5, "W2": (5, 10)}, "a bias is missing"),
        ({"conv1.weight": (4, 1, 3, 3), "fc.weight": (10, 400)}, "convolutional layer"),
        ({"W1": (400, 10), "bn.running_mean": 10}, "Batch normalisation"),
    ],
)
def test_arrays_that_make_no_network_say_why(shapes, message):
    with pytest.raises(core.InputError, match=message):
        core.read_weights(npz(**{name: np.ones(shape) for name, shape in shapes.items()}))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([1, 2, 9, 10, 11]), max_size=4),
    st.sampled_from(list(ACTIVATIONS)),
    st.sampled_from(list(OUTPUTS)),
)
def test_any_untrained_network_reads_back_from_every_format(hidden, activation, output):
    rng = np.random.default_rng(0)
    thetas = [rng.normal(size=(b, 1 + a)) for a, b in pairwise([400, *hidden, 10])]
    model = core.Network(tuple(thetas), activation, output)
    for suffix in (".mat", ".npz", ".zip" if hidden else ".csv"):
        read = core.read_weights(File("w", weights_file(model, suffix)))
        np.testing.assert_allclose(read.probabilities(X[::99]), model.probabilities(X[::99]))


def test_a_csv_file_has_comments_only_where_it_would_be_misread(one_vs_all):
    assert b"#" not in weights_file(one_vs_all, ".csv")
    faint = core.Network((one_vs_all.thetas[0] / np.r_[1, np.full(400, 255)],))
    read = core.read_weights(File("w", weights_file(faint, ".csv")))
    assert (read.thetas[0] == faint.thetas[0]).all()


@pytest.mark.parametrize(
    "name", ["all_theta.mat", "all_theta.csv", "network.mat", "network.npz", "network.zip"]
)
def test_files_exported_by_0c72f82_still_open(name):
    model = core.read_weights(FIXTURES / "0c72f82" / name)
    with np.load(FIXTURES / "0c72f82" / "answers.npz") as answers:
        np.testing.assert_allclose(model.probabilities(X[::100]), answers[Path(name).stem])

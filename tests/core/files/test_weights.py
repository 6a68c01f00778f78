import gzip
import io
import pickle
import re
import zipfile
from itertools import product

import h5py
import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

import core
from core.files.export import weights_file
from core.files.formats.variables import read_variables
from core.files.sources import File
from core.network import unroll
from tests.support.files import mat, npy
from tests.support.resaving import RESAVED, as_csv

NETWORK = core.load_model("network")
THETA1, THETA2 = NETWORK.thetas


def assert_same(model, expected):
    for found, theta in zip(model.thetas, expected.thetas, strict=True):
        np.testing.assert_allclose(found, theta, atol=1e-9)


@pytest.mark.parametrize("suffix", [".mat", ".npz", ".zip"])
def test_round_trips(one_vs_all, suffix):
    for model in (one_vs_all, NETWORK):
        assert_same(core.read_weights(File("w", weights_file(model, suffix))), model)


def test_exports_use_the_courses_names_and_label_order(one_vs_all):
    all_theta = scipy.io.loadmat(io.BytesIO(weights_file(one_vs_all, ".mat")))["all_theta"]
    assert (all_theta[[9, 0]] == one_vs_all.thetas[0][[0, 1]]).all()
    assert (
        np.loadtxt(io.BytesIO(weights_file(one_vs_all, ".csv")), delimiter=",") == all_theta
    ).all()


@pytest.mark.parametrize("form", RESAVED)
def test_resaved_text(form):
    texts = [RESAVED[form](as_csv(theta)) for theta in (THETA2, THETA1)]
    files = [File("w.txt", text if isinstance(text, bytes) else text.encode()) for text in texts]
    assert_same(core.read_weights(*files), NETWORK)


@pytest.mark.parametrize(("by_rows", "from_one", "scale"), list(product([0, 1], [0, 1], [1, 255])))
def test_conventions_are_found_and_stated(one_vs_all, by_rows, from_one, scale):
    for model in (one_vs_all, NETWORK):
        thetas = [theta.copy() for theta in model.thetas]
        pictures = thetas[0][:, 1:].reshape(-1, 20, 20) / scale
        thetas[0][:, 1:] = (pictures.mT if by_rows else pictures).reshape(-1, 400)
        thetas[-1] = np.roll(thetas[-1], -from_one, axis=0)
        read = core.read_weights(*map(npy, thetas))
        assert_same(read, model)
        assert f"by {['columns', 'rows'][by_rows]}, inputs from 0 to {scale}," in read.found


def trained(units, paper, ink):
    """By another library, on digits that the reader does not score with."""
    digits = core.load_digits("validation")[:1_500]
    model = MLPClassifier((20,), units, learning_rate_init=0.005, random_state=0)
    for _ in range(15):
        model.partial_fit(paper + (ink - paper) * digits.X, digits.y, classes=range(10))
    return model, [npy(np.c_[b, w.T]) for w, b in zip(model.coefs_, model.intercepts_, strict=True)]


STANDARDISED = (-0.1307 / 0.3081, 0.8693 / 0.3081)


@pytest.mark.parametrize(
    ("units", "inputs", "stated"),
    [
        ("tanh", (0, 1), "from 0 to 1, .* tanh hidden units. A softmax"),
        ("tanh", STANDARDISED, "standardised .* tanh hidden units. A softmax"),
        ("relu", (0, 1), "from 0 to 1, .* ReLU hidden units. A softmax"),
        ("relu", STANDARDISED, "standardised .* ReLU hidden units. A softmax"),
        ("logistic", STANDARDISED, "standardised .* sigmoid hidden units. A softmax"),
    ],
)
def test_hidden_units_and_inputs_are_told_by_the_score(unseen, units, inputs, stated):
    (paper, ink), X = inputs, unseen[:500].X
    theirs, files = trained(units, paper, ink)
    ours = core.read_weights(*files)
    np.testing.assert_allclose(
        ours.probabilities(X), theirs.predict_proba(paper + (ink - paper) * X), atol=1e-9
    )
    assert re.search(stated, ours.found)


def test_a_convention_that_the_score_cannot_single_out_is_not_stated(one_vs_all):
    found = core.read_weights(npy(one_vs_all.thetas[0])).found
    assert "cannot tell" not in found
    saturated = core.read_weights(npy(THETA1 * np.r_[0, np.full(400, 1e4)]), npy(THETA2)).found
    assert "cannot tell inputs from 0 to 1 (used) from inputs from 0 to 255" in saturated


def test_unrolled_transposed_and_stacked():
    for files in (
        [npy(unroll([THETA1, THETA2]))],
        [npy(np.r_[THETA1.ravel(), THETA2.ravel()])],
        [npy(THETA1.T), npy(THETA2.T)],
        [File("both.csv", (as_csv(THETA1) + "\n" + as_csv(THETA2)).encode())],
        [mat(initial1=THETA1 * 0, X=np.ones((50, 401)), Theta1=THETA1, Theta2=THETA2, note="hi")],
    ):
        assert_same(core.read_weights(*files), NETWORK)


def test_matlab_73():
    stream = io.BytesIO()
    with h5py.File(stream, "w", userblock_size=512) as file:
        file["Theta1"], file["Theta2"] = THETA1.T, THETA2.T
    assert_same(core.read_weights(File("w.mat", b"MATLAB 7.3" + stream.getvalue()[10:])), NETWORK)


def test_a_model_for_28x28_pictures(course, unseen):
    wide = core.train_one_vs_all(course.pictures.reshape(-1, 784) / 255, course.y, 3).model
    assert core.evaluate(core.read_weights(npy(wide.thetas[0])), unseen).accuracy > 0.88


def test_an_untrained_model_loads_and_says_so():
    rng = np.random.default_rng(0)
    assert "no better than" in core.read_weights(npy(rng.normal(size=(10, 401)))).found


def zipped(content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.npy", content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (npy(THETA1), r"Theta2 \(10x26\) is missing"),
        (npy(THETA2), r"Theta1 \(25x401\) is missing"),
        (npy(np.ones((7, 9))), r"Found a \(7x9\).*Supported"),
        (npy(np.full((10, 401), np.nan)), "NaN"),
        (npy(np.array([None, 1])), "pickled"),
        (File("w.pkl", pickle.dumps(THETA1)), "pickle"),
        (File("w", npy(THETA1).content[:-9]), "cut short"),
        (File("w", mat(a=THETA1).content[:-9]), "cut short"),
        (File("w", b""), "empty"),
        (File("w", b"Octave-1-L\0"), "save -v7"),
        (File("w", b"0.5," * 4000 + b"0.1[0.2]"), "one line"),
        (mat(Theta1=THETA1, Theta3=THETA2), "another layer or a bias is missing"),
        (File("w", gzip.compress(bytes(2**22)), limit_mb=1), "unpacks to more"),
        (File("w", zipped(bytes(2**22)), limit_mb=1), "unpacks to more"),
        (File("w", mat(a=np.zeros(2**19)).content, limit_mb=1), "unpacks to more"),
    ],
)
def test_bad_files_name_their_cause(file, message):
    with pytest.raises(core.InputError, match=message):
        core.read_weights(file)


def test_a_type_code_that_would_crash_scipy_is_refused():
    content = bytearray(mat(compress=False, a=np.ones((3, 4))).content)
    content[176] = 200
    with pytest.raises(core.InputError, match="damaged"):
        core.read_weights(File("w.mat", bytes(content)))


@given(st.lists(st.tuples(st.integers(128, 279), st.integers(0, 255)), max_size=3))
def test_a_damaged_mat_file_gives_arrays_or_a_message(changes):
    content = bytearray(mat(compress=False, a=np.ones((3, 4))).content)
    for at, value in changes:
        content[at] = value
    try:
        assert all(v.values.size <= 12 for v in read_variables([File("w", bytes(content))]))
    except core.InputError as error:
        assert str(error).startswith("w: ")


@pytest.mark.parametrize(
    ("folder", "expected"),
    {
        "matlab-v7": 0.9646,
        "octave-text": 0.9492,
        "octave-workspace-text": 0.9504,
        "sixteen-hidden": 0.9550,
        "csv-bom": 0.9488,
        "csv-trailing-comma": 0.9752,
        "labels-from-zero": 0.9614,
        "28x28-row-major": pytest.approx(0.916, abs=0.003),
        "28x28-unrolled": pytest.approx(0.942, abs=0.003),
        "no-convention": "no better than 17%",
        "relu-three-layers": 0.95,
        "octave-binary": "save -v7",
        "csv-one-line": "no row breaks",
    }.items(),
)
def test_real_learners_files(samples, course, folder, expected):
    try:
        model = core.read_weights(*(samples / "learner-files" / folder).iterdir())
    except core.InputError as error:
        assert expected in str(error)
    else:
        is_message = isinstance(expected, str)
        assert (
            expected in model.found
            if is_message
            else core.evaluate(model, course).accuracy == expected
        )

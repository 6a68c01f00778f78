"""Models, digits and predictions as files, under the course's names and in its label order."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np

from ..arrays import Array, Labels
from ..digits import Digits
from ..errors import InputError
from ..network import Network
from .formats import notes
from .sources import File
from .weights import read_weights


def course_labels(y: Labels) -> Labels:
    """Octave counts from 1, so the course calls the digit 0 label 10."""
    return np.where(y == 0, 10, y)


def weights_file(network: Network, suffix: str) -> bytes:
    """A CSV file holds one matrix, so a network's go in a .zip."""
    *hidden, output = network.thetas
    names = [f"Theta{n + 1}" for n in range(len(network.thetas))] if hidden else ["all_theta"]
    matrices = dict(zip(names, [*hidden, np.roll(output, -1, axis=0)], strict=True))
    stated = {
        notes.ACTIVATION: network.activation,
        notes.OUTPUT: network.output,
        notes.CONVENTIONS: notes.COURSE,
        notes.LAYERS: str(len(matrices)),
    }
    variables = matrices | {name: np.array(text) for name, text in stated.items()}
    if suffix == ".mat":
        return _mat(variables)
    if suffix == ".npz":
        stream = io.BytesIO()
        np.savez(stream, allow_pickle=False, **variables)
        return stream.getvalue()
    if suffix != ".zip" and (suffix != ".csv" or hidden):
        raise InputError(
            "Weights are saved as .mat, .npz, .zip (of CSV files) or, for one matrix, .csv."
        )
    # Octave's csvread knows no comments, so the course's kind of model has none unless it must.
    if network.activation == network.output == "sigmoid":
        bare = _tables(matrices, suffix)
        if _reads_back(bare, network):
            return bare
    return _tables(matrices, suffix, notes.as_comments(stated))


def _tables(matrices: Mapping[str, Array], suffix: str, header: str = "") -> bytes:
    files = {f"{name}.csv": _csv(matrix, header) for name, matrix in matrices.items()}
    return _zip(files) if suffix == ".zip" else files["all_theta.csv"]


def _reads_back(content: bytes, network: Network) -> bool:
    try:
        read = read_weights(File("weights", content))
    except InputError:
        return False
    same_kind = (read.sizes, read.activation, read.output) == (network.sizes, "sigmoid", "sigmoid")
    return same_kind and all(map(np.array_equal, read.thetas, network.thetas))


def digits_file(digits: Digits) -> bytes:
    """Like the course's ex3data1.mat."""
    return _mat({"X": digits.rows(), "y": course_labels(digits.labels)[:, None].astype(float)})


def pictures_file(digits: Digits) -> bytes:
    """Like Kaggle's train.csv: the label, and then the pixels row by row."""
    pixels = digits.pictures.reshape(len(digits), -1)
    header = ",".join(["label", *(f"pixel{index}" for index in range(pixels.shape[1]))])
    return _csv(np.column_stack([digits.labels, pixels]), header)


def predictions_file(predicted: Labels) -> bytes:
    """In the form that Kaggle's digit competition takes."""
    return _csv(np.c_[1 : len(predicted) + 1, predicted], header="ImageId,Label")


def _mat(variables: Mapping[str, Array]) -> bytes:
    import scipy.io

    stream = io.BytesIO()
    scipy.io.savemat(stream, variables, do_compression=True)
    return stream.getvalue()


def _csv(table: Array, header: str = "") -> bytes:
    stream = io.BytesIO()
    np.savetxt(stream, table, "%.17g", ",", header=header, comments="")
    return stream.getvalue()


def _zip(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()

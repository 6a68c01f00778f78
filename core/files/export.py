"""Models, digits and predictions as files, under the course's names and in its label order."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np

from ..arrays import Array, Labels
from ..digits import Digits
from ..errors import InputError
from ..network import Network


def course_labels(y: Labels) -> Labels:
    """Octave counts from 1, so the course calls the digit 0 label 10."""
    return np.where(y == 0, 10, y)


def weights_file(network: Network, suffix: str) -> bytes:
    """A CSV file holds one matrix, so a network's two go in a .zip."""
    *hidden, output = network.thetas
    names = ["Theta1", "Theta2"] if hidden else ["all_theta"]
    matrices = dict(zip(names, [*hidden, np.roll(output, -1, axis=0)], strict=True))
    match suffix:
        case ".mat":
            return _mat(matrices)
        case ".npz":
            stream = io.BytesIO()
            np.savez(stream, allow_pickle=False, **matrices)
            return stream.getvalue()
        case ".csv" if not hidden:
            return _csv(matrices["all_theta"])
        case ".zip":
            return _zip({f"{name}.csv": _csv(matrix) for name, matrix in matrices.items()})
    raise InputError(
        "Weights are saved as .mat, .npz, .zip (of CSV files) or, for one matrix, .csv."
    )


def digits_file(digits: Digits) -> bytes:
    """Like the course's ex3data1.mat."""
    return _mat({"X": digits.rows(), "y": course_labels(digits.labels)[:, None].astype(float)})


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

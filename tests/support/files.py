"""Arrays as files in memory."""

import io
import struct

import numpy as np
import scipy.io

from core.files.sources import File


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return File("a.npy", stream.getvalue())


def npz(**variables):
    stream = io.BytesIO()
    np.savez(stream, **variables)
    return File("a.npz", stream.getvalue())


def mat(compress=True, **variables):
    stream = io.BytesIO()
    scipy.io.savemat(stream, variables, do_compression=compress)
    return File("a.mat", stream.getvalue())


def idx(array):
    header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
    return header + array.astype(np.uint8).tobytes()


def kaggle(digits):
    stream, names = io.BytesIO(), ",".join(["label", *(f"pixel{i}" for i in range(784))])
    rows = np.c_[digits.y, digits.pictures.reshape(-1, 784)]
    np.savetxt(stream, rows, "%d", ",", header=names, comments="")
    return File("train.csv", stream.getvalue())

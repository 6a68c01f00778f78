"""Reading a file on disk holds its numbers once, and never the file itself."""

import gzip
import io
import tempfile
import tracemalloc
import zipfile

import h5py
import numpy as np
import pytest

from core import InputError
from core.files.formats.variables import read_variables
from core.files.sources import File, TooLarge
from tests.support.files import mat, npy

ROW = np.linspace(0, 1, 400)
ROWS = 2_500
TABLE = np.tile(ROW, (ROWS, 1))  # 8 MB
LINE = " ".join(f"{value:.6f}" for value in ROW).encode() + b"\n"
OCTAVE = f"# name: X\n# type: matrix\n# rows: {ROWS}\n# columns: 400\n".encode()
FORMATS = {
    "text": lambda: LINE * ROWS,
    "gzip": lambda: gzip.compress(LINE * ROWS, 1),
    "octave": lambda: OCTAVE + LINE * ROWS,
    "mat": lambda: mat(compress=False, X=TABLE).content,
    "npy": lambda: npy(TABLE).content,
}


@pytest.mark.parametrize("name", FORMATS)
def test_numbers_are_held_once(name):
    read_variables([mat(X=ROW), File("a", LINE)])  # so that importing is not counted
    with tempfile.TemporaryFile() as stored:
        stored.write(FORMATS[name]())
        stored.flush()
        tracemalloc.start()
        [variable] = read_variables([File("a", stored)])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert np.allclose(variable.values, TABLE, atol=1e-6)
    assert peak < 1.7 * TABLE.nbytes


def test_the_limit_is_for_all_of_a_files_tables_together():
    first, second = (b"0.5," * width + b"1\n" for width in (99, 100))
    with pytest.raises(TooLarge):
        read_variables([File("a", first * 1_000 + second * 1_000 + b"not reached,1\n", 1)])


def test_the_limit_is_for_all_of_an_archives_members_together():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in "ab":
            archive.writestr(name, (b"0.5," * 99 + b"1\n") * 1_000)
    with pytest.raises(TooLarge):
        read_variables([File("a", packed.getvalue(), 1)])


def test_an_archive_of_very_many_entries_is_refused_before_they_are_listed():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(10_001):
            archive.writestr(str(number), b"")
    with pytest.raises(InputError, match="more than 100 files"):
        read_variables([File("a", packed.getvalue())])


def test_hdf5_with_very_many_variables_is_refused():
    packed = io.BytesIO()
    with h5py.File(packed, "w") as hdf5:
        for number in range(1_001):
            hdf5[str(number)] = 1
    with pytest.raises(InputError, match="more than 1,000 variables"):
        read_variables([File("a", packed.getvalue())])

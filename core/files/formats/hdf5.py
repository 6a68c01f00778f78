"""HDF5, in which MATLAB v7.3 and Keras keep their arrays."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ..sources import File
from .matlab import MAX_VARIABLES

SIGNATURES = (b"\x89HDF", b"MATLAB 7.3")


@dataclass(frozen=True)
class Contents:
    arrays: dict[str, Array]  # by path, and transposed: MATLAB writes by columns
    groups: list[str]
    model_config: str | bytes | None  # Keras's two attributes
    layer_names: list[str]


def read(file: File) -> Contents:
    """`visititems` follows no links, so other files on this machine stay unread."""
    import h5py

    datasets, groups = {}, []

    def collect(path: str, item: h5py.HLObject) -> None:
        is_data = isinstance(item, h5py.Dataset) and item.dtype.kind in "biuf" and item.size
        if is_data and not item.external and not item.is_virtual:
            datasets[path.removesuffix("/value")] = item
        elif isinstance(item, h5py.Group):
            groups.append(path)
        if len(datasets) > MAX_VARIABLES:
            raise file.error(f"it holds more than {MAX_VARIABLES:,} variables.")

    with file.open() as stream, h5py.File(stream) as hdf5:
        hdf5.visititems(collect)
        sizes = (
            max(d.size, math.prod(d.chunks or ())) * d.dtype.itemsize for d in datasets.values()
        )
        file.check_unpacked(sum(sizes))
        names = hdf5.attrs.get("layer_names", [])[:MAX_VARIABLES]
        return Contents(
            {path: np.asarray(dataset).T for path, dataset in datasets.items()},
            groups,
            hdf5.attrs.get("model_config"),
            [name.decode() if isinstance(name, bytes) else name for name in names],
        )

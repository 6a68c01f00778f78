"""The course's own network. Its file has no licence, so each user fetches it into their cache."""

import hashlib
import os
from pathlib import Path

import platformdirs

from ..errors import InputError
from ..network import Network

NAME = "ex3weights.mat"
URL = (
    "https://raw.githubusercontent.com/dibgerge/ml-coursera-python-assignments/"
    f"d901c1ca71766bda9d5994af4a27a44f82ae3ae5/Exercise3/Data/{NAME}"
)
SHA256 = "7eb93f42e50219a15de2378c7f8e4ecdd71005fc19e0e519cd52d5ce4d74e1f5"
TIMEOUT_SECONDS = 10


def path() -> Path:
    return Path(os.environ.get("DIGIT_LAB_CACHE") or platformdirs.user_cache_dir("digit-lab"), NAME)


def is_genuine(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256


def available() -> bool:
    return path().is_file() and is_genuine(path().read_bytes())


def load() -> Network:
    from ..files.weights import read_weights

    if not available():
        raise InputError("The course's weights are not here yet: run get-course-weights.")
    return read_weights(path())


def download() -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
    try:
        return Path(pooch.retrieve(URL, SHA256, NAME, path().parent, downloader=downloader))
    except OSError as error:
        raise InputError(
            f"Could not download {NAME} ({type(error).__name__}). Are you offline? If you have "
            "the file, upload it on the Compare page or pass it to get-course-weights."
        ) from error
    except ValueError as error:
        raise InputError(f"The download was not the course's {NAME}, so it was dropped.") from error


def keep(content: bytes) -> Path:
    """Put a copy that the user already has in the cache."""
    if not is_genuine(content):
        raise InputError(f"This is not the course's {NAME}: its SHA-256 hash differs.")
    try:
        if not available():
            path().parent.mkdir(parents=True, exist_ok=True)
            path().write_bytes(content)
    except OSError as error:
        raise InputError("The cache folder is not writable: set DIGIT_LAB_CACHE.") from error
    return path()

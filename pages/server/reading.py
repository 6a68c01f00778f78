"""Reading uploads in turn. It goes on if their visitor reloads or leaves the page.

Large files are read one at a time, which is what bounds the memory. Small ones have a lane of their
own, and join the large if they turn out to unpack to much more.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

import core
from core.files import kinds
from core.files.formats.variables import Variable, read_variables
from core.files.sources import File, TooLarge

from . import memory, photos
from .admission import LIMIT_MB, MB, SMALL_FILES, SMALL_MB
from .belongings import Photo
from .filing import Filing, Found
from .jobs import FILES, Job, Lane

SMALL_UNPACKED_MB = 20  # the course's ex3data1.mat unpacks to 16
PHOTO_LIMIT_MB = 100  # a 200-megapixel phone's JPEG is about 60
PHOTO_MEMORY_MB = 200  # to decode one, beside its file
SMALL_PHOTO_MEMORY_MB = 90  # enough for a phone's JPEG


@dataclass
class Contents:
    arrays: list[Found] = field(default_factory=list)
    photo: Photo | None = None
    refusals: list[str] = field(default_factory=list)


def lane_for(footprint: int) -> Lane:
    """For work on what has already been read."""
    return SMALL_FILES if footprint <= SMALL_UNPACKED_MB * MB else FILES


def start(files: list[File], filing: Filing, release: Callable[[], object]) -> None:
    """`release` is called once the files are no longer needed."""
    readings = filing.mine.uploads.readings

    def queue(lane: Lane) -> None:
        job = Job[bool](lane, lambda _: read(lane), is_wanted=lambda: True)
        readings.append(job)
        job.future.add_done_callback(finish)

    def read(lane: Lane) -> bool:
        """False if the files have been passed on."""
        try:
            contents = _read(files, filing, is_small=lane is SMALL_FILES)
        except TooLarge:
            queue(FILES)
            return False
        filing.refusals.extend(contents.refusals)
        filing.file(contents.arrays, contents.photo)
        return True

    def finish(future: Future[bool]) -> None:
        if failure := future.exception():
            names = " and ".join(file.name for file in files)
            filing.refusals.append(f"Reading {names} failed, because {failure}.")
        if failure or future.result():
            release()
            memory.give_back()

    # A visitor's uploads keep their order, since labels are for the pictures before them.
    is_next = all(job.future.done() for job in readings)
    queue(SMALL_FILES if is_next and sum(file.size for file in files) <= SMALL_MB * MB else FILES)


def _read(files: list[File], filing: Filing, is_small: bool) -> Contents:
    """A bad file spoils none of the others. Photos go first, while nothing else is held."""
    contents, room_mb = Contents(), SMALL_UNPACKED_MB if is_small else LIMIT_MB
    for given in sorted(files, key=lambda file: not kinds.is_photo(file)):
        file = replace(given, limit_mb=room_mb)
        try:
            variables = _variables(file, expects_photo=filing.place == "photo")
            if variables:
                contents.arrays.append(Found(file, variables))
                room_mb -= sum(variable.values.nbytes for variable in variables) // MB
            elif contents.photo:
                raise file.error("only one picture is read at a time.")
            else:
                contents.photo = _photo(file, is_small)
        except core.InputError as error:
            if is_small and isinstance(error, TooLarge):
                raise
            contents.refusals.append(str(error))
    return contents


def _variables(file: File, expects_photo: bool) -> list[Variable]:
    """None for a photo, or for what cannot be read where a photo was asked for."""
    try:
        return [] if kinds.is_photo(file) else read_variables([file])
    except core.InputError as error:
        if expects_photo and not isinstance(error, TooLarge):
            return []
        raise


def _photo(file: File, is_small: bool) -> Photo:
    if file.size > PHOTO_LIMIT_MB * MB:
        raise file.error(f"the limit for a picture is {PHOTO_LIMIT_MB} MB.")
    if not is_small:
        return photos.read(file, memory_mb=PHOTO_MEMORY_MB)
    try:
        return photos.read(file, memory_mb=SMALL_PHOTO_MEMORY_MB)
    except core.InputError as error:  # only a reading with the full allowance may refuse it
        raise TooLarge from error

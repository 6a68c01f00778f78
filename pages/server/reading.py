"""Reading uploads in turn. It goes on if their visitor reloads or leaves the page.

Large files are read one at a time, in whatever memory earlier uploads have left. Small ones have a
lane of their own, and join the large if they turn out to unpack to much more.
"""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace

import core
from core.files import kinds
from core.files.formats.variables import Variable, read_variables
from core.files.sources import File, TooLarge

from . import memory, photos, visitors
from .admission import LIMIT_MB, MB, SMALL_FILES, SMALL_MB
from .filing import Filing, Found, held
from .jobs import FILES, Job, Lane
from .photos import Photo

SMALL_UNPACKED_MB = 20  # the course's ex3data1.mat unpacks to 16
PHOTO_LIMIT_MB = 100  # a 200-megapixel phone's JPEG is about 60
PHOTO_MEMORY_MB = 200  # to decode one, beside its file
SMALL_MEMORY_MB = 100  # enough to decode a phone's JPEG
POOL_MB = 265  # what is kept and what is being read: 690 MB less the app and the small lane
PARSER_MB = 30  # beside the arrays that it makes
SHORT = "the server has too little memory for it just now. Remove your digits, or try later."


@dataclass
class Contents:
    arrays: list[Found] = field(default_factory=list)
    photo: Photo | None = None
    refusals: list[str] = field(default_factory=list)
    too_large: list[tuple[str, str]] = field(default_factory=list)  # each file's name, and why


def lane_for(footprint: int) -> Lane:
    """For work on what has already been read."""
    return SMALL_FILES if footprint <= SMALL_UNPACKED_MB * MB else FILES


def start(files: list[File], filing: Filing, release: Callable[[], object]) -> None:
    """`release` is called once the files are no longer needed."""
    readings = filing.mine.uploads.readings

    def queue(lane: Lane) -> None:
        job = Job[bool](lane, lambda job: read(lane, job), is_wanted=lambda: True)
        readings.append(job)
        job.future.add_done_callback(finish)

    def read(lane: Lane, job: Job[bool]) -> bool:
        """False if the files have been passed on."""
        reader = _read_small if lane is SMALL_FILES else _read_large
        try:
            contents = reader([replace(file, progress=job.report) for file in files], filing)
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


def _read_small(files: list[File], filing: Filing) -> Contents:
    contents = _read(files, filing, SMALL_UNPACKED_MB, SMALL_MEMORY_MB)
    if contents.too_large:
        raise TooLarge
    return contents


def _read_large(files: list[File], filing: Filing) -> Contents:
    """If the free memory is too little, visitors who are away give up theirs for a second try."""
    contents = _read(files, filing, *_allowance())
    if contents.too_large and _allowance()[0] < LIMIT_MB:
        with suppress(core.InputError):  # those who are present keep theirs
            before = held()
            visitors.make_room(filing.visitor, LIMIT_MB * MB)
            if held() < before:
                contents.arrays.clear()
                contents = _read(files, filing, *_allowance())
    is_short = _allowance()[0] < LIMIT_MB
    for name, reason in contents.too_large:
        contents.refusals.append(f"{name}: {SHORT}" if is_short else reason)
    return contents


def _allowance() -> tuple[int, int]:
    """In MB: for a file's arrays, and for a picture with its file."""
    free_mb = POOL_MB - held() // MB
    return min(max(free_mb - PARSER_MB, 1), LIMIT_MB), free_mb


def _read(files: list[File], filing: Filing, arrays_mb: int, photo_mb: int) -> Contents:
    """A bad file spoils none of the others. Photos go first, while nothing else is held."""
    contents = Contents()
    for given in sorted(files, key=lambda file: not kinds.is_photo(file)):
        file = replace(given, limit_mb=max(arrays_mb, 1))
        try:
            variables = _variables(file, expects_photo=filing.place == "photo")
            if variables:
                contents.arrays.append(Found(file, variables))
                arrays_mb -= sum(variable.values.nbytes for variable in variables) // MB
            elif contents.photo:
                raise file.error("only one picture is read at a time.")
            else:
                contents.photo = _photo(file, photo_mb)
        except TooLarge as error:
            contents.too_large.append((file.name, str(error)))
        except core.InputError as error:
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


def _photo(file: File, allowed_mb: int) -> Photo:
    if file.size > PHOTO_LIMIT_MB * MB:
        raise file.error(f"the limit for a picture is {PHOTO_LIMIT_MB} MB.")
    spare = allowed_mb * MB - file.size
    # Past PHOTO_MEMORY_MB no allowance would do, and reading refuses it with its own advice.
    if spare < 0 or spare < photos.memory_needed(file) <= PHOTO_MEMORY_MB * MB:
        raise TooLarge(f"{file.name}: {SHORT}")
    return photos.read(file, memory_mb=PHOTO_MEMORY_MB)

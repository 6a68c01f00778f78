"""Which file is which of the course's functions, and the copies that Octave runs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..files import is_hidden
from .source import MAX_FILE_BYTES, Function, functions_in, read

EXERCISE_3 = ("lrCostFunction", "oneVsAll", "predictOneVsAll")
EXERCISE_4 = ("nnCostFunction", "sigmoidGradient", "randInitializeWeights")
COURSE = ("sigmoid", "predict", *EXERCISE_3, *EXERCISE_4)
SUPPLIED = {path.stem: path for path in (Path(__file__).parent / "supplied").glob("*.m")}
# These would wait for a person, need a screen or go online, so each is made to do nothing.
IDLE = """pause keyboard input kbhit waitforbuttonpress ginput dbstop submit submitWithConfiguration
    figure plot plot3 scatter semilogx semilogy loglog bar hist surf mesh contour image imagesc
    imshow displayData subplot hold axis grid legend title xlabel ylabel zlabel xlim ylim colormap
    colorbar drawnow clf close waitbar""".split()  # noqa: SIM905
LAST_LINE_OF_GIVEN_PREDICT = re.compile(r"\[dummy, p\] = max\(h2, \[\], 2\)")


@dataclass(frozen=True, eq=False)
class Folder:
    """Functions that can call each other. Only those in `asked` are judged."""

    path: Path
    functions: dict[str, Function]
    asked: frozenset[str]

    def has(self, exercise: Iterable[str], script: str) -> bool:
        named = re.search(rf"{script}(?!\d)", self.path.name.lower())
        return bool(named) or any(name in self.functions for name in exercise)

    @property
    def is_exercise_4_alone(self) -> bool:
        return self.has(EXERCISE_4, "ex4") and not self.has(EXERCISE_3, "ex3")

    @property
    def may_hold_given_predict(self) -> bool:
        """Where the two exercises share a folder, the finished one may have replaced the other."""
        text = self.functions["predict"].text
        is_like_it = LAST_LINE_OF_GIVEN_PREDICT.search(text) and "YOUR CODE HERE" not in text
        return bool(is_like_it) and self.has(EXERCISE_4, "ex4") and self.has(EXERCISE_3, "ex3")

    def answers_for(self, name: str) -> bool:
        """Whether the function of this name is the learner's answer to the course's."""
        if name in self.asked and name == "predict":
            is_exercise_2s = len(self.functions[name].parameters) == 2
            return not is_exercise_2s and not self.is_exercise_4_alone
        return name in self.asked

    def copy(self, target: Path, borrowed: dict[str, Function], replacing: Iterable[str]) -> None:
        """Functions only: no script, .octaverc or PKG_ADD is there to be run."""
        functions = {**borrowed, **self.functions}
        texts = {name: each.text for name, each in functions.items() if not each.is_script}
        for name, path in SUPPLIED.items():
            if name not in texts or name in replacing:
                texts[name] = read(path)
        for name in IDLE:
            texts[name] = f"function varargout = {name}(varargin)\nvarargout = cell(1, nargout);\n"
        target.mkdir()
        for name, text in texts.items():
            (target / f"{name}.m").write_text(text, "utf-8")


def folders_of(files: Sequence[Path]) -> list[Folder]:
    places = list(dict.fromkeys(file.absolute() for file in files))
    return [
        folder
        for parent in dict.fromkeys(place.parent for place in places)
        for folder in _folders(parent, [place for place in places if place.parent == parent])
    ]


def _folders(path: Path, named: list[Path]) -> Iterator[Folder]:
    """A file's neighbours are its helpers, whether or not they were named."""
    beside = [file for file in path.glob("*.m") if file.is_file() and not is_hidden(file.name)]
    own_files = _function_files(named)
    # Without a file of its name, a function counts wherever it is defined, as in ada.m.
    loose = [
        {each.name: each for each in functions_in(file) if each.name not in own_files}
        for file in named
        if _is_read(file) and file.stem not in COURSE
    ]
    functions = _function_files([file for file in beside if file not in named]) | own_files
    for defined in loose:
        functions |= defined
    yield Folder(path, functions, frozenset(own_files).union(*loose))
    for defined in loose:
        if rivals := {n for n in defined if n in COURSE and defined[n] is not functions[n]}:
            yield Folder(path, functions | defined, frozenset(rivals))


def _function_files(files: list[Path]) -> dict[str, Function]:
    """Octave knows these by their files' names."""
    wholes = [Function(file.stem, file, read(file)) for file in files if _is_read(file)]
    return {each.name: each for each in wholes if each.name in COURSE or not each.is_script}


def _is_read(file: Path) -> bool:
    is_data = file.stem not in COURSE and file.is_file() and file.stat().st_size > MAX_FILE_BYTES
    return not is_data and not file.stem.startswith("submit")

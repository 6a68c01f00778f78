"""Which file is which of the course's functions, and the copies that Octave runs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..files import is_hidden
from .source import Function, functions_in, read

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

    def called_by(self, name: str) -> set[str]:
        """The others here that it names, or that those name."""
        reached, waiting = {name}, [name]
        while waiting:
            words = set(re.findall(r"\w+", self.functions[waiting.pop()].code))
            waiting += words & self.functions.keys() - reached
            reached.update(waiting)
        return reached - {name}

    def copy(self, target: Path, elsewhere: dict[str, Function], replacing: Iterable[str]) -> None:
        """Functions only: no script, .octaverc or PKG_ADD is there to be run."""
        functions = {**elsewhere, **self.functions}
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
    """A file's neighbours are its helpers, whether or not they were named."""
    places = [file.absolute() for file in files]
    return [
        _folder(parent, [place for place in places if place.parent == parent])
        for parent in dict.fromkeys(place.parent for place in places)
    ]


def _folder(path: Path, named: list[Path]) -> Folder:
    beside = [file for file in sorted(path.glob("*.m")) if file.is_file() and file not in named]
    functions: dict[str, Function] = {}
    # Later ones win: a named file over its neighbours, and then a file with the function's name.
    for files in ([file for file in beside if not is_hidden(file.name)], named):
        defined = {file: functions_in(file) for file in files}
        for file in files:
            functions |= {each.name: each for each in defined[file] if _is_shared(each)}
        for file in files:
            whole = Function(file.stem, file, read(file))
            if file.stem in COURSE or _is_function_file(whole, defined[file]):
                functions[file.stem] = whole
    asked = frozenset(name for name, function in functions.items() if function.path in named)
    return Folder(path, functions, asked)


def _is_shared(function: Function) -> bool:
    """The local functions of the course's files, and of its submit.m, stay local."""
    return function.path.stem not in COURSE and not function.path.stem.startswith("submit")


def _is_function_file(whole: Function, defined: list[Function]) -> bool:
    if not defined or whole.is_script or not _is_shared(whole):
        return False
    return whole.name.isidentifier() and whole.name.isascii()

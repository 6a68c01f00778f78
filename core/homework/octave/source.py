"""The functions in .m files, and what their text says. Nothing here runs them."""

import codecs
import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...errors import InputError
from ...files import sources

MAX_FILE_BYTES = 2**20  # the course's largest is 9 KB
BLOCK_COMMENT = re.compile(r"^[ \t]*[%#]\{[ \t]*$.*?^[ \t]*[%#]\}[ \t]*$", re.MULTILINE | re.DOTALL)
# A quote after a name or a bracket is a transpose, and any other opens a string.
STRING_OR_COMMENT = re.compile(r"""((?<![\w)\]}.'])'[^'\n]*'|"[^"\n]*")|(\.\.\.).*|[%#].*""")
HEADER = re.compile(
    r"^[ \t]*function\b(?:(?:[^=(\n]|(?<=\.\.\.)\n)*=)?[\s.]*(\w+)[ \t]*(?:\(([^)]*)\))?",
    re.MULTILINE,
)
# All that the course's templates do, without spaces: measure, unroll, and return zeros.
SETTING_UP = re.compile(
    r"(end(function)?|return|\w+=(0|(zeros|size|length|reshape)\([^=]*\)|grad\(:\)"
    r"|\[ones\(m,1\),?X\]|\[Theta1_grad\(:\);Theta2_grad\(:\)\]))(?:[;,\n]+|$)|[;\n]+"
)
# Right in MATLAB or in an older Octave: a pattern, the Octaves that fail on it, and what works.
DIALECTS = [
    (
        r"""\b(sum|mean|max|min)\s*\(.*,\s*(['"]all['"]|\[\s*[12][\s,]+[12]\s*\])\s*\)""",
        range(11),
        "Write sum(A(:)) for sum(A, 'all') or sum(A, [1 2]).",
    ),
    (r"(\b[A-Za-z]\w*|[)'\s])\.[-+]", range(9, 100), "Write + and - for .+ and .-"),
]
MISSPELT = 0.8  # names this alike are one name mistyped


@dataclass(frozen=True)
class Function:
    name: str
    path: Path
    text: str  # on the same lines as in its file

    @cached_property
    def code(self) -> str:
        return without_comments(self.text)

    @property
    def is_script(self) -> bool:
        return bool(self.code.strip()) and not re.match(r"\s*function\b", self.code)

    @property
    def parameters(self) -> list[str]:
        header = HEADER.search(self.code)
        return re.findall(r"\w+|~", header[2] or "") if header else []

    @cached_property
    def own_work(self) -> str:
        """What is left when the template's statements are taken out."""
        body = re.sub(r"\.\.\.\n|[ \t]", "", HEADER.sub("", self.code, count=1))
        kept = []
        for line in body.splitlines():
            while start := SETTING_UP.match(line):
                line = line[start.end() :]
            kept.append(line)
        return "\n".join(filter(None, kept))

    def other_dialects(self, octave_version: int) -> Iterator[tuple[int, str]]:
        """Lines that this Octave refuses or misreads, each with what would work."""
        joined = self.code.replace("...\n", "...\r")
        for pattern, failing, instead in DIALECTS:
            if octave_version in failing and (found := re.search(pattern, joined)):
                yield self.code.count("\n", 0, found.end()) + 1, instead

    def calls_on(self, name: str, known: set[str]) -> bool:
        """Whether an undefined name is a function from elsewhere, and not a slip of the pen."""
        if len(name) < 3 or not re.search(rf"\b{name}\s*\(", self.code):
            return False
        if re.search(rf"\b{name}\s*(\([^=\n]*\))?\s*[-+]?=(?!=)", self.code):
            return False
        others = {word.lower() for word in {*re.findall(r"\w+", self.code), *known} - {name}}
        return not difflib.get_close_matches(name.lower(), others, cutoff=MISSPELT)


def read(path: Path) -> str:
    if path.is_file() and not path.stat().st_size:
        return ""
    content = sources.load(path).content
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path.name}: the file is over the limit of 1 MB for code.")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    # Octave's own syntax is ASCII, so an unknown encoding spoils only comments.
    return re.sub(r"\r\n?", "\n", content.decode("utf-16" if wide else "utf-8-sig", "replace"))


def functions_in(path: Path) -> list[Function]:
    """Each definition by itself, without any commands that come before it."""
    text = read(path)
    code = without_comments(text)
    headers = list(HEADER.finditer(code))
    ends = [*(header.start() for header in headers[1:]), len(code)]
    return [
        Function(
            header[1], path, "\n" * code.count("\n", 0, header.start()) + code[header.start() : end]
        )
        for header, end in zip(headers, ends, strict=False)
    ]


def reached_from(name: str, functions: Mapping[str, Function]) -> set[str]:
    """The others that a function names, or that those name."""
    reached, waiting = {name}, [name]
    while waiting:
        words = set(re.findall(r"\w+", functions[waiting.pop()].code))
        waiting += words & functions.keys() - reached
        reached.update(waiting)
    return reached - {name}


def without_comments(text: str) -> str:
    text = BLOCK_COMMENT.sub(lambda block: "\n" * block[0].count("\n"), text)
    return STRING_OR_COMMENT.sub(lambda found: found[1] or found[2] or "", text)

"""Parts and exercises, as they are typed on the command line."""

import re
from collections.abc import Iterable

from ..errors import InputError
from .reference.cases import EXERCISES, Part


def parts_named(typed: str) -> list[Part]:
    """Names with commas between. Case, spaces and hyphens do not matter."""
    groups = {part.value: (part,) for part in Part} | EXERCISES
    groups |= {name.replace("exercise", "ex"): parts for name, parts in EXERCISES.items()}
    known = {_plain(name): parts for name, parts in groups.items()}
    wanted: set[Part] = set()
    for name in typed.strip(", ").split(","):
        if _plain(name) not in known:
            names = ", ".join(part.value for part in Part)
            raise InputError(f"No part is called '{name.strip()}'. Choose from: {names}, ex3, ex4.")
        wanted.update(known[_plain(name)])
    return [part for part in Part if part in wanted]


def functions_chosen(choices: Iterable[str]) -> dict[Part, str]:
    chosen: dict[Part, str] = {}
    for part, _, function in (choice.partition("=") for choice in choices):
        if not function.strip():
            raise InputError("--as takes PART=FUNCTION, such as cost=J.")
        chosen |= dict.fromkeys(parts_named(part), function.strip())
    return chosen


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())

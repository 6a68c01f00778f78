"""One of a learner's functions, and where it comes from."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class Function:
    name: str
    value: Any
    file: str = ""
    owner: type | None = None  # the class of a method
    script: str | None = None  # the files that mention it, as `ast.unparse` writes them
    # Its helpers as they were when it was last used, for notebooks that use their names again.
    helpers_then: dict[str, Any] = field(default_factory=dict)

    @property
    def full_name(self) -> str:
        return f"{self.owner.__name__}.{self.name}" if self.owner else self.name

    @property
    def with_file(self) -> str:
        return f"{self.full_name} in {self.file}" if self.file else self.full_name


def functions_in(name: str, value: Any, file: str = "") -> list[Function]:
    """The function itself, or a class's methods."""
    if not isinstance(value, type):
        return [Function(name, value, file)] if callable(value) else []
    names = [method for method in vars(value) if not method.endswith("__")]
    methods = ((method, getattr(value, method)) for method in names)
    return [Function(method, each, file, value) for method, each in methods if callable(each)]

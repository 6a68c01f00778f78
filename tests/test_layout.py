"""Imports run one way. The source is read, not run, so those for types or in functions count."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGE = 0
LEVELS = {"chapters": 1, "sections": 1, "widgets": 2, "server": 3}
CORE = 4


def imports(root):
    """Each module of core/ and pages/, with the modules that it imports."""
    files = [
        path.relative_to(root)
        for pattern in ("core/**/*.py", "core/**/*.pyi", "pages/**/*.py")
        for path in sorted(root.glob(pattern))
    ]
    names = {path: ".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files}
    graph = {name: set() for name in names.values()}
    for path, name in names.items():
        for node in ast.walk(ast.parse((root / path).read_bytes())):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                written = "." * node.level + (node.module or "")
                source = resolve_name(written, ".".join(path.parent.parts))
                members = (f"{source}.{alias.name}" for alias in node.names)
                graph[name] |= {member if member in graph else source for member in members}
    return graph


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def streamlit_in_core(graph):
    return [
        (module, imported)
        for module in graph
        for imported in graph[module]
        if level(module) == CORE and imported.startswith("streamlit")
    ]


def against_the_order(graph):
    """Imports from a level above, and of a page, which importing would draw."""
    return [
        (module, imported)
        for module in graph
        for imported in graph[module] & graph.keys()
        if level(imported) < level(module) or level(imported) == PAGE
    ]


def level(module):
    top, folder, *_ = [*module.split("."), ""]
    return CORE if top == "core" else LEVELS.get(folder, PAGE)


RULES = [circle, streamlit_in_core, against_the_order]


@pytest.mark.parametrize("rule", RULES)
def test_the_project_has_no(rule):
    graph = imports(ROOT)
    assert {"core.logistic", "pages.server"} <= graph.keys()
    assert rule(graph) == []


@pytest.mark.parametrize(
    ("rule", "files"),
    [
        (circle, {"core/a.py": "from . import b", "core/b.py": "def f(): from .a import x"}),
        (circle, {"core/a.py": "if TYPE_CHECKING: import core.b", "core/b.py": "import core.a"}),
        (circle, {"core/s/__init__.py": "from .a import x", "core/s/a.py": "from . import X"}),
        (circle, {"core/__init__.pyi": "from .a import x as x", "core/a.py": "from . import x"}),
        (streamlit_in_core, {"core/a.py": "def f(): from streamlit.runtime import x"}),
        (against_the_order, {"core/a.py": "import pages.server.b", "pages/server/b.py": ""}),
        (against_the_order, {"pages/a.py": "from pages import b", "pages/b.py": ""}),
        (
            against_the_order,
            {"pages/server/a.py": "from ..widgets import b", "pages/widgets/b.py": ""},
        ),
        (
            against_the_order,
            {"pages/widgets/a.py": "from ..sections.b import x", "pages/sections/b.py": ""},
        ),
    ],
)
def test_each_fault_is_caught_by_its_own_rule(tmp_path, rule, files):
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    assert [each for each in RULES if each(imports(tmp_path))] == [rule]

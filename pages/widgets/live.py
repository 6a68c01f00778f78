"""A figure that Python redraws as the pen moves, a part is tapped or a handle is dragged."""

from ..server import visitors
from ..server.painting import Painter, Touch
from . import assets, problems


def show(painter: Painter, name: str, still: str = "") -> None:
    """The painter runs outside the page, so it must not call Streamlit. `still` is its `defs`."""
    visitor = visitors.current()
    visitor.belongings.painters[name] = painter
    with problems.shown():
        first = painter(Touch(visitor.belongings.sketch, pad_used=True, at_rest=True))[-1]
        data = {
            "key": visitor.key,
            "forgotten": visitor.times_forgotten,
            "name": name,
            "still": still,
            "first": first.markup,
        }
        assets.script("live", data, f"live_{name}")

"""Pictures, scores and code, as the pages show them.

Pictures travel inside the page as small data URIs: no second request, and no address that
another visitor could open.
"""

import inspect
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from html import escape
from typing import Any, Literal

import streamlit as st

import core
from core.arrays import Array, Matrix, Vector
from core.pixels import to_pictures
from core.plots import pictures
from core.plots.svg import data_uri

from ..server.entry import Entry


def picture(rgb: Array, alt: str, width: int | Literal["stretch"] = "stretch") -> None:
    st.image(data_uri(rgb), width=width, alt=alt)


def digit(x: Vector, alt: str, width: int = 160) -> None:
    picture(pictures.digit_pictures(x[None])[0], alt, width)


def digit_grid(
    X: Matrix, alt: str, columns: int = 10, width: int | Literal["stretch"] = "stretch"
) -> None:
    picture(pictures.grid(pictures.digit_pictures(X), columns), alt, width)


def tiles(
    rgbs: Iterable[Array],
    captions: Iterable[object],
    what: str,
    size: int = 0,
    levels: Iterable[float] = (),
) -> None:
    """Captioned pictures that wrap to the screen: ten of them, or any number of `size` pixels."""
    bars = [f'<div class="level" style="width:{level:.0%}"></div>' for level in levels]
    figures = [
        f'<figure><img src="{data_uri(rgb)}" alt="{escape(f"{what} {caption}")}">'
        f"{bars[index] if bars else ''}<figcaption>{escape(str(caption))}</figcaption></figure>"
        for index, (rgb, caption) in enumerate(zip(rgbs, captions, strict=True))
    ]
    kind = "tiles" if size else "tiles ten"
    st.html(
        f'<div class="sheet"><div class="{kind}" style="--tile:{size}px">'
        f"{''.join(figures)}</div></div>"
    )


def weights(model: core.Network) -> None:
    tiles(pictures.weight_pictures(model.thetas[0]), range(10), "The weights for the digit")


def score_bars(scores: Vector) -> None:
    """The ten scores, in percent, with the highest marked."""
    bars = [
        f'<div class="{"top" if score == scores.max() else ""}">'
        f"<small>{round(100 * score) or '&nbsp;'}</small>"
        f'<div class="track"><div style="height:{score:.0%}"></div></div>{k}</div>'
        for k, score in enumerate(scores)
    ]
    spoken = ", ".join(f"{k}: {score:.0%}" for k, score in enumerate(scores))
    st.html(f'<div class="bars" role="img" aria-label="Scores. {spoken}">{"".join(bars)}</div>')


def pixel_values(x: Vector, width: int = 440) -> None:
    """A digit enlarged, with each inked pixel's value in hundredths."""
    cells = [
        f'<text x="{column}.5" y="{row}.68" fill="{"#000" if value > 0.42 else "#fff"}">'
        f"{100 * value:.0f}</text>"
        for row, values in enumerate(to_pictures(x[None])[0])
        for column, value in enumerate(values)
        if abs(value) >= 0.005
    ]
    shades = data_uri(pictures.digit_pictures(x[None])[0])
    st.image(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" font-size="0.5" '
        'font-family="sans-serif" text-anchor="middle">'
        f'<image href="{shades}" width="20" height="20" style="image-rendering:pixelated"/>'
        f"{''.join(cells)}</svg>",
        width=width,
        alt="One digit enlarged, with the value of each pixel written on it",
    )


def unrolling(x: Vector, column: int) -> None:
    whole, row = pictures.unrolled(x, column)
    picture(whole, f"A digit with column {column} tinted", 200)
    picture(row, "The same digit as one row of 400 numbers")
    st.caption(
        f"Column {column} of the picture is `x[{20 * column}:{20 * (column + 1)}]` in the row."
    )


def accuracies(entry: Entry[core.Model], course_label: str = "Training accuracy") -> None:
    with st.container(horizontal=True):
        st.metric(course_label, f"{entry.score('course').accuracy:.2%}")
        st.metric("Test accuracy", f"{entry.score('test').accuracy:.2%}")


def summary(entry: Entry[core.Model]) -> None:
    """A model's accuracies with their 95% intervals, its origin and its size."""
    test, course = entry.score("test"), entry.score("course")
    st.metric(f"**{entry.name}**, on the test digits", f"{test.accuracy:.2%}")
    if seen := entry.has_seen.get("test"):
        st.markdown(f":orange[Not a fair test: it was trained on {seen:,} of these digits.]")
    seconds = f", trained in {entry.fit.seconds:.2f} s" if entry.fit else ""
    st.markdown(
        ":small[95% interval: {:.1%} to {:.1%}]  \n".format(*test.interval)
        + f"**{course.accuracy:.2%}** on the course's 5,000  \n"
        + ":small[95% interval: {:.1%} to {:.1%}]".format(*course.interval)
    )
    st.caption(f"{entry.origin} {entry.model.weight_count:,} weights{seconds}.")


def code(*functions: Callable[..., Any]) -> None:
    st.code("\n\n".join(map(_source, functions)), wrap_lines=True)


def cards(count: int, min_width: int = 230) -> Sequence[Any]:
    """Bordered cells that wrap to the screen."""
    grid = st.grid(min(count, 4), min_column_width=min_width, border=True)
    return [grid.container(gap="xsmall") for _ in range(count)]


@cache
def _source(function: Callable[..., Any]) -> str:
    return textwrap.dedent(inspect.getsource(function))

"""Live charts, as Vega-Lite dicts: Altair and Matplotlib are too slow for a whole class.

Data sits inside a layer, where Streamlit passes it on as JSON without involving pandas.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import streamlit as st

from core.evaluation import Score
from core.one_vs_all import LAMBDA_STOPS
from core.plots.pictures import BLUE, GREEN, ORANGE, PINK

Spec = dict[str, Any]

COLOURS = [BLUE, ORANGE, GREEN, PINK]
DASHES = [[1, 0], [7, 3], [2, 2], [7, 3, 2, 3]]
CONFIG = {
    "axis": {"labelFontSize": 13, "titleFontSize": 13},
    "legend": {"orient": "top", "title": None, "labelFontSize": 13, "columns": 3, "offset": 6},
}


def lines(
    x: Iterable[float],
    series: Mapping[str, Iterable[float]],
    x_axis: Spec,
    y_axis: Spec,
    alt: str,
    mark: float | None = None,
    height: int = 260,
    dots: Mapping[str, float] | None = None,
) -> None:
    """Lines told apart by dash as well as colour, with a rule at `mark` and `dots` on that."""
    xs = list(x)
    values = [
        {"x": float(at), "y": float(f"{y:.6g}"), "line": name}
        for name, ys in series.items()
        for at, y in zip(xs, ys, strict=False)
        if np.isfinite(y)
    ]
    key = {"symbolType": "stroke"} if len(series) > 1 else None
    legend: Spec = {"field": "line", "legend": key}
    across = {"field": "x", "type": "quantitative", **x_axis}
    layers: list[Spec] = [
        {
            "data": {"values": values},
            "mark": {"type": "line", "strokeWidth": 2.5, "clip": True},
            "encoding": {
                "x": across,
                "y": {"field": "y", "type": "quantitative", "scale": {"zero": False}, **y_axis},
                "color": legend | {"scale": {"domain": list(series), "range": COLOURS}},
                "strokeDash": legend | {"scale": {"domain": list(series), "range": DASHES}},
            },
        }
    ]
    if mark is not None:
        rule = {"type": "rule", "color": "#8a97a5", "strokeWidth": 2}
        layers.append({"data": {"values": [{"x": mark}]}, "mark": rule, "encoding": {"x": across}})
    if mark is not None and dots:
        points = [{"x": mark, "y": y, "line": name} for name, y in dots.items()]
        dot = {"type": "point", "filled": True, "size": 140, "opacity": 1}
        encoding = {channel: layers[0]["encoding"][channel] for channel in ("x", "y", "color")}
        layers.append({"data": {"values": points}, "mark": dot, "encoding": encoding})
    st.vega_lite_chart(
        spec={"layer": layers, "config": CONFIG}, height=height, width="stretch", alt=alt
    )


def accuracy_by_lambda(
    curve: Mapping[str, list[float]], lam: float, dots: Mapping[str, float] | None = None
) -> None:
    x_axis = {
        "title": "λ",
        "scale": {"type": "log"},
        "axis": {"values": LAMBDA_STOPS[::2], "format": "~g"},
    }
    y_axis = {"title": "Accuracy", "axis": {"format": ".0%"}}
    mark = lam if LAMBDA_STOPS[0] <= lam <= LAMBDA_STOPS[-1] else None
    alt = f"Accuracy against λ: {', '.join(curve)}"
    lines(LAMBDA_STOPS, curve, x_axis, y_axis, alt, mark, dots=dots)


def by_iteration(series: Mapping[str, Iterable[float]], title: str, **y_axis: Any) -> None:
    columns = {name: list(values) for name, values in series.items()}
    count = max(map(len, columns.values()))
    x_axis = {"title": "Iteration", "axis": {"tickMinStep": 1, "format": "d"}}
    lines(range(1, count + 1), columns, x_axis, {"title": title, **y_axis}, f"{title} by iteration")


def per_digit(scores: Mapping[str, Score]) -> None:
    values = [
        {"digit": digit, "accuracy": float(accuracy), "model": name}
        for name, score in scores.items()
        for digit, accuracy in enumerate(score.per_digit)
        if not np.isnan(accuracy)
    ]
    layer = {
        "data": {"values": values},
        "mark": {"type": "point", "filled": True, "size": 130, "opacity": 0.9},
        "encoding": {
            "x": {"field": "digit", "type": "ordinal", "title": "Digit", "axis": {"labelAngle": 0}},
            "y": {
                "field": "accuracy",
                "type": "quantitative",
                "title": "Accuracy",
                "scale": {"zero": False},
                "axis": {"format": ".0%"},
            },
            "color": {"field": "model", "scale": {"domain": list(scores), "range": COLOURS}},
            "shape": {"field": "model", "scale": {"domain": list(scores)}},
            "tooltip": [{"field": "model"}, {"field": "accuracy", "format": ".1%"}],
        },
    }
    spec = {"layer": [layer], "config": CONFIG}
    st.vega_lite_chart(
        spec=spec, height=260, width="stretch", alt="Each model's accuracy on each digit"
    )

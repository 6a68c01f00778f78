"""Digit Lab's mathematics and files, on plain NumPy and SciPy.

Names are imported on first use, so that `--help` does not wait for SciPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .backprop import check_gradient as check_gradient
    from .digits import Digits as Digits
    from .digits import load_digits as load_digits
    from .errors import InputError as InputError
    from .evaluation import evaluate as evaluate
    from .files.assumptions import read_digits as read_digits
    from .files.weights import read_weights as read_weights
    from .handwriting.photo.page import read_image as read_image
    from .handwriting.strokes import read_strokes as read_strokes
    from .homework.checking import check as check
    from .logistic import cost_and_gradient as cost_and_gradient
    from .logistic import sigmoid as sigmoid
    from .model import Fit as Fit
    from .model import Model as Model
    from .models.bundled import load_model as load_model
    from .models.quadratic import train_quadratic as train_quadratic
    from .network import Network as Network
    from .one_vs_all import lambda_curve as lambda_curve
    from .one_vs_all import train_one_vs_all as train_one_vs_all
    from .solvers.minibatch import train_network as train_network

_MODULES = {
    "Digits": "digits",
    "Fit": "model",
    "InputError": "errors",
    "Model": "model",
    "Network": "network",
    "check": "homework.checking",
    "check_gradient": "backprop",
    "cost_and_gradient": "logistic",
    "evaluate": "evaluation",
    "lambda_curve": "one_vs_all",
    "load_digits": "digits",
    "load_model": "models.bundled",
    "read_digits": "files.assumptions",
    "read_image": "handwriting.photo.page",
    "read_strokes": "handwriting.strokes",
    "read_weights": "files.weights",
    "sigmoid": "logistic",
    "train_network": "solvers.minibatch",
    "train_one_vs_all": "one_vs_all",
    "train_quadratic": "models.quadratic",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__

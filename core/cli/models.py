"""The `train` and `score` commands."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from ..solvers.names import SOLVERS, named_solver
from ..solvers.solution import EXACT
from .terminal import FILE, progress_bar

if TYPE_CHECKING:
    from ..digits import Digits
    from ..model import Model

data_option = click.option(
    "--data", multiple=True, type=FILE, help="Your own digits. Give it twice for an X and a y file."
)
assume_option = click.option(
    "--assume",
    multiple=True,
    metavar="NAME=VALUE",
    help="Correct how --data is read, such as pictures=X_test, labels=y_test or trusted=true.",
)
ASSUMABLE: dict[str, click.ParamType[Any]] = {
    "pictures": click.STRING,
    "labels": click.STRING,
    "spare_column": click.Choice(["first", "last"]),
    "paper": click.FLOAT,
    "ink": click.FLOAT,
    **dict.fromkeys(
        ("labelled", "shifted", "by_columns", "standardised", "reframed", "trusted"), click.BOOL
    ),
}


@click.command()
@click.option("--lambda", "lam", default=0.1, show_default=True, help="Regularisation strength.")
@click.option("--solver", type=click.Choice(SOLVERS), default=SOLVERS[0], show_default=True)
@click.option("--rate", default=1.0, show_default=True, help="Gradient descent's learning rate.")
@data_option
@assume_option
@click.option("--save", type=FILE, help="Write the weights to a new .mat, .npz or .csv file.")
def train(
    lam: float,
    solver: str,
    rate: float,
    data: tuple[Path, ...],
    assume: tuple[str, ...],
    save: Path | None,
) -> None:
    """Train one-vs-all, and print its accuracy."""
    from ..digits import load_digits
    from ..files.export import weights_file
    from ..models import course_weights
    from ..one_vs_all import train_one_vs_all
    from ..solvers.outcome import Outcome, outcome

    digits = _read_digits(data, assume) if data or assume else load_digits()
    with progress_bar("Training") as progress:
        solve = named_solver(solver, rate, progress, tolerance=EXACT)
        fit = train_one_vs_all(digits.X, digits.labels, lam, solve)
    ending = outcome(fit.costs, fit.converged, lam)
    if ending is Outcome.DIVERGING:
        raise InputError(f"Training diverged, to J = {fit.costs[-1]:.3g}. {ending.advice}")
    state = "converged" if fit.converged else "did not converge"
    click.echo(
        f"One-vs-all, lambda = {lam:g}: {state} in {fit.seconds:.2f} s, J = {fit.costs[-1]:.6f}"
    )
    if not fit.converged:
        click.echo(ending.advice)
    sets = {"Training": digits, "Test": load_digits("test")}
    _print_scores(fit.model, sets)
    if not data and course_weights.available():
        click.echo("The course's network:")
        _print_scores(course_weights.load(), sets)
    if save:
        _write(save, weights_file(fit.model, save.suffix.lower()))


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@data_option
@assume_option
@click.option("--predictions", type=FILE, help="Write the answers for --data to a new CSV file.")
def score(
    files: tuple[Path, ...],
    data: tuple[Path, ...],
    assume: tuple[str, ...],
    predictions: Path | None,
) -> None:
    """Print the accuracy of the weights in FILES."""
    from ..digits import load_digits
    from ..evaluation import predict
    from ..files.export import predictions_file
    from ..files.weights import read_weights

    if predictions and not data:
        raise InputError("--predictions needs --data: the digits to answer for.")
    model = read_weights(*files)
    click.echo(model.found)
    if not data and not assume:
        _print_scores(model, {"Training": load_digits(), "Test": load_digits("test")})
        return
    digits = _read_digits(data, assume)
    if predictions:
        _write(predictions, predictions_file(predict(model, digits)))
    if digits.y is not None or not predictions:
        _print_scores(model, {"Your data": digits})


def _read_digits(files: tuple[Path, ...], assume: tuple[str, ...]) -> "Digits":
    from ..files.evidence import read_digits
    from ..files.sources import load

    if not files:
        raise InputError("--assume needs --data: the digits that it is about.")
    corrections = {}
    for name, _, value in (each.partition("=") for each in assume):
        if name not in ASSUMABLE or not value:
            raise InputError(f"--assume takes NAME=VALUE, for these names: {', '.join(ASSUMABLE)}.")
        corrections[name] = ASSUMABLE[name](value)
    with progress_bar("Reading") as progress:
        digits = read_digits(*(replace(load(f), progress=progress) for f in files), **corrections)
    click.echo(f"Read {len(digits):,} digits: {digits.assumed}.")
    for name, options in (
        ("pictures", digits.table.picture_names),
        ("labels", digits.table.label_names),
    ):
        if options[1:]:
            click.echo(f"Choose with --assume {name}=NAME, from {', '.join(options)}.")
    return digits


def _print_scores(model: "Model", sets: dict[str, "Digits"]) -> None:
    from ..evaluation import evaluate

    for name, digits in sets.items():
        click.echo(f"{name} accuracy: {evaluate(model, digits).accuracy:.2%} of {len(digits):,}")


def _write(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"{path} was not written: {error.strerror}.") from error
    click.echo(f"Wrote {path}")

"""The command line. Each command imports what it needs, so that `--help` is instant."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import InputError
from ..solvers.names import SOLVERS, named_solver
from ..solvers.solution import EXACT
from .marking import mark
from .output import spell_what_cannot_be_printed

if TYPE_CHECKING:
    from ..digits import Digits
    from ..model import Model

BAD_INPUT = 2
FILE = click.Path(path_type=Path)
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


class Commands(click.Group):
    def main(self, *args: Any, **settings: Any) -> Any:
        spell_what_cannot_be_printed()
        return super().main(*args, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(BAD_INPUT)


@click.group(cls=Commands, invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65_535), help="Serve on this port. [default: 8501]")
@click.option("--classroom", is_flag=True, help="Serve the local network, not only this machine.")
@click.pass_context
def main(context: click.Context, port: int | None, classroom: bool) -> None:
    """Digit Lab: how a machine reads handwritten digits. With no command, start the app."""
    if context.invoked_subcommand is None:
        from .launcher import serve

        context.exit(serve(port, classroom))


@main.command()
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
    fit = train_one_vs_all(
        digits.X, digits.labels, lam, named_solver(solver, rate, tolerance=EXACT)
    )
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


@main.command()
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


@main.command()
@click.argument("images", nargs=-1, required=True, type=FILE)
@click.option("--turns", type=int, help="Quarter turns clockwise. [default: find the way up]")
@click.pass_context
def read(context: click.Context, images: tuple[Path, ...], turns: int | None) -> None:
    """Print the digits in photos, scans or drawings."""
    from ..handwriting.photo.orientation import TURNS
    from ..handwriting.photo.page import read_image

    failed = False
    for image in images:
        try:
            reading = read_image(image, turns)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
            continue
        rows = " / ".join(reading.text.splitlines())
        click.echo(f"{image}: {rows}" if images[1:] else reading.text)
        if turns is None and reading.turns:
            click.echo(f"{image}: turned {TURNS[reading.turns]} to read it", err=True)
        if reading.way_up_in_doubt:
            click.echo(f"{image}: not sure which way is up; --turns says", err=True)
        if reading.doubt:
            click.echo(f"{image}: not sure of every digit", err=True)
    context.exit(BAD_INPUT if failed else 0)


@main.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option(
    "--timeout",
    type=click.FloatRange(1, 86_400),
    default=120,
    show_default=True,
    help="Seconds in all.",
)
@click.option(
    "--as",
    "choices",
    multiple=True,
    metavar="PART=FUNCTION",
    help="Say which function is a part, as in cost=J or network-cost=loss.",
)
@click.pass_context
def check(
    context: click.Context, files: tuple[Path, ...], timeout: float, choices: tuple[str, ...]
) -> None:
    """Check a solution in Python or Octave: files or a folder. This runs its functions."""
    from ..homework.languages import check_one_student
    from ..homework.parts import functions_chosen

    report = check_one_student(files, timeout, functions_chosen(choices))
    click.echo(report)
    context.exit(report.exit_status)


main.add_command(mark)


@main.command()
@click.argument("file", required=False, type=FILE)
def get_course_weights(file: Path | None) -> None:
    """Download the course's ex3weights.mat into the cache, or copy it from FILE."""
    from ..files import sources
    from ..models import course_weights

    path = course_weights.keep(sources.load(file).content) if file else course_weights.download()
    click.echo(f"The course's weights are in {path}")


def _read_digits(files: tuple[Path, ...], assume: tuple[str, ...]) -> "Digits":
    from ..files.evidence import read_digits

    if not files:
        raise InputError("--assume needs --data: the digits that it is about.")
    corrections = {}
    for name, _, value in (each.partition("=") for each in assume):
        if name not in ASSUMABLE or not value:
            raise InputError(f"--assume takes NAME=VALUE, for these names: {', '.join(ASSUMABLE)}.")
        corrections[name] = ASSUMABLE[name](value)
    digits = read_digits(*files, **corrections)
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

"""The `check` and `mark` commands."""

from functools import partial
from pathlib import Path

import click

from ..homework.allowance import SECONDS
from .terminal import FILE

NO_SANDBOX = (
    "This runs the students' functions as you. Time and memory limits catch accidents, "
    "but it is no sandbox against malice."
)
timeout_option = partial(
    click.option, "--timeout", type=click.FloatRange(1, 86_400), default=SECONDS, show_default=True
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@timeout_option(help="Seconds in all.")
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


@click.command(epilog=NO_SANDBOX)
@click.argument("folder", type=FILE)
@click.option(
    "--out",
    required=True,
    type=FILE,
    metavar="DIR",
    help="Where to write marks.csv, summary.txt and feedback/.",
)
@click.option(
    "--parts",
    multiple=True,
    metavar="PART,PART",
    help="The required parts, as check prints them, or ex3 or ex4. "
    "[default: each exercise that someone began]",
)
@timeout_option(help="Seconds for each student.")
def mark(folder: Path, out: Path, parts: tuple[str, ...], timeout: float) -> None:
    """Mark a class. FOLDER has one file, folder or zip for each student."""
    from ..homework.marking import marks, sheets
    from ..homework.marking.submissions import submissions_in
    from ..homework.parts import parts_named

    required = parts_named(",".join(parts)) if parts else []
    submissions = submissions_in(folder, leaving_out=out)
    sheets.make_room(out)
    click.echo(NO_SANDBOX, err=True)
    done = {}
    for marked in marks.mark_all(submissions, timeout):
        done[marked.submission] = marked
        click.echo(f"{len(done)}/{len(submissions)} {marked.submission.student}", err=True)
    in_order = [done[submission] for submission in submissions]
    required = required or marks.attempted_parts(in_order)
    sheets.write(out, in_order, required)
    click.echo(sheets.summary(in_order, required))
    click.echo(
        f"Wrote {out / sheets.MARKS}, with {sheets.SUMMARY} and {sheets.FEEDBACK}/ beside it"
    )

"""The `mark` command."""

from pathlib import Path

import click

NO_SANDBOX = (
    "This runs the students' functions as you. Time and memory limits catch accidents, "
    "but it is no sandbox against malice."
)


@click.command(epilog=NO_SANDBOX)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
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
@click.option(
    "--timeout",
    type=click.FloatRange(1, 86_400),
    default=120,
    show_default=True,
    help="Seconds for each student.",
)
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

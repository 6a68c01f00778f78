"""The `read` command."""

from pathlib import Path

import click

from ..errors import InputError
from .terminal import BAD_INPUT, FILE


@click.command()
@click.argument("images", nargs=-1, required=True, type=FILE)
@click.option("--turns", type=int, help="Quarter turns clockwise. [default: find the way up]")
@click.pass_context
def read(context: click.Context, images: tuple[Path, ...], turns: int | None) -> None:
    """Print the digits in photos, scans or drawings."""
    from ..handwriting.photo.orientation import TURNS
    from ..handwriting.photo.page import PhotoReading, read_image
    from ..threads import on_every_core

    def attempt(image: Path) -> PhotoReading | str:
        try:
            return read_image(image, turns)
        except InputError as error:
            return f"Error: {error}"

    failed = False
    for image, reading in zip(images, on_every_core(attempt, images), strict=True):
        if isinstance(reading, str):
            click.echo(reading, err=True)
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

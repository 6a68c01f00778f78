"""The command line. Each command imports what it needs, so that `--help` is instant."""

from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from .homework import check, mark
from .models import score, train
from .reading import read
from .terminal import BAD_INPUT, FILE, spell_what_cannot_be_printed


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


@click.group(cls=Commands, commands=[train, score, read, check, mark], invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65_535), help="Serve on this port. [default: 8501]")
@click.option("--classroom", is_flag=True, help="Serve the local network, not only this machine.")
@click.pass_context
def main(context: click.Context, port: int | None, classroom: bool) -> None:
    """Digit Lab: how a machine reads handwritten digits. With no command, start the app."""
    if context.invoked_subcommand is None:
        from .launcher import serve

        context.exit(serve(port, classroom))


@main.command()
@click.argument("file", required=False, type=FILE)
def get_course_weights(file: Path | None) -> None:
    """Download the course's ex3weights.mat into the cache, or copy it from FILE."""
    from ..files import sources
    from ..models import course_weights

    path = course_weights.keep(sources.load(file).content) if file else course_weights.download()
    click.echo(f"The course's weights are in {path}")

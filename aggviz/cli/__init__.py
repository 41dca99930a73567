"""The `aggviz` command."""

import os
from importlib import import_module
from typing import Any

import click

from aggviz import __version__
from aggviz.cli.streams import guarded_streams

# Our matrices are small. On a busy machine, NumPy's threads wait on each other and slow a table fivefold.
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Each is the function of that name in the module of that name.
_COMMANDS = ("check", "export", "publish", "mark", "forecasts", "teams", "measured")


class _LazyGroup(click.Group):
    """Imports a command only when it is called, so that starting the app pays for none."""

    def main(self, *args: Any, **options: Any) -> Any:
        with guarded_streams():
            return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"aggviz.cli.{cmd_name}"), cmd_name)
        command.epilog = "In place of a file to read, - means standard input."
        return command


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.option("--port", type=click.IntRange(1, 65535), help="Port for the app. Default: 8501, or the next free one.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.version_option(__version__)
@click.pass_context
def main(ctx: click.Context, port: int | None, no_browser: bool) -> None:
    """See when combining AI agents achieves something that one agent cannot.

    With no command, starts the app on this computer only.
    """
    if ctx.invoked_subcommand is None:
        # Imported here, so that the other commands do not wait for Streamlit.
        from aggviz.app.launch import launch

        launch(port, open_browser=not no_browser)

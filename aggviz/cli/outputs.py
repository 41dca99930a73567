"""The files that a command is asked to write, checked before any work is done."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from pathlib import Path

import click

from aggviz.disk import same_file, suffix_among
from aggviz.errors import InputError


def output_check(suffixes: Collection[str]) -> Callable[[click.Context, click.Parameter, Path | None], Path | None]:
    """The callback of `-o`, which refuses another ending before any work is done."""

    def check(context: click.Context, option: click.Parameter, output: Path | None) -> Path | None:
        try:
            if output:
                suffix_among(output, suffixes)
        except InputError as error:
            raise click.BadParameter(error.cause, param_hint="-o") from None
        return output

    return check


def check_outputs(inputs: Sequence[Path]) -> None:
    """Every option of the type `click.Path` counts as a file to write, so that no command can forget this check."""
    context = click.get_current_context()
    outputs: dict[str, Path] = {
        option.opts[0]: context.params[option.name]
        for option in context.command.params
        if isinstance(option.type, click.Path) and option.name and context.params[option.name]
    }
    for option, output in outputs.items():
        if len(inputs) > 1:
            raise click.UsageError(f"{option} takes one table at a time.")
        check_not_an_input(option, output, inputs)
    for first, second in combinations(outputs, 2):
        if same_file(outputs[first], outputs[second]):
            raise click.UsageError(f"{first} and {second} name the same file. Give each its own.")


def check_not_an_input(option: str, output: Path, inputs: Sequence[Path]) -> None:
    if output == Path("-"):
        raise click.UsageError(f"{option} takes the name of a file, and cannot write to standard output.")
    if any(same_file(file, output) for file in inputs):
        raise click.UsageError(f"{option} would overwrite the input, {output}. Give another file name.")

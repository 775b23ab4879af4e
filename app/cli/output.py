"""How subcommands report progress and failure. Stdout is kept for their results."""

from typing import NoReturn

import typer
from rich.console import Console
from rich.text import Text

stderr = Console(stderr=True, soft_wrap=True, highlight=False, markup=False, emoji=False)


def fail(message: str | Text, exit_code: int = 1) -> NoReturn:
    stderr.print(message)
    raise typer.Exit(exit_code)


def cannot_start(cause: str) -> NoReturn:
    fail(Text.assemble(("Cannot start.", "red"), f" {cause}"))

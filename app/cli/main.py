"""The `warcouncil` command.

The server and the importers take over a second to load, so only their own commands import them.
That counts for each worker process too, which imports this module as it starts.
"""

import gc
import json
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.markup import escape

from app.cli.backups import keeping_commands
from app.cli.simulate import simulate
from app.cli.verify import verify
from app.hosting.logs import start_logging
from app.imports.core.schemas import Imported, unreadable
from app.imports.core.target_scenario import TargetScenario
from app.settings import LogLevel, Settings, causes
from app.storage.database import Database
from app.storage.errors import Unusable
from engine.core.record import dump
from engine.core.refusal import Refusal
from engine.core.wording import titled

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@cli.callback()
def main() -> None:
    """War Council: a game server for GM-run tabletop wars."""


@cli.command()
def serve(
    host: Annotated[
        str | None,
        typer.Option(help="0.0.0.0 lets other computers in.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[int | None, typer.Option(show_default="8000")] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME",
            show_default="in the data folder",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where players reach this server, for their links."),
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(help="The data folder.", show_default="your own")
    ] = None,
    webhook_hosts: Annotated[
        str | None,
        typer.Option(
            metavar="HOST,...", help="Where notices may go.", show_default="Discord and Slack"
        ),
    ] = None,
    log_level: Annotated[
        LogLevel | None,
        typer.Option(
            help="For the JSON lines on stderr.", show_default="info, or warning at a terminal"
        ),
    ] = None,
) -> None:
    """Run the server, and print the link that opens it."""
    # Until uvicorn takes over. A container's first process is deaf to a signal with no handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    flags: dict[str, Any] = {
        "host": host,
        "port": port,
        "database": database,
        "public_url": public_url,
        "data_dir": data_dir,
        "webhook_hosts": webhook_hosts,
        "log_level": log_level,
    }
    try:
        settings = Settings(**{name: it for name, it in flags.items() if it is not None})
        start_logging(settings.log_level)
        host_key = settings.load_host_key()
        opened = Database(settings.database_url())
    except ValidationError as invalid:
        _fail(causes(invalid))
    except (Unusable, OSError) as error:
        _fail(str(error))
    gc.set_threshold(50_000)  # At the default, collecting took a sixth of a busy server's time.
    from app.cli.server_process import NotStarted, ServerProcess

    try:
        ServerProcess(settings, opened, host_key).run()
    except NotStarted as error:
        _fail(str(error))


@cli.command("import")
def import_file(
    kind: Annotated[Literal["map", "battlemap", "roster"], typer.Argument()],
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    name_property: Annotated[
        str | None, typer.Option(help="For GeoJSON: the property that holds the names.")
    ] = None,
    flip: Annotated[
        bool, typer.Option("--flip", help="For GeoJSON: swap north and south.")
    ] = False,
    scenario: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="For a map or a roster: the scenario that it joins."
        ),
    ] = None,
    merged: Annotated[
        bool, typer.Option("--merged", help="Print the whole scenario, with the part merged in.")
    ] = False,
) -> None:
    """Print the part of a scenario that another tool's file gives, as JSON."""
    from app.imports.battlemaps import read_battlemap
    from app.imports.maps.reading import read_map
    from app.imports.rosters.reading import read_roster

    if merged and (kind == "battlemap" or not scenario):
        raise typer.BadParameter("--merged needs a map or a roster, and --scenario.")
    notes = Console(stderr=True, soft_wrap=True, highlight=False, markup=False, emoji=False)
    try:
        so_far = TargetScenario.read(_contents(scenario)) if scenario else TargetScenario()
        if kind == "map":
            imported = read_map(_contents(file), name_property, flip, so_far)
        elif kind == "battlemap":
            imported = read_battlemap(_contents(file), file.name)
        else:
            imported = read_roster(_contents(file), file.name, so_far)
    except Refusal as refusal:
        notes.print(f"Cannot import {file.name}. {refusal}")
        raise typer.Exit(1) from refusal
    notes.print("\n".join(_preview(imported)))
    printed = imported.laid_over(so_far.document or {}) if merged else dump(imported.part)
    print(json.dumps(printed, indent=2))


def _preview(imported: Imported) -> Iterator[str]:
    yield from imported.understood
    for unit in imported.units:
        yield f"{titled(unit.outcome)}: {unit.label}. {'; '.join(unit.details)}."
    yield from (f"Left out: {sentence}" for sentence in imported.left_out)


cli.command()(simulate)
cli.command()(verify)
cli.add_typer(keeping_commands)


def _contents(file: Path) -> bytes:
    from app.api.auth import HostRoute
    from app.core.limits import MEGABYTE

    if file.stat().st_size > HostRoute.largest_body:
        raise unreadable(f"A file may be {HostRoute.largest_body // MEGABYTE} MB at most.")
    return file.read_bytes()


def _fail(cause: str) -> NoReturn:
    Console(stderr=True, soft_wrap=True).print(f"[red]Cannot start.[/] {escape(cause)}")
    raise typer.Exit(1)

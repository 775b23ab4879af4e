"""The `warcouncil` command."""

import gc
import json
import socket
import sys
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import typer
import uvicorn
from pydantic import ValidationError
from rich.console import Console
from rich.markup import escape

from app.imports.battlemaps import read_battlemap
from app.imports.maps import read_map
from app.imports.result import Known, unreadable
from app.imports.rosters import read_roster
from app.imports.scenarios import read_scenario
from app.keeping.commands import keeping_commands
from app.links import host_link, is_local, network_origins
from app.routes.access import MEGABYTE, HostRoute
from app.routes.stream import LARGEST_MESSAGE
from app.server import create_app
from app.settings import Settings
from app.simulate import simulate
from app.storage.database import Database, Unusable
from app.verify import verify
from engine.record import dump
from engine.refusal import Refusal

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
        typer.Option(metavar="URL", help="sqlite:///PATH", show_default="in the data folder"),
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
) -> None:
    """Run the server, and print the link that opens it."""
    flags: dict[str, Any] = {
        "host": host,
        "port": port,
        "database": database,
        "public_url": public_url,
        "data_dir": data_dir,
        "webhook_hosts": webhook_hosts,
    }
    try:
        settings = Settings(**{name: it for name, it in flags.items() if it is not None})
        host_key = settings.load_host_key()
        opened = Database(settings.database_url())
    except ValidationError as invalid:
        causes = "; ".join(f"{error['loc'][0]}: {error['msg']}" for error in invalid.errors())
        _fail(causes.replace("Value error, ", ""))
    except (Unusable, OSError) as error:
        _fail(str(error))
    _Server(settings, opened, host_key).run()


@cli.command("import")
def import_file(
    kind: Annotated[Literal["map", "battlemap", "roster"], typer.Argument()],
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    name_property: Annotated[
        str | None, typer.Option(help="For GeoJSON: the property that holds the names.")
    ] = None,
    scenario: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="For a roster: the scenario that it joins."),
    ] = None,
) -> None:
    """Print the part of a scenario that another tool's file gives, as JSON."""
    notes = Console(stderr=True, soft_wrap=True, highlight=False, markup=False)
    try:
        if kind == "map":
            imported = read_map(_contents(file), name_property)
        elif kind == "battlemap":
            imported = read_battlemap(_contents(file), file.name)
        else:
            known = Known.of(read_scenario(_contents(scenario))) if scenario else Known()
            imported = read_roster(_contents(file), file.name, known)
    except Refusal as refusal:
        notes.print(f"Cannot import {file.name}. {refusal.detail}")
        raise typer.Exit(1) from refusal
    for line in (*imported.understood, *(f"Left out: {it}" for it in imported.left_out)):
        notes.print(line)
    print(json.dumps(dump(imported.part), indent=2))


cli.command()(simulate)
cli.command()(verify)
cli.add_typer(keeping_commands)


def _contents(file: Path) -> bytes:
    if file.stat().st_size > HostRoute.largest_body:
        raise unreadable(f"A file may be {HostRoute.largest_body // MEGABYTE} MB at most.")
    return file.read_bytes()


def _fail(cause: str) -> NoReturn:
    Console(stderr=True, soft_wrap=True).print(f"[red]Cannot start.[/] {escape(cause)}")
    raise typer.Exit(1)


class _Server(uvicorn.Server):
    def __init__(self, settings: Settings, database: Database, host_key: str) -> None:
        config = uvicorn.Config(
            create_app(settings, database, host_key),
            host=settings.host,
            port=settings.port,
            log_level="warning",
            access_log=False,
            timeout_graceful_shutdown=5,
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,  # Updates are too small to repay the work.
        )
        super().__init__(config)
        self.settings, self.host_key = settings, host_key

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().startup(sockets)
        except SystemExit:  # Uvicorn has logged the cause.
            where = f"{self.settings.host}, port {self.settings.port}"
            _fail(f"Could not listen on {where}. Try another --port or --host.")
        gc.freeze()  # Keeps what start-up built out of every later collection.
        gc.set_threshold(50_000)  # At the default, collecting took a sixth of a busy server's time.
        # While a large command runs, a small one waits this long at each change of thread.
        sys.setswitchinterval(0.0005)
        self._announce(port=self.servers[0].sockets[0].getsockname()[1])

    def _announce(self, port: int) -> None:
        host = self.settings.host
        if host in ("0.0.0.0", "::"):
            origins = [*network_origins(port), f"http://localhost:{port}"]
        else:
            origins = [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"]
        direct = origins[-1]
        if public := self.settings.public_origin:
            origins = [public]
        console = Console(soft_wrap=True, highlight=False)
        console.print("\n[bold]War Council[/] is ready. Open this link, and keep it to yourself:\n")
        for origin in origins:
            console.print(f"  {host_link(origin, self.host_key)}", style="cyan", markup=False)
        if public:
            console.print(f"\nBehind that address, it listens on {direct}", markup=False)
        elif is_local(origins[0]):
            console.print("\nOnly this computer can open it. To let others in, add --host 0.0.0.0")
        console.print("\nPress Ctrl+C to stop. Nothing is lost.", style="dim")

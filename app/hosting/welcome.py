"""What a server prints for its host as it starts."""

from rich.console import Console

from app.core.links import host_link, in_container, is_local, network_origins
from app.settings import Settings


def listening_origin(host: str, port: int) -> str:
    """The origin at which the server's own computer reaches it."""
    if host in ("0.0.0.0", "::"):
        return f"http://localhost:{port}"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def welcome(settings: Settings, port: int, host_key: str) -> None:
    """Prints to stdout and never to the log, since the link holds the host key."""
    direct = listening_origin(settings.host, port)
    origins, note = [direct], None
    if settings.public_origin:
        origins, note = [settings.public_origin], f"Behind that address, it listens on {direct}"
    elif in_container():
        note = (
            f"That works on the container's own computer, if port {port} is published as {port}.\n"
            "For any other address, set WARCOUNCIL_PUBLIC_URL."
        )
    elif settings.host in ("0.0.0.0", "::"):
        origins = [*network_origins(port), direct]
    elif is_local(direct):
        note = "Only this computer can open it. To let others in, add --host 0.0.0.0"
    console = Console(soft_wrap=True, highlight=False)
    console.print("\n[bold]War Council[/] is ready. Open this link, and keep it to yourself:\n")
    for origin in origins:
        console.print(f"  {host_link(origin, host_key)}", style="cyan", markup=False)
    if note:
        console.print(f"\n{note}", markup=False)
    console.print("\nPress Ctrl+C to stop. Nothing is lost.", style="dim")

"""Ready-made parts for a GM. They are the same on every server, so they need no token."""

from fastapi import APIRouter, Response

from app.library import Library, library
from app.routes.wire import json
from engine.record import dump

router = APIRouter(prefix="/api", tags=["host"])


@router.get("/library", response_model=Library)
async def get_library() -> Response:
    """Unit types and boards. The usual structures and traps are in every game's `rules`."""
    return json(dump(library()))

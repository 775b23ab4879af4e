"""Serves the browser client, which loads nothing from any other origin."""

from fastapi import APIRouter
from fastapi.responses import FileResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from app.core.paths import STATIC

_REVALIDATE = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
_POLICY = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"

router = APIRouter(include_in_schema=False)


class Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_REVALIDATE)
        if path.endswith(".js"):  # Windows may have `.js` registered as plain text.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def _page(name: str) -> FileResponse:
    headers = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer", **_REVALIDATE}
    return FileResponse(STATIC / name, headers=headers)


@router.get("/")
@router.get("/new")
@router.get("/drafts/{draft}")
@router.get("/games/{game}")
async def client() -> FileResponse:
    return _page("index.html")


@router.get("/docs")
async def api_docs() -> FileResponse:
    return _page("docs.html")

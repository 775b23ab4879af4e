"""The route that Prometheus scrapes. It takes the host key."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from app.api.auth import HostRoute
from app.api.runtime import runtime_of
from app.hosting.metrics import exposition

router = APIRouter(route_class=HostRoute, include_in_schema=False)


@router.get("/metrics")
async def get_metrics(request: Request) -> Response:
    return Response(exposition(runtime_of(request).games), media_type=CONTENT_TYPE_PLAIN_0_0_4)

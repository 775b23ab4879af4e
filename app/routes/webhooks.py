"""The Notices page: the GM's webhooks, and the chat ids by which they mention players."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field

from app.problems import refusals
from app.routes.access import Caller, Seated, SeatRoute, server_of
from app.routes.seats import gms_turn, managed
from app.routes.wire import json
from app.storage.webhooks import WebhookRow
from app.webhooks.allow_list import vet_url
from app.webhooks.heralds import Heralds
from app.webhooks.outbox import Outbox
from app.webhooks.services import ANY_CHAT_ID, ServiceName, service_at
from app.webhooks.tidings import in_planning
from engine.actor import GM, Audience
from engine.record import Record, dump
from engine.refusal import Illegal, Unknown

router = APIRouter(
    prefix="/api/games/{game}",
    tags=["notices"],
    route_class=SeatRoute,
    responses=refusals(401, 403, 404, 422, 503),
)

Listeners = Annotated[str, Path(description="`public` for the game's webhook, or `faction:ID`.")]


class NewWebhook(Record):
    url: Annotated[str, Field(max_length=1000)]
    """A secret, which is never given back. Its host must be on the server's allow-list."""
    service: ServiceName | None = None
    """Whose format to send. Left out, it is told from the URL."""


class WebhookFailure(Record):
    at: float
    """In Unix seconds."""
    detail: str


class Webhook(Record):
    service: ServiceName
    waiting: int
    """How many notices have yet to go out."""
    delivered_at: float | None = None
    """When the last one did, in Unix seconds."""
    last_failure: WebhookFailure | None = None


class Webhooks(Record):
    webhooks: dict[Audience, Webhook]
    """By audience."""
    chat_ids: dict[str, str]
    """By seat."""


class ChatId(Record):
    chat_id: Annotated[str, Field(pattern=ANY_CHAT_ID)]
    """A Discord user id, which is all digits, or a Slack member id, which starts with U or W."""


class Reminded(Record):
    audiences: list[Audience]
    """Whose webhooks are sent a reminder. A faction that is ready gets none."""


def _heralds(request: Request) -> Heralds:
    return server_of(request).games.observer(Heralds)


def _described(outbox: Outbox) -> Webhook:
    row, failure = outbox.row, None
    if row.failed_at and row.failure:
        failure = WebhookFailure(at=row.failed_at, detail=row.failure)
    return Webhook(
        service=outbox.service.name,
        waiting=outbox.waiting,
        delivered_at=row.delivered_at,
        last_failure=failure,
    )


def _must_know(caller: Caller, audience: Audience) -> None:
    if audience == GM or audience not in caller.live.sights:
        raise Unknown("unknown_audience", "A webhook is for `public`, or for `faction:ID`.")


def _outbox(caller: Caller, request: Request, audience: Audience) -> Outbox:
    if outbox := _heralds(request).of(caller.live).outboxes.get(audience):
        return outbox
    raise Unknown("no_webhook", "That audience has no webhook.")


@router.get("/webhooks", response_model=Webhooks)
async def list_webhooks(caller: Seated, request: Request) -> Response:
    """For the GM: how each webhook is faring, without its URL, and the seats' chat ids."""
    live, seat = caller
    seat.actor.must_be_gm()
    herald = _heralds(request).of(live)
    listed = Webhooks(
        webhooks={id: _described(it) for id, it in herald.outboxes.items() if id in live.sights},
        chat_ids={id: it for id, it in herald.chat_ids.items() if id in live.seats},
    )
    return json(dump(listed))


@router.put("/webhooks/{audience}", response_model=Webhook, responses=refusals(413))
async def put_webhook(
    caller: Seated, audience: Listeners, webhook: NewWebhook, request: Request
) -> Response:
    """Set or replace a webhook. Saving it sends nothing."""
    async with gms_turn(caller):
        _must_know(caller, audience)
        url = vet_url(webhook.url, server_of(request).settings.webhook_hosts)
        service = webhook.service or service_at(url)
        row = WebhookRow(game=caller.live.id, audience=audience, url=str(url), service=service)
        await _heralds(request).put(caller.live, row)
        return json(dump(_described(_outbox(caller, request, audience))))


@router.delete("/webhooks/{audience}", status_code=204)
async def remove_webhook(caller: Seated, audience: Listeners, request: Request) -> None:
    """Remove a webhook, and drop the notices that wait for it."""
    async with gms_turn(caller):
        _outbox(caller, request, audience)
        await _heralds(request).remove(caller.live, audience)


@router.post("/webhooks/{audience}/test", status_code=202, response_model=Webhook)
async def send_test_notice(caller: Seated, audience: Listeners, request: Request) -> Response:
    """Queue a test. Once none is `waiting`, the list of webhooks tells how it went."""
    async with gms_turn(caller):
        _must_know(caller, audience)
        outbox = _outbox(caller, request, audience)
        outbox.post(_heralds(request).of(caller.live).tidings(caller.live, audience).greeting())
        return json(dump(_described(outbox)), 202)


@router.post("/reminders", status_code=202, responses=refusals(409))
async def send_reminders(caller: Seated, request: Request) -> Reminded:
    """During Planning, queue "orders due" for the game and for each faction that is not ready."""
    async with gms_turn(caller):
        if not in_planning(caller.live.game):
            raise Illegal("wrong_phase", "Orders are due only during a campaign's Planning.", "C1")
        return Reminded(audiences=_heralds(request).of(caller.live).remind(caller.live))


@router.put("/seats/{seat}/chat-id", responses=refusals(413))
async def put_chat_id(caller: Seated, seat: str, given: ChatId, request: Request) -> ChatId:
    """Say whom notices mention when this seat is waited for."""
    async with gms_turn(caller):
        await _heralds(request).put_chat_id(caller.live, managed(caller, seat).id, given.chat_id)
    return given


@router.delete("/seats/{seat}/chat-id", status_code=204)
async def remove_chat_id(caller: Seated, seat: str, request: Request) -> None:
    """Mention nobody for this seat."""
    async with gms_turn(caller):
        await _heralds(request).put_chat_id(caller.live, managed(caller, seat).id, None)

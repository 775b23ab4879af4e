"""A page on another origin can call the API with a token."""

import asyncio

import httpx
import pytest

from app.main import create_api
from tests.support.battle_api import MOVE, refused
from tests.support.server import Seat

ELSEWHERE = {"Origin": "https://tools.example"}
ALLOWED = "access-control-allow-origin"


@pytest.mark.parametrize("method", ["GET", "POST", "PUT", "PATCH", "DELETE"])
def test_a_preflight_needs_no_token(server, game, method):
    asking = {
        "Access-Control-Request-Method": method,
        "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    }
    answer = server.http.options(f"/api/games/{game.id}/rules", headers=ELSEWHERE | asking)
    assert answer.is_success
    assert answer.headers[ALLOWED] == "*"
    assert method in answer.headers["access-control-allow-methods"]
    assert "access-control-allow-credentials" not in answer.headers


def test_answers_and_refusals_can_be_read(game, ada):
    answers = [
        ada.command("ford", MOVE, headers=ELSEWHERE),
        Seat(game, "wrong").request("GET", headers=ELSEWHERE),
        ada.request("GET", "/nowhere", headers=ELSEWHERE),
        ada.command("ford", {}, headers=ELSEWHERE),
    ]
    assert [answer.status_code for answer in answers] == [200, 401, 404, 422]
    assert [answer.headers[ALLOWED] for answer in answers] == ["*"] * 4


def test_so_can_a_crash():
    async def call():
        no_games = httpx.ASGITransport(create_api(), raise_app_exceptions=False)
        async with httpx.AsyncClient(transport=no_games, base_url="http://test") as client:
            return await client.get("/api/games", headers=ELSEWHERE | {"Authorization": "Bearer x"})

    answer = asyncio.run(call())
    refused(answer, 500)
    assert answer.headers[ALLOWED] == "*"


def test_the_pages_and_their_own_calls_are_left_alone(server, ada):
    assert ALLOWED not in server.http.get("/docs", headers=ELSEWHERE).headers
    assert ALLOWED not in ada.command("ford", MOVE, headers={"Origin": server.url}).headers

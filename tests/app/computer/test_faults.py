"""What the computer does when its tactics fail, it is overtaken, or it is left alone."""

import asyncio
from dataclasses import replace

import pytest

from app.computer import moves
from app.computer.moves import Mover, computer_seat
from app.games.registry import Games
from app.storage.database import Database
from engine.battle.rounds.turns import EndTurn
from engine.campaign.orders.planning import GiveOrder
from engine.clock.commands import SetClock
from engine.core.record import load
from engine.model.campaign.order import Order
from engine.model.clock import Advancing, ClockSettings
from engine.scenario.schema import Scenario
from tests.support.battle_api import BATTLE, skirmish
from tests.support.text_campaign import scenario


def run(tmp_path, document, story):
    async def in_a_game():
        games = Games(database)
        id, _ = await games.create(load(Scenario, document), "1", {})
        live = await games.get(id)
        await story(live)
        return live

    database = Database(f"sqlite:///{tmp_path / 'games.db'}")
    try:
        return asyncio.run(in_a_game())
    finally:
        database.close()


def test_a_refused_move_is_not_tried_again_and_the_turn_is_passed(tmp_path, monkeypatch):
    asked = []

    def faulty(*_):
        asked.append(True)
        return EndTurn(champion="ada", round=9)

    monkeypatch.setattr(moves.in_battle, "next_command", faulty)

    async def story(live):
        await Mover(live, pace=0).move_in_battle(live.seats["faction:red"], BATTLE, lambda: True)

    live = run(tmp_path, skirmish(), story)
    assert (len(asked), live.game.battles[BATTLE].turn) == (1, "abe")


def test_an_order_given_while_it_thinks_is_not_replaced(tmp_path):
    async def story(live):
        red = live.seats["faction:red"]
        await asyncio.gather(
            Mover(live, pace=0).move_on_the_map(computer_seat(red.actor, red.id), lambda: True),
            live.submit(red, GiveOrder(cycle=1, unit="A", order=Order())),
        )

    live = run(tmp_path, scenario("p-q", red="p", A="p"), story)
    assert live.game.campaign.plans["red"].orders["A"].author == "Red"


@pytest.mark.parametrize(("rivals", "ready"), [({"a": "q"}, True), ({}, False)])
def test_it_is_not_ready_if_the_war_would_then_run_on_for_ever(tmp_path, rivals, ready):
    async def story(live):
        endless = ClockSettings(advance=Advancing(to="planning"))
        await live.submit(live.seats["gm"], SetClock(settings=endless))
        red = live.seats["faction:red"]
        await live.put_seat(replace(red, actor=replace(red.actor, computer=True)))
        while await Mover(live, pace=0).move_on_the_map(
            computer_seat(red.actor, red.id), lambda: True
        ):
            pass

    plans = run(tmp_path, scenario("p-q", red="p", A="p", **rivals), story).game.campaign.plans
    assert (list(plans["red"].orders), bool(plans["red"].ready)) == (["A"], ready)

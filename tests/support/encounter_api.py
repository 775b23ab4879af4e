"""An encounter to send to the board, and what the tests of encounters share."""

from tests.support.battle_api import random_command
from tests.support.campaign_api import DIG_IN, ok, order, regiment, small_campaign, step

BATTLE = "wood:1"
ARMIES = {"faction:red": ("guards", "archers"), "faction:blue": ("raiders", "pickets")}
FIGHTERS = {unit for army in ARMIES.values() for unit in army}
OUTSIDERS = ("faction:green", "spectator")

YARD = {
    "width": 6,
    "height": 3,
    "initiator": {"zones": [[0, 0], [0, 1]]},
    "defender": {"zones": [[5, 0], [5, 1]]},
}
BRAWL = {
    "id": "brawl",
    "name": "A brawl",
    "initiator": {"factions": ["red"], "units": ["guards"]},
    "defender": {"factions": ["blue"], "units": ["raiders"]},
}
CLOSE = {"type": "close"}
RED_WINS = {"type": "enter_result", "victor": "initiator", "hp": {"guards": 7, "raiders": 0}}


def before_the_wood():
    """The small campaign, with Red's two units at the ford and two of Blue's in the wood."""
    scenario = small_campaign()
    for unit in ARMIES["faction:red"]:
        scenario["units"][unit]["campaign"]["province"] = "ford"
        scenario["units"][unit]["champion"] = "ada"
    scenario["units"]["pickets"] = regiment("Pickets", "blue", "wood")
    return scenario


def meet_in_the_wood(game):
    """Red marches in, and so is the initiator. Blue has dug in, and so will prepare."""
    for unit in ARMIES["faction:red"]:
        ok(order(game["faction:red"], unit, {"move": ["wood"]}))
    ok(order(game["faction:blue"], "raiders", DIG_IN))
    step(game)
    return game


def set_terms(seat, province="wood", cycle=1, **terms):
    return seat.request("PUT", f"/cycles/{cycle}/encounters/{province}", json=terms)


def to_the_board(game, **terms):
    ok(set_terms(meet_in_the_wood(game).gm, on_board=True, **terms))
    step(game)
    return game


def start(seat, plan=BRAWL, **request):
    return seat.request("POST", "/battles", json=plan, **request)


def give(seat, command, battle=BATTLE):
    return ok(seat.command(battle, command))


def battle_of(seat, battle=BATTLE):
    return seat.get()["battles"][battle]


def prepare(kind, at):
    return {"type": "prepare", "side": "defender", "kind": kind, "at": at}


def form_up(game):
    """On the yard, with Red to move: Guards at B2, Archers at A1, Raiders at F2, Pickets at F1."""
    red, blue = game["faction:red"], game["faction:blue"]
    give(blue, {"type": "finish_preparation", "side": "defender"})
    for seat, side, places in (
        (red, "initiator", {"guards": [1, 1], "archers": [0, 0]}),
        (blue, "defender", {"raiders": [5, 1], "pickets": [5, 0]}),
    ):
        for unit, at in places.items():
            give(seat, {"type": "deploy", "unit": unit, "at": at})
        give(seat, {"type": "finish_deployment", "side": side})
    while (turn := battle_of(game.gm)["turn"]) != "ada":
        give(game.gm, {"type": "end_turn", "champion": turn, "round": 1})


def fight_on(game, random, commands):
    """The two players send back only what they are offered, until neither is offered anything."""
    for _ in range(commands):
        for seat in map(game.__getitem__, ARMIES):
            if command := random_command(seat, random, BATTLE):
                give(seat, command)
                break
        else:
            return


def hit_points(seat):
    return {id: unit["hp"] for id, unit in seat.get()["units"].items()}


def whereabouts(seat):
    return {id: unit["campaign"].get("province") for id, unit in seat.get()["units"].items()}

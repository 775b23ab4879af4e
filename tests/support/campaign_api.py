"""A small campaign to play over the API, and what its tests share."""

from tests.support.server import Seat

FACTIONS = ("red", "blue", "green")
AUDIENCES = ("gm", "spectator", *(f"faction:{id}" for id in FACTIONS))

DIG_IN = {"actions": [{"type": "dig_in"}]}
TO_THE_FORD = {"move": ["ford"]}
URGE = {"uses": [{"ability": "urge", "unit": "guards"}]}


def regiment(name, faction, province, hp=12, **sheet):
    stats = {"province": province, "offense": "1d6+2", "skills": {"morale": 2}} | sheet
    return {"name": name, "faction": faction, "hp": hp, "campaign": stats}


def small_campaign():
    """Nobody starts in sight of an enemy.

    keep ------ farm ---- ford ---- wood ---- mill ---- tower
    (archers)   (guards)   |        (raiders)           (reserve)
                          moor ---- hall
                          (wardens)
    """

    def land(name, owner, *neighbors, **more):
        return {"name": name, "owner": owner, "neighbors": neighbors} | more

    urge = {"name": "Urge on", "range": 1, "effect": {"cp": 1}}
    return {
        "name": "The marches",
        "factions": {id: {"name": id.title()} for id in FACTIONS},
        "provinces": {
            "keep": land("Keep", "red", "farm", core="red", hub="capital", terrain="urban"),
            "farm": land("Farm", "red", "ford"),
            "ford": {"name": "Ford"},
            "wood": land("Wood", "blue", "ford", terrain="forest"),
            "mill": land("Mill", "blue", "wood"),
            "tower": land("Tower", "blue", "mill", core="blue", hub="capital"),
            "moor": land("Moor", "green", "ford"),
            "hall": land("Hall", "green", "moor", core="green", hub="capital"),
        },
        "champions": {
            "ada": {
                "name": "Ada",
                "faction": "red",
                "commander": {"unit": "guards", "abilities": {"urge": urge}},
            }
        },
        "units": {
            "guards": regiment("Guards", "red", "farm") | {"champion": "ada"},
            "archers": regiment("Archers", "red", "keep", speed=2, build=1),
            "raiders": regiment("Raiders", "blue", "wood", speed=2),
            "reserve": regiment("Reserve", "blue", "tower"),
            "wardens": regiment("Wardens", "green", "moor"),
        },
    }


def ok(answer):
    assert answer.is_success, answer.text
    return answer.json()


def order(seat, unit, body, cycle=1, key=None, **params):
    headers = {"Idempotency-Key": key} if key else {}
    path = f"/cycles/{cycle}/orders/{unit}"
    return seat.request("PUT", path, json=body, headers=headers, params=params)


def orders_of(seat, faction="red"):
    return seat.get()["campaign"]["plans"][faction]["orders"]


def advance(seat, leaving, cycle=1, headers=None, **more):
    body = {"from": leaving} | more
    return seat.request("POST", f"/cycles/{cycle}/advance", json=body, headers=headers)


def step(game):
    """Advances the campaign by one phase."""
    now = game.gm.get()["campaign"]
    return ok(advance(game.gm, now["phase"], now["cycle"], accept_suggestions=True))


def run_to(game, phase):
    """Advances the campaign until this phase next begins."""
    step(game)
    while game.gm.get()["campaign"]["phase"] != phase:
        step(game)


def meet_at_the_ford(game):
    """Gives orders that make the Guards and the Raiders fight at the ford."""
    ok(order(game["faction:red"], "guards", TO_THE_FORD))
    ok(order(game["faction:blue"], "raiders", TO_THE_FORD))


def command(seat, type, **fields):
    return seat.request("POST", "/campaign/commands", json={"type": type} | fields)


def edit(game, *edits, **more):
    return ok(command(game.gm, "decree", edits=edits, **more))


def change(what, id, fields):
    return {"type": "change", "what": what, "id": id, "set": fields}


def remove(what, id):
    return {"type": "remove", "what": what, "id": id}


def say(seat, text, to, **request):
    return seat.request("POST", "/messages", json={"text": text, "to": to}, **request)


def new_seat(game, name, faction):
    actor = {"name": name, "role": "faction", "faction": faction}
    return Seat(game, ok(game.gm.request("POST", "/seats", json=actor))["token"])


def everything(game):
    """All that each audience can read."""
    return {seat: (game[seat].get(), game[seat].events()) for seat in AUDIENCES}


def give_random_orders(seat, random):
    """Plays as a client that knows no rules, and only sends back what it was offered."""
    view, faction = seat.get(), seat.get("/me")["faction"]
    cycle = view["campaign"]["cycle"]
    for id, unit in view["units"].items():
        if unit["faction"] != faction or "province" not in unit["campaign"]:
            continue
        for kind in ("moves", "abilities", "actions"):
            options = seat.get(f"/cycles/{cycle}/orders/{id}/options")
            offered = [it for it in options[kind] if "why_not" not in it]
            if not offered or random.random() < 0.2:
                continue
            choice = random.choice(offered)
            if kind == "abilities":
                path = f"/cycles/{cycle}/abilities/{choice['champion']}"
                ok(seat.request("PUT", path, json={"uses": choice["uses"]}))
            else:
                ok(order(seat, id, choice["order"], cycle, since=options["seq"]))

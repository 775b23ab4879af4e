import pytest

from tests.support.battle_api import (
    ATTACK,
    at_once,
    everything,
    located,
    patched,
    play,
    refused,
    skirmish,
    written_by,
)
from tests.support.server import Game, Server


def create(server, scenario, **rest):
    return server.as_host("POST", "/api/games", json={"scenario": scenario, **rest})


def test_a_ready_server_says_so_to_anyone(server):
    assert server.http.get("/healthz").status_code == 200


@pytest.mark.parametrize("call", ["POST /api/games", "GET /api/games", "GET /api/scenarios"])
def test_only_the_host_key_opens_what_is_outside_a_game(server, game, call):
    for headers in ({}, *({"Authorization": f"Bearer {it}"} for it in ("wrong", game.gm.token))):
        refused(server.http.request(*call.split(), headers=headers, content="{"), 401)


def test_the_host_key_is_no_seat(server, game):
    refused(server.as_host("GET", f"/api/games/{game.id}"), 401)


def test_a_game_starts_with_a_seat_for_gm_spectators_factions_and_champions(game):
    champions = {"champion:ada", "champion:abe", "champion:bo"}
    assert game.seats.keys() == {"gm", "spectator", "faction:red", "faction:blue", *champions}
    assert len({seat["token"] for seat in game.seats.values()}) == len(game.seats)


def test_a_placed_battle_opens_at_round_one(game):
    view = game.gm.get()
    battle = view["battles"]["ford"]
    assert (battle["stage"], battle["round"], battle["turn"]) == ("fighting", 1, "ada")
    assert battle["units"].keys() == {"pikes", "scouts", "guards", "axes"}
    pikes = {"at": [2, 1], "facing": "east", "conditions": [], "engaged": []}
    assert battle["units"]["pikes"].items() >= pikes.items()
    assert view["units"]["pikes"].items() >= {"faction": "red", "hp": 60, "max_hp": 60}.items()


def test_each_bundled_scenario_starts_alike_by_name_and_inline(server):
    bundled = server.as_host("GET", "/api/scenarios").json()
    assert len(bundled) >= 2
    for name, document in bundled.items():
        assert everything_of(server.new_game(name)) == everything_of(server.new_game(document))


def everything_of(game):
    return game.gm.get(), game.gm.events()


def test_the_host_lists_games_newest_first(server):
    older, newer = server.new_game(skirmish()), server.new_game(skirmish())
    listed = server.as_host("GET", "/api/games").json()
    assert [it["id"] for it in listed[:2]] == [newer.id, older.id]
    assert listed[0]["name"] == "At the ford"


@pytest.mark.parametrize("seed", [0, -5, 10**30, "", "tuesday"])
def test_a_seed_repeats_the_dice_and_every_seat_is_told(server, seed):
    one, same, other = (server.new_game(skirmish(), it) for it in (seed, seed, "another"))
    for game in (one, same, other):
        play(game.gm, ATTACK)
    assert everything(one) == everything(same) != everything(other)
    assert all(one[seat].get()["seeded"] for seat in one.seats)


def test_unseeded_games_have_dice_of_their_own(server):
    views = [Game(server, **create(server, skirmish()).json()).gm.get() for _ in range(2)]
    assert not any(view["seeded"] for view in views)
    assert len({view["battles"]["ford"]["dice_hash"] for view in views}) == 2


def test_an_unknown_scenario_is_answered_with_the_known_ones(server):
    detail = refused(create(server, "../settings"), 404)["detail"]
    assert all(name in detail for name in server.as_host("GET", "/api/scenarios").json())


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        ({"name": None}, ["name"]),
        ({"colour": "red"}, ["colour", "no such field"]),
        ({"format": 2}, ["format"]),
        ({"factions": {"no spaces": {"name": "X"}}}, ["factions", "no spaces"]),
        ({"units": {"pikes": {"faction": "green"}}}, ["units.pikes.faction", "no such faction"]),
        ({"units": {"pikes": {"champion": "bo"}}}, ["units.pikes.champion", "Bo"]),
        ({"units": {"pikes": {"hp": 0}}}, ["units.pikes.hp"]),
        ({"units": {"pikes": {"max_hp": 5}}}, ["units.pikes.hp", "maximum"]),
        ({"units": {"pikes": {"battle": {"damage": "lots"}}}}, ["pikes.battle.damage", "2d6"]),
        ({"battles": {"ford": {"width": 10**6}}}, ["battles.ford.width", "100"]),
        ({"battles": {"ford": {"terrain": ["......"]}}}, ["battles.ford", "1 rows"]),
        ({"battles": {"ford": {"terrain": ["..?..."] * 3}}}, ["battles.ford", "'?'"]),
        ({"battles": {"ford": {"placed": {"axes": {"at": [2, 1]}}}}}, ["battles.ford", "Pikes"]),
        ({"rules": {"battle": {"terrain": 7}}}, ["rules.battle.terrain"]),
        ({"rules": {"battle": {"terrain": {"f": 7}}}}, ["rules.battle.terrain.f"]),
    ],
    ids=lambda it: it[0] if isinstance(it, list) else "",
)
def test_a_bad_scenario_is_told_its_fault_and_starts_nothing(server, fault, named):
    before = server.as_host("GET", "/api/games").json()
    detail = located(refused(create(server, patched(skirmish(), fault)), 422))
    assert all(word in detail for word in named), detail
    assert server.as_host("GET", "/api/games").json() == before


def test_links_are_on_the_origin_of_the_request_with_the_token_in_the_fragment_only(server):
    headers = {"Authorization": f"Bearer {server.host_key}", "Host": "den.example:81"}
    made = server.http.post("/api/games", headers=headers, json={"scenario": skirmish()}).json()
    for seat in made["seats"].values():
        address, fragment = seat["link"].split("#")
        assert address == f"http://den.example:81/games/{made['id']}"
        assert seat["token"] in fragment


def test_a_public_url_is_the_origin_of_every_link(tmp_path):
    with Server(tmp_path, "--public-url", "https://war.example/") as server:
        game = server.new_game(skirmish())
        reissued = game.gm.request("POST", "/seats/spectator/link").json()
        for link in (server.link, game.seats["gm"]["link"], reissued["link"]):
            assert link.startswith("https://war.example/")
        assert "local_only" not in game.gm.get("/seats")


def test_tokens_are_neither_stored_nor_logged(server, game):
    play(game.gm, ATTACK, key="k")
    with game.gm.stream() as stream:
        stream.next()
    written = written_by(server)
    assert game.id.encode() in written
    for secret in (server.host_key, *(seat["token"] for seat in game.seats.values())):
        assert secret.encode() not in written


def test_a_repeated_start_makes_one_game_and_gives_the_same_links(server):
    def start(key="once", scenario="tallow-bridge"):
        body, headers = {"scenario": scenario}, {"Idempotency-Key": key}
        return server.as_host("POST", "/api/games", json=body, headers=headers)

    first, repeat = (answer.json() for answer in at_once(start, start))
    assert first == repeat == start().json()
    assert first["id"] not in {start("other").json()["id"], start(scenario=skirmish()).json()["id"]}

    gm = Game(server, **first).gm
    gm.request("POST", "/seats/spectator/link").raise_for_status()
    assert start().json()["seats"].keys() == first["seats"].keys() - {"spectator"}
    link = gm.request("POST", "/seats/gm/link").raise_for_status().json()
    refused(start(), 409)

    Game(server, first["id"], {"gm": link}).gm.request("DELETE", "").raise_for_status()
    again = start().json()
    assert (again["id"], again["seats"]["gm"]) != (first["id"], first["seats"]["gm"])
    assert Game(server, **again).gm.get()["battles"]

"""A small battle for browser tests, in which nothing dies or breaks unless a test says so."""


def troop(name, faction, champion, **stats):
    battle = {"attack": 0, "defense": 30, "damage": "1", "speed": 3, "morale": 30} | stats
    return {"name": name, "faction": faction, "champion": champion, "hp": 20, "battle": battle}


def skirmish(placed, sheets=None, **battle):
    """Ada of the Reds always goes first."""
    return {
        "name": "Drill",
        "factions": {"red": {"name": "Reds"}, "blue": {"name": "Blues"}},
        "champions": {
            "ada": {"name": "Ada", "faction": "red", "initiative": 50},
            "bo": {"name": "Bo", "faction": "blue"},
        },
        "units": {
            "foot": troop("Foot", "red", "ada"),
            "spare": troop("Spare", "red", "ada"),
            "guard": troop("Guard", "blue", "bo"),
            "left": troop("Left", "blue", "bo", damage="3"),
            "right": troop("<b>Right</b>", "blue", "bo", damage="2"),
            **(sheets or {}),
        },
        "battles": {
            "drill": {
                "width": 8,
                "height": 5,
                "initiator": {"factions": ["red"], "zones": [[0, 1], [0, 2]]},
                "defender": {"factions": ["blue"], "zones": [[7, 2]]},
                "placed": placed
                and {id: {"at": it[:2], "facing": it[2]} for id, it in placed.items()},
                **battle,
            }
        },
    }


APART = {"foot": (1, 2, "east"), "guard": (5, 2, "west")}
SURROUNDED = {
    "foot": (3, 2, "east"),
    "guard": (4, 2, "west"),
    "left": (3, 1, "south"),
    "right": (3, 3, "north"),
}


def battle_of(game):
    return game.gm.get()["battles"]["drill"]


def end_turn(game):
    battle = battle_of(game)
    command = {"type": "end_turn", "champion": battle["turn"], "round": battle["round"]}
    game.gm.command("drill", command).raise_for_status()

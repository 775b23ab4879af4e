"""Every operation has an id, typed bodies, its refusals and an example."""

import re

from app.api.examples.calls import CALLS
from tests.support.battle_api import ATTACK, play
from tests.support.examples import operations
from tests.support.openapi import faults, undocumented

RECORD = "Add it to app/api/examples/calls.py, and run: python -m tests.support.examples"


def bodies(operation):
    """The request's and the answer's, each with its media type."""
    answers = (it for status, it in operation["responses"].items() if status < "300")
    for part in (operation.get("requestBody", {}), *answers):
        yield from part.get("content", {}).items()


def test_ids_and_names_are_clean(document):
    described = operations(document)
    assert len(described) == sum(map(len, document["paths"].values()))
    for id, operation in described.items():
        assert re.fullmatch(r"[a-z]+(_[a-z]+){0,3}", id)
        assert operation["description"], id
        assert len(operation["tags"]) == 1, id
    assert not [name for name in document["components"]["schemas"] if "__" in name]


def test_bodies_are_typed(document):
    for id, operation in operations(document).items():
        assert "204" in operation["responses"] or list(bodies(operation)), id
        for _, content in bodies(operation):
            assert content["schema"].keys() & {"$ref", "type", "oneOf", "anyOf"}, id


def test_every_operation_has_an_example_that_fits_its_schemas(document):
    for id, operation in operations(document).items():
        assert id in CALLS, f"{id}. {RECORD}"
        for parameter in operation.get("parameters", ()):
            if parameter["required"]:
                assert not faults(document, parameter["schema"], parameter["example"]), id
        for media_type, content in bodies(operation):
            if not media_type.startswith(("image/", "application/zip")):
                assert "examples" in content, f"{id}. {RECORD}"
                value = content["examples"]["example"]["value"]
                assert not faults(document, content["schema"], value), f"{id}. {RECORD}"


def test_the_examples_succeed_and_are_answered_as_documented(document, answers):
    described = operations(document)
    for id, answer in answers.items():
        content = described[id]["responses"][str(answer.status_code)].get("content")
        assert not content or answer.headers["content-type"].partition(";")[0] in content, id
        if content and "application/json" in content:
            assert not undocumented(document, described[id]["path"], answer), id


def test_what_as_refuses_is_documented(document, game, ada):
    answers = [
        seat.request("GET", params={"as": view_as})
        for seat, view_as in ((ada, "public"), (game.gm, "nobody"))
    ]
    assert [answer.status_code for answer in answers] == [403, 404]
    assert not [
        it for answer in answers for it in undocumented(document, "/api/games/{game}", answer)
    ]


def test_the_sockets_messages_fit_their_schemas(document, ada):
    sent_by = document["x-websockets"]["/api/games/{game}/stream"]
    client, server = {"oneOf": sent_by["client"]}, {"oneOf": sent_by["server"]}
    with ada.stream(after=0) as stream:
        messages = [stream.next()]
        play(ada, ATTACK)
        stream.socket.send('{"type": "ping"}')
        messages += [stream.next(), stream.next()]
    assert [message["type"] for message in messages] == ["snapshot", "update", "pong"]
    assert not [fault for message in messages for fault in faults(document, server, message)]
    assert faults(document, server, messages[1] | {"seq": "2"})
    assert not faults(document, client, {"token": ada.token, "after": 0})
    assert not faults(document, client, {"type": "ping"})
    assert faults(document, client, {"after": 0})

"""The socket's messages. OpenAPI has no place for a WebSocket, so they go among its schemas."""

from app.api.schemas import LAST_SEQ
from engine.core.record import Json

STREAM = {
    "/api/games/{game}/stream": {
        "client": [{"$ref": f"#/components/schemas/Stream{it}"} for it in ("Greeting", "Ping")],
        "server": [
            {"$ref": f"#/components/schemas/Stream{it}"} for it in ("Snapshot", "Update", "Pong")
        ],
    }
}
"""Who sends which."""


def stream_schemas(page: Json) -> Json:
    """`page` is the schema of a page of events, which the messages share."""
    seq, events = {"type": "integer"}, page["properties"]["events"]
    greeting = {
        "token": {"type": "string"},
        "after": {
            **seq,
            "minimum": 0,
            "maximum": LAST_SEQ,
            "description": "The last `seq` seen. The snapshot brings the events since.",
        },
        "as": {"type": "string", "description": "For the GM: `faction:ID` or `public`."},
    }
    snapshot = {
        "seq": seq,
        "seat": {"$ref": "#/components/schemas/Player"},
        "view": {"$ref": "#/components/schemas/View"},
        **page["properties"],
    }
    patch = {"type": "object", "description": "A JSON Merge Patch (RFC 7396) of the view."}
    return {
        "StreamGreeting": {
            "description": "The client's first message.",
            "type": "object",
            "properties": greeting,
            "required": ["token"],
        },
        "StreamSnapshot": _message("snapshot", "The server's first message.", snapshot),
        "StreamUpdate": _message(
            "update",
            "One for each `seq`, with no gap.",
            {"seq": seq, "events": events, "patch": patch},
        ),
        "StreamPing": _message("ping", "The client may send it at any time after greeting.", {}),
        "StreamPong": _message("pong", "The answer to a ping, after all earlier updates.", {}),
    }


def _message(type: str, description: str, fields: Json) -> Json:
    return {
        "description": description,
        "type": "object",
        "properties": {"type": {"type": "string", "const": type}, **fields},
        "required": ["type", *(name for name in fields if name != "next")],
        "additionalProperties": False,
    }

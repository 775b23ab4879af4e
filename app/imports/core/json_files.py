"""Opening a JSON file, and saying where it is wrong."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from app.core.limits import TOO_DEEP, is_too_deep
from app.imports.core.schemas import unreadable
from engine.core.record import Json
from engine.core.validation import explained

T = TypeVar("T")


def decoded(file: bytes, expected: str, **hooks: Any) -> object:
    """Any JSON value. `hooks` are those of `json.loads`."""
    if not file.strip():
        raise unreadable("That file is empty.")
    if is_too_deep(file):
        raise unreadable(TOO_DEEP)
    try:
        return json.loads(file, **hooks)
    except UnicodeError as error:
        raise unreadable(f"That is not {expected}, as it is not JSON in UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise unreadable(f"That is not {expected}, as it is not JSON: {error}.") from error


def parsed(file: bytes, expected: str, hook: Callable[[Json], Json] | None = None) -> Json:
    """A JSON object. `hook` is given each object as soon as it has been read."""
    document = decoded(file, expected, object_hook=hook)
    if not isinstance(document, dict):
        raise unreadable(f"That is JSON, but not {expected}.")
    return document


def checked(kind: type[T], document: object, expected: str) -> T:
    try:
        return TypeAdapter(kind).validate_python(document)
    except ValidationError as invalid:
        # Another program's file is best pointed into by its own path.
        (error,) = explained(invalid.errors(include_input=False)[:1], document).errors
        raise unreadable(f"That is not {expected}. {error.field}: {error.message}") from invalid

import pytest

from engine.core.patch import diff
from engine.core.record import Record


class Box(Record):
    label: str | None = None
    items: tuple["Box", ...] | None = None
    inner: "Box | None" = None


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": 1}, {"a": 1}, {}),
        ({"a": {"b": 1}}, {"a": {"b": 1}}, {}),
        ({"a": 1, "b": 2}, {"a": 0, "b": 2}, {"a": 0}),
        ({"a": 1, "b": 2}, {"b": 2}, {"a": None}),
        ({}, {"a": {}}, {"a": {}}),
        ({"a": {"b": 1}}, {"a": {}}, {"a": {"b": None}}),
        ({"a": (1, 2)}, {"a": (1, 3)}, {"a": [1, 3]}),
        (Box(label="x"), Box(), {"label": None}),
        (Box(), Box(inner=Box(label="x")), {"inner": {"label": "x"}}),
        (Box(), Box(items=(Box(), Box(label="x"))), {"items": [{}, {"label": "x"}]}),
        (Box(inner=Box(label="x")), Box(inner=Box(label="y")), {"inner": {"label": "y"}}),
        ({"a": 1, "b": 2}, {"b": 2, "c": 3}, {"a": None, "c": 3}),
        ({}, {"a": {"b": Box()}}, {"a": {"b": {}}}),
    ],
)
def test_a_patch_holds_what_changed_and_nothing_else(old, new, patch):
    assert diff(old, new) == patch


def test_an_unchanged_record_is_not_walked():
    class Sealed(dict):
        def values(self):
            raise AssertionError("walked")

    shared = Sealed(deep=1)
    assert diff({"same": shared, "n": 1}, {"same": shared, "n": 2}) == {"n": 2}

"""The small values that records share, each with its limits."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints


def _one_line(text: str) -> str:
    return " ".join(text.split())


_NO_CONTROLS = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$"

# A colon marks the ids that the engine makes, so that they never meet a scenario's own.
Id = Annotated[str, StringConstraints(min_length=1, max_length=160)]
OwnId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=64)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=_NO_CONTROLS),
    AfterValidator(_one_line),
]
Text = Annotated[str, StringConstraints(max_length=8000, pattern=_NO_CONTROLS)]
Words = Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1)]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Flag = Annotated[bool, Field(strict=True)]
Bonus = Annotated[int, Field(strict=True, ge=-99, le=99)]
Count = Annotated[int, Field(strict=True, ge=0, le=99)]
HitPoints = Annotated[int, Field(strict=True, ge=0, le=9999)]
Serial = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]

Edge = Literal["advantage", "disadvantage"]
Modifiers = dict[str, int]
"""The parts of a sum, by where each comes from."""

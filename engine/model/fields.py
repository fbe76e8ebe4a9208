"""Kinds of field that sheets, effects and powers share."""

from __future__ import annotations

from typing import Annotated

from ..records import Field

MOST_HP = 1_000_000
# The most squares of movement that a turn can hold.
MOST_SQUARES = 100_000


def keyed(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


Name = Annotated[str, Field("Name", 1, 80)]
Stat = Annotated[str, Field("Changes", high=40, kind="stat", tidy=keyed)]
DamageType = Annotated[str, Field("Type", high=40, kind="damage-type", rule="P7", tidy=keyed)]
UnitId = Annotated[str, Field(unit_in=str)]

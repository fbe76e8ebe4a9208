"""The choices that a hero's sheet is made from, kept so that it can be made again at a new level (F1)."""

from __future__ import annotations

from typing import Annotated

from ...model.fields import Name
from ...records import Field, Own, Record


class Hero(Record):
    """A hero's level, its class as `calling`, the score that it casts with, and the names of all that it has picked."""

    level: Own[Annotated[int, Field(low=1, high=20)]] = 1
    calling: Own[Annotated[str, Field(high=40)]] = ""
    casting: Own[Annotated[str, Field(high=40)]] = ""
    picks: Own[Annotated[tuple[Name, ...], Field(high=100)]] = ()

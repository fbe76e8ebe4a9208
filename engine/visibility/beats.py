"""Beats: the animations for a command's events, such as walks, dice, blows and their results."""

from __future__ import annotations

from typing import Literal

from ..board import Square, Template
from ..board.board import Place, Squares
from ..dice import Face
from ..model.events import Tone
from ..model.powers import Nature
from ..model.throws import Verdict
from ..records import Record

Occasion = Literal["round", "victory", "entwinement", "flourish", "trap", "reaction"]


class Beat(Record):
    pass


class Walk(Beat, tag="beat/walk"):
    unit: str
    size: int
    route: tuple[Square, ...]


class ShownThrow(Record):
    """A throw as it is shown. `plus` and `total` are None if secret; `typed` is a real total with no faces."""

    unit: str
    name: str
    side: str
    faces: tuple[Face, ...]
    typed: int | None
    plus: int | None
    total: int | None
    pool: bool


class Rolling(Beat, tag="beat/rolling"):
    """A display of dice: the `sides` of a check, then the `amounts` of damage or healing. Either may be empty.

    A roll that the GM judges has no `verdict`. `after` says why the `result` is not what the dice came to.
    """

    what: str = ""
    sides: tuple[ShownThrow, ...] = ()
    needs: int | None = None
    verdict: Verdict | None = None
    amounts: tuple[ShownThrow, ...] = ()
    result: str = ""
    after: str = ""


class Blow(Beat, tag="beat/blow"):
    unit: str
    start: Place
    end: Place
    way: Literal["lunge", "missile", "spell"]


class Burst(Beat, tag="beat/burst"):
    squares: Squares
    templates: tuple[Template, ...] = ()
    nature: Nature = ""


class Flash(Beat, tag="beat/flash"):
    """A word that floats over a unit. `change` is the change to its HP."""

    unit: str
    at: Place
    text: str
    tone: Tone
    change: int = 0


class Fall(Beat, tag="beat/fall"):
    unit: str


class Fanfare(Beat, tag="beat/fanfare"):
    """A banner for a special occasion, which highlights the units at `places`."""

    occasion: Occasion
    title: str
    words: str = ""
    places: tuple[Place, ...] = ()


class Scene(Record):
    beats: tuple[Beat, ...] = ()

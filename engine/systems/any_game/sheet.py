"""A sheet for any game. A name alone is enough: all else has a default (A19)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

from ...model import units
from ...model.fields import keyed
from ...model.powers import Power
from ...model.scale import Scale
from ...records import Field, Own, Public, Record, cached
from .hero import Hero
from .scores import SAVES, SCORE_OF, Scores
from .settings import DistanceUnit, scale_of

_LARGEST = 10_000
STATS = ("defence", "attack", "speed", "initiative")


class Number(Record):
    """A further number on a sheet, such as a skill, a save or a second defence."""

    name: Public[Annotated[str, Field("Name", 1, 40)]]
    value: Public[Annotated[int, Field("Value", -_LARGEST, _LARGEST)]] = 0


class Sheet(units.Sheet, tag="any-game/sheet"):
    """A sheet for Any game.

    `speed` and `range` are in the sheet's `unit`. Its other distances are in squares, each `square` of that unit long.
    A sheet with no `unit` takes that of the encounter that it is added to, and any other is converted (A9). `weapon`,
    `attack`, `damage`, `damage_type` and `range` are its plain attack. If `weapon` names one of its powers, that
    is its plain attack instead, and if it is empty it has none. A save or a skill that `numbers` lacks follows from the
    `scores`.
    """

    speed: Public[Annotated[float, Field("Speed", 0, _LARGEST, "Empty for 6 squares.", "length", "A9")] | None] = None
    initiative: Public[Annotated[int, Field("Initiative", -_LARGEST, _LARGEST, "Added to its roll.", rule="A1")]] = 0
    defence: Public[Annotated[int, Field("Defence", -_LARGEST, _LARGEST, "What an attack must reach.", rule="A11")]] = (
        10
    )
    attack: Public[
        Annotated[int, Field("Attack", -_LARGEST, _LARGEST, "Its bonus, or the skill to roll under.")] | None
    ] = None
    damage: Own[Annotated[str, Field("Damage", low=1, kind="dice")]] = "1d6"
    range: Public[
        Annotated[float, Field("Range", 0, _LARGEST, "Empty for the next square.", "length", "A9")] | None
    ] = None
    numbers: Public[Annotated[tuple[Number, ...], Field("Saves and skills", high=50, kind="numbers", rule="A19")]] = ()
    weapon: Own[Annotated[str, Field("Weapon", 0, 80, "What its plain attack is called.")]] = "Attack"
    damage_type: Own[Annotated[str, Field("Damage type", high=40, kind="damage-type", rule="P7", tidy=keyed)]] = ""
    unit: Public[DistanceUnit | None] = None
    square: Public[Annotated[float, Field(low=0.1, high=1_000)]] = 5
    scores: Public[Scores | None] = None
    hero: Own[Hero | None] = None

    @property
    def weapon_power(self) -> Power | None:
        """The power that `weapon` names, if it can serve as a plain attack: on one unit, at will."""
        power = self.power_named(self.weapon) if self.repertoire else None
        is_plain = power and power.aim == "unit" and power.count == 1 and not (power.is_limited or power.trigger)
        return power if is_plain else None

    @property
    def scale(self) -> Scale | None:
        return scale_of(self.square, self.unit) if self.unit else None

    def written_in(self, scale: Scale) -> Sheet:
        return self.but(unit=scale.many, square=scale.size)

    @property
    def named_numbers(self) -> Mapping[str, str]:
        return {key: number.name for key, number in self._by_key.items()}

    @property
    @cached
    def _by_key(self) -> dict[str, Number]:
        saves = [Number(save.title(), self.scores.modifier(save)) for save in SAVES] if self.scores else []
        named = ((keyed(number.name), number) for number in (*saves, *self.numbers))
        return {key: number for key, number in named if key not in STATS}

    def written(self, stat: str) -> float | None:
        """Return a number as written on the sheet, or None if it is missing or empty."""
        if stat in STATS:
            value: float | None = getattr(self, stat)
            return value
        if stat in self._by_key:
            return self._by_key[stat].value
        return self.scores.modifier(stat) if self.scores and stat in SCORE_OF else None

    def measure(self, name: str) -> int | None:
        return vars(self.scores).get(name, super().measure(name)) if self.scores else super().measure(name)

    def base(self, stat: str) -> int:
        return int(self.written(stat) or 0)

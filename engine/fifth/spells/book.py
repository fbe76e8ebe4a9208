"""The list of spells, each of which can be made into a power for a caster."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...limits import BadInput
from ...model.powers import Cost, Power
from ...rules.powers.raising import raised
from ...rules.powers.results import Damage
from ...systems.any_game.fifth_edition import slot
from . import areas, attacks, boons, cures, hexes
from .casting import Cast, Caster, Rule
from .record import Spell, read_spell

_RULES: dict[str, Rule] = attacks.RULES | areas.RULES | boons.RULES | cures.RULES | hexes.RULES
_INVENTOR = re.compile(r"^\w+['’]s ")


def _key(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.casefold())


class Spellbook:
    """Spells by name.

    >>> book.power("fireball", Caster(attack=7, difficulty=15, modifier=4, level=5, slots=(4, 3, 2)))
    """

    def __init__(self, spells: Iterable[Spell] = ()) -> None:
        self._spells = {_key(spell.name): spell for spell in spells}

    @classmethod
    def from_records(cls, records: Iterable[Mapping[str, Any]]) -> Spellbook:
        """Read spells in the JSON of 5e-bits."""
        return cls(map(read_spell, records))

    def to_json(self) -> list[list[Any]]:
        """Return plain data for `from_json`, in a layout that only the same release reads."""
        return [list(spell) for spell in self]

    @classmethod
    def from_json(cls, rows: Iterable[Sequence[Any]]) -> Spellbook:
        return cls(map(Spell._make, rows))

    def __iter__(self) -> Iterator[Spell]:
        return iter(self._spells.values())

    def __len__(self) -> int:
        return len(self._spells)

    def find(self, name: str) -> Spell | None:
        """Return the spell of this name, ignoring case, punctuation and an inventor's name before it."""
        return self._spells.get(_key(name)) or self._spells.get(_key(_INVENTOR.sub("", name.strip(" *_"))))

    def power(self, name: str, caster: Caster, level: int = 0, uses: int = 0, at_will: bool = False) -> Power:
        """Return a spell as the caster's power. Raises `BadInput` if there is no such spell.

        It is paid from the caster's slots, unless it has `uses` a day or is cast `at_will`. It is cast at the lowest
        level that it can be, or at `level` if that is higher.
        """
        spell = self.find(name)
        if spell is None:
            raise BadInput(f"The spell list has no spell called “{name}”.")
        power = _RULES.get(spell.name, Cast.left_to_gm)(Cast(spell, caster))
        lowest = max(level, spell.level) if spell.level else 0
        if uses or at_will or not spell.level:
            return _fixed(_raised(power, lowest - spell.level)).but(uses=uses, per="day" if uses else "fight")
        first, *higher = [each for each, count in enumerate(caster.slots, 1) if count and each >= lowest] or [lowest]
        power = _raised(power, first - spell.level).but(costs=(Cost(slot(first)),), higher=tuple(map(slot, higher)))
        return power if higher else _fixed(power)


def _raised(power: Power, steps: int) -> Power:
    """Return the power some steps up. If its damage depends on an option, each option gains the dice."""
    if not any(isinstance(each, Damage) and each.option for each in power.results):
        return raised(power, steps)
    parts = (power.but(results=tuple([e for e in power.results if e.option == option])) for option in power.options)
    return raised(power, steps).but(results=tuple([each for part in parts for each in raised(part, steps).results]))


def _fixed(power: Power) -> Power:
    """Return the power without what a higher slot would add."""
    return power.but(higher_dice="", higher_targets=0, higher_size=0, higher_every=1, higher_lasts=False)

"""Finds what an edit of a sheet has renamed, so that references to an old name follow it to the new one (P1)."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from ..model.effects import Modifier
from ..model.powers import Part, Power
from ..model.units import Sheet, Unit
from ..records.record import rewritten
from ..words import listed
from .powers.results import ChangeCounter

T = TypeVar("T")


def renamed_keys(
    old: Mapping[str, T], new: Mapping[str, T], resemble: Callable[[T, T], bool] = lambda *_: True
) -> dict[str, str]:
    """Return the new name of each item that has one.

    A name that has gone is paired with one that has come: first with an equal item, and failing that with one in
    the same place that it can be said to `resemble`.
    """
    gone = [name for name in old if name not in new]
    come = [name for name in new if name not in old]
    in_its_place = dict(zip(old, new, strict=False))
    tests: tuple[Callable[[str, str], bool], ...] = (
        lambda was, now: old[was] == new[now] and in_its_place.get(was) == now,
        lambda was, now: old[was] == new[now],
        lambda was, now: in_its_place.get(was) == now and resemble(old[was], new[now]),
    )
    found: dict[str, str] = {}
    for is_same in tests:
        for was in gone:
            if was not in found and (now := next((name for name in come if is_same(was, name)), None)):
                found[was] = now
                come.remove(now)
    return found


class Renames(NamedTuple):
    """Maps from old name to new name, for a sheet's powers, its counters and the keys of its further numbers."""

    powers: dict[str, str]
    counters: dict[str, str]
    numbers: dict[str, str]

    @classmethod
    def between(cls, old: Sheet, new: Sheet) -> Renames:
        sheets = old, new
        old_powers, new_powers = ({each.name: each.but(name="") for each in sheet.repertoire} for sheet in sheets)
        old_counters, new_counters = ({each.name: each.count for each in sheet.counters} for sheet in sheets)
        old_numbers, new_numbers = ({key: sheet.base(key) for key in sheet.named_numbers} for sheet in sheets)
        return cls(
            renamed_keys(old_powers, new_powers, _resemble),
            renamed_keys(old_counters, new_counters),
            renamed_keys(old_numbers, new_numbers),
        )

    def on_sheet(self, sheet: Sheet) -> Sheet:
        """Return the new sheet with its powers referring to renamed counters and numbers by their new names."""
        if self.powers and sheet.routines:
            sheet = sheet.but(routines=tuple(rewritten(each, Part, self._with_new_powers) for each in sheet.routines))
        if not (self.counters or self.numbers):
            return sheet
        return sheet.but(repertoire=tuple(map(self._with_new_names, sheet.repertoire)))

    def _with_new_powers(self, part: Part) -> Part:
        return part.but(powers=tuple(self.powers.get(name, name) for name in part.powers))

    def _with_new_names(self, power: Power) -> Power:
        counters = self.counters
        costs = (cost.but(counter=counters.get(cost.counter, cost.counter)) for cost in power.costs)
        results = (
            each.but(counter=counters.get(each.counter, each.counter)) if isinstance(each, ChangeCounter) else each
            for each in power.results
        )
        higher = tuple(counters.get(name, name) for name in power.higher)
        return power.but(
            higher=higher, costs=tuple(costs), results=tuple(results), skill=self.numbers.get(power.skill, power.skill)
        )

    def on_unit(self, unit: Unit, old: Sheet) -> Unit:
        """Return a unit that has its new sheet, with its running counts under their new names.

        A power that is no longer on the sheet leaves no cooldown behind to hold a slot.
        """

        def of_powers(counts: Mapping[str, int]) -> dict[str, int]:
            moved = {self.powers.get(name, name): count for name, count in counts.items()}
            return {
                name: count
                for name, count in moved.items()
                if unit.sheet.power_named(name) or not old.power_named(name)
            }

        def of_number(change: Modifier) -> Modifier:
            return change.but(stat=self.numbers.get(change.stat, change.stat))

        def of_power(power: Power) -> Power:
            return power.but(name=self.powers.get(power.name, power.name))

        return unit.but(
            cooldowns=of_powers(unit.cooldowns),
            used=of_powers(unit.used),
            habits={self.powers.get(name, name): take for name, take in unit.habits.items()},
            concentrating=self.powers.get(unit.concentrating, unit.concentrating),
            stock={self.counters.get(name, name): count for name, count in unit.stock.items()},
            effects=tuple(rewritten(effect, Modifier, of_number) for effect in unit.effects),
            status=rewritten(unit.status, Power, of_power),
        )


def _resemble(old: Power, new: Power) -> bool:
    """Return whether a renamed and edited power is still the same one, judged by the type of its first result."""
    return [type(each) for each in old.results[:1]] == [type(each) for each in new.results[:1]]


def unpaid_warning(old: Sheet, new: Sheet) -> str:
    """Return a warning if the new sheet has lost a counter that one of its powers is paid from."""
    lost = {each.name for each in old.counters} - {each.name for each in new.counters}
    unpaid = [(power.name, cost.counter) for power in new.repertoire for cost in power.costs if cost.counter in lost]
    if not unpaid:
        return ""
    powers, counters = (listed(dict.fromkeys(names)) for names in zip(*unpaid, strict=True))
    return f"Without {counters}, {powers} cannot be paid for."

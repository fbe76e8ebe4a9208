"""Numbers units that share a name, so that the numbers that players see reveal no hidden unit (T22)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..kernel.step import Step
from ..model.events import GmNote
from ..model.units import Unit
from ..visibility.fog import is_shown

_NUMBERED = re.compile(r"(?s)(.+) ([0-9]{1,6})")
# Leaves room in a name for its number.
_LONGEST_STEM = 74


def _parts(name: str) -> tuple[str, int]:
    """Split a name into its stem and its number. A name without a number counts as number 1."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


def family(name: str) -> str:
    """Return the name without its number: "Goblin" for "Goblin 3"."""
    return _parts(name)[0]


def _numbered(name: str, count: int, taken: set[str]) -> Iterator[str]:
    """Yield `count` unused names, and add them to `taken`: "Goblin" alone, or "Goblin 1", "Goblin 2" and so on."""
    if count == 1 and name not in taken and f"{name} 1" not in taken:
        taken.add(name)
        yield name
        return
    stem = (_parts(name)[0] if name in taken else name)[:_LONGEST_STEM]
    number = int(stem in taken)
    for _ in range(count):
        number += 1
        while f"{stem} {number}" in taken:
            number += 1
        taken.add(f"{stem} {number}")
        yield f"{stem} {number}"


def _with_name(unit: Unit, name: str) -> Unit:
    return unit if name == unit.name else unit.but(sheet=unit.sheet.but(name=name))


def _provisional(step: Step) -> tuple[list[Unit], list[Unit]]:
    """Return the units whose number may still change, as two lists: those that players see, and the rest."""
    state = step.state
    shown: list[Unit] = []
    unseen: list[Unit] = []
    for key in state.provisional:
        if unit := state.units.get(key):
            (shown if is_shown(state, unit) else unseen).append(unit)
    return shown, unseen


def name_newcomers(step: Step, groups: Sequence[Sequence[Unit]]) -> None:
    """Number new units. Each group is already in the state, and its units share one name.

    Visible units are numbered as if there were no hidden ones.
    """
    state, (_, unseen) = step.state, _provisional(step)
    new = {unit.id for group in groups for unit in group}
    old_names = {unit.name for unit in state.units.values() if unit.id not in new}
    taken = old_names - {unit.name for unit in unseen}
    named: list[Unit] = []

    def deal(shown: bool) -> None:
        for group in groups:
            units = [unit for unit in group if is_shown(state, unit) == shown]
            named.extend(map(_with_name, units, list(_numbered(group[0].name, len(units), taken))))

    deal(shown=True)
    dealt = {_parts(unit.name) for unit in named}
    ousted = [unit for unit in unseen if _parts(unit.name) in dealt]
    taken |= {unit.name for unit in unseen if _parts(unit.name) not in dealt}
    _rename(step, [(unit, next(_numbered(_parts(unit.name)[0], 1, taken))) for unit in ousted])
    deal(shown=False)
    step.put(*named)
    # A number that the GM typed is part of the name.
    typed = {group[0].id for group in groups if len(group) == 1 and _NUMBERED.fullmatch(group[0].name)}
    free = (unit.id for unit in named if unit.id not in typed or unit.name != state.units[unit.id].name)
    step.change(provisional=(*state.provisional, *free))


def renamed(step: Step, unit: Unit) -> None:
    """Note that the GM has typed a unit's name. It may be renumbered later only if it is unseen and has no number."""
    others = tuple(key for key in step.state.provisional if key != unit.id)
    free = not (is_shown(step.state, unit) or _NUMBERED.fullmatch(unit.name))
    step.change(provisional=(*others, unit.id) if free else others)


def renumber(step: Step) -> None:
    """Give the lowest numbers to the visible units. Once seen in a fight, a unit keeps its name."""
    if not step.state.provisional:
        return
    shown, unseen = _provisional(step)
    if shown and unseen:
        families: dict[str, tuple[list[Unit], list[Unit]]] = {}
        for place, units in enumerate((shown, unseen)):
            for unit in units:
                families.setdefault(_parts(unit.name)[0], ([], []))[place].append(unit)
        _rename(
            step, [swap for seen, hidden in families.values() if seen and hidden for swap in _swaps(step, seen, hidden)]
        )
    if shown and step.state.phase != "setup":
        step.change(provisional=tuple(unit.id for unit in unseen))


def _swaps(step: Step, shown: list[Unit], unseen: list[Unit]) -> Iterator[tuple[Unit, str]]:
    ranked = sorted((*shown, *unseen), key=lambda unit: _parts(unit.name)[1])
    on_view = {unit.id for unit in shown}
    too_low = [unit for unit in ranked[: len(shown)] if unit.id not in on_view]
    too_high = [unit for unit in ranked[len(shown) :] if unit.id in on_view]
    names = {unit.id: unit.name for unit in ranked}
    for low, high in zip(too_low, too_high, strict=True):
        names[low.id], names[high.id] = high.name, low.name
    # A lone "Rat 1" would reveal that there is a "Rat 2".
    stem, number = _parts(names[shown[0].id])
    if len(shown) == number == 1 and all(unit.name != stem for unit in step.state.units.values()):
        names[shown[0].id] = stem
    return ((unit, names[unit.id]) for unit in ranked if names[unit.id] != unit.name)


def _rename(step: Step, changes: Sequence[tuple[Unit, str]]) -> None:
    if changes:
        step.put(*(_with_name(unit, name) for unit, name in changes))
        said = ", ".join(f"{unit.name} is now {name}" for unit, name in changes)
        step.log(GmNote("Renumbered, so that no number gives away a hidden creature.", detail=said, rule="T22"))

"""Where a route enters a trap, and what springing one changes about it (X10)."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..board import Square
from ..kernel.step import Step
from ..model.events import GmNote, Sprung
from ..model.props import Trap
from ..model.state import Encounter
from ..model.units import Unit
from ..visibility.fog import is_shown


class Entry(NamedTuple):
    """A unit enters the `trap` of that index, from the square `before`, on this `step` of its route."""

    unit: str
    trap: int
    step: int
    before: Square


def entries(state: Encounter, unit: Unit, route: Sequence[Square], spared: Container[int] = ()) -> list[Entry]:
    """The first into each trap, in the order that the route meets them."""
    if not (state.traps and route and unit.standing):
        return []
    (xs, ys), size, found = zip(*route, strict=True), unit.size, []
    left, top, span = min(xs), min(ys), max(max(xs) - min(xs), max(ys) - min(ys)) + size
    for index, trap in enumerate(state.traps):
        if trap.is_under((left, top), span) and trap.is_set_for(unit.side) and index not in spared:
            inside = [trap.is_under(at, size) for at in route]
            if step := next((i for i in range(1, len(route)) if inside[i] and not inside[i - 1]), 0):
                found.append(Entry(unit.id, index, step, route[step - 1]))
    return sorted(found, key=lambda entry: entry.step)


def known_traps(state: Encounter, unit: Unit) -> int:
    """The top-left squares on which it would be in a trap that is no secret, and that it is not in already."""
    grid, squares = state.board.grid, 0
    for trap in state.traps:
        if not trap.secret and trap.is_set_for(unit.side) and not (unit.at and trap.is_under(unit.at, unit.size)):
            squares |= trap.squares(grid)
    return grid.covering(squares, unit.size, unit.size)


def set_off(step: Step, entry: Entry) -> Trap:
    """One that an unseen unit springs stays secret, or it would give that unit away."""
    traps, unit = step.state.traps, step.unit(entry.unit)
    trap = traps[entry.trap]
    seen = step.narrates and is_shown(step.state, unit)
    sprung = trap.but(armed=trap.repeats, secret=trap.secret and not seen)
    step.change(traps=(*traps[: entry.trap], sprung, *traps[entry.trap + 1 :]))
    step.log(Sprung(f"{unit.name} springs a trap: {trap.name}.", rule="X10", unit=unit.id, trap=trap.name))
    if trap.note:
        step.log(GmNote(f"{trap.name}: {trap.note}", rule="X10"))
    return trap

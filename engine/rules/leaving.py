"""Takes units out of the order, or out of the encounter. The caller must have ended their turns."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel.step import Step
from ..model.events import Announced
from ..model.state import Slot
from ..model.units import Unit


def vacate(step: Step, units: set[str]) -> None:
    state = step.state
    givers = {each.giver for unit in state.units.values() for each in unit.effects if each.lasts.startswith("giver")}

    def without(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(unit for unit in ids if unit not in units)

    def vacated(slot: Slot) -> Slot:
        absent = (unit for unit in slot.units if unit in units and unit in givers)
        return slot.but(units=without(slot.units), waiters=without(slot.waiters), absent=(*slot.absent, *absent))

    order = (vacated(slot) if units.intersection(slot.units + slot.waiters) else slot for slot in state.order)
    step.change(order=tuple(order), due=without(state.due))


def remove(step: Step, gone: set[str]) -> None:
    vacate(step, gone)
    state = step.state
    step.change(
        units={key: unit for key, unit in state.units.items() if key not in gone},
        stepped_out={key: owed for key, owed in state.stepped_out.items() if key not in gone},
        parked={key: at for key, at in state.parked.items() if key not in gone},
        provisional=tuple(key for key in state.provisional if key not in gone),
    )


def dismiss(step: Step, summons: Sequence[Unit], rule: str) -> None:
    """Remove summoned units, even in the middle of their turns."""
    for unit in summons:
        step.log(Announced(f"{unit.name} vanishes.", rule=rule, about=(unit.id,)))
    if gone := {unit.id for unit in summons}:
        step.change(turns={key: turn for key, turn in step.state.turns.items() if key not in gone})
        remove(step, gone)

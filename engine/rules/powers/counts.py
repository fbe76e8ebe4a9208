"""Counts of rounds: cooldowns, and how long zones, walls and summons last (P3, P15, P16)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from ...board import Portal
from ...kernel.step import Step
from ...model.events import GmNote
from ...model.state import Encounter, Zone
from ...model.units import NOTHING_RECENT, Unit
from ..leaving import dismiss

Timed = TypeVar("Timed", Zone, Portal)


def count_round(step: Step) -> None:
    """Lower every running count by 1 as a round starts, and remove what has run out."""
    counted_down, gone = [], []
    for before in step.state.units.values():
        if before.cooldowns or before.summoned:
            unit = before.but(cooldowns={name: left - 1 for name, left in before.cooldowns.items() if left > 1})
            if unit.summoned and unit.summoned.rounds == 1:
                gone.append(unit)
            elif unit.summoned and unit.summoned.rounds:
                unit = unit.but(summoned=unit.summoned.but(rounds=unit.summoned.rounds - 1))
            counted_down.append(unit)
    if counted_down:
        step.put(*counted_down)
    if gone:
        dismiss(step, gone, "P16")
    state = step.state
    if any(zone.rounds for zone in state.zones):
        step.change(zones=_one_round_later(state.zones))
        for zone in (zone for zone in state.zones if zone.rounds == 1):
            step.log(GmNote(f"The zone of {zone.effect.name} fades.", rule="P15"))
    if any(portal.rounds for portal in state.board.portals):
        step.change(board=state.board.with_raised(_one_round_later(state.board.raised)))
        for portal in (portal for portal in state.board.portals if portal.rounds == 1):
            step.log(GmNote(f"A raised {portal.kind} comes down.", rule="P15"))


def _one_round_later(things: Sequence[Timed]) -> tuple[Timed, ...]:
    return tuple([each.but(rounds=each.rounds - 1) if each.rounds else each for each in things if each.rounds != 1])


def end_counts(step: Step) -> None:
    """Remove summons, zones and walls of powers, and reset cooldowns, as a fight ends. Daily uses stay spent."""
    dismiss(step, [unit for unit in step.state.units.values() if unit.summoned], "P16")
    step.put(
        *(
            after_a_fight(unit)
            for unit in step.state.units.values()
            if unit.cooldowns or unit.used or unit.recent != NOTHING_RECENT
        )
    )
    step.state = without_raised(step.state)


def after_a_fight(unit: Unit) -> Unit:
    daily = {power.name for power in unit.sheet.repertoire if power.per in ("day", "short-rest") and power.uses}
    return unit.but(
        recent=NOTHING_RECENT, cooldowns={}, used={name: count for name, count in unit.used.items() if name in daily}
    )


def without_raised(state: Encounter) -> Encounter:
    """Return the state without the zones and walls that powers made."""
    zones = tuple([zone for zone in state.zones if zone.rounds is None])
    return state.but(zones=zones, board=state.board.with_raised(()))

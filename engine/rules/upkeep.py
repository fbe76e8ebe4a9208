"""What every game does as a turn starts and ends: refills, recharges, repeated saves and triggers (R1, R9, R13)."""

from __future__ import annotations

from typing import Literal

from ..kernel.cues import Attempt
from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.events import Acted
from ..model.occupancy import GIVEN, ONCE, occupancy
from ..model.powers import Power
from ..model.state import Encounter
from ..model.units import NOTHING_RECENT, Unit
from .cueing import cue, cues_for_others, fire, listeners, listens, may_react
from .effects import end_effects


def forget_last_turn(step: Step) -> None:
    """Let everything that counts once a turn count again."""
    for key in occupancy(step.state.units).watched:
        unit = step.state.units[key]
        if unit.recent.once or unit.recent.entered:
            step.put(unit.but(recent=unit.recent.but(once=(), entered=())))


def refresh(step: Step, key: str) -> None:
    """Give a unit back what it has once a turn: its reaction, some uses and some counters."""
    unit = before = step.state.units[key]
    if unit.recent is not NOTHING_RECENT and (unit.recent.reacted or unit.recent.took):
        unit = unit.but(recent=unit.recent.but(reacted=False, took=(), took_before=unit.recent.took))
    if unit.used or unit.stock:
        powers, counters = unit.sheet.renewed_each_turn
        if unit.used:
            powers += tuple([p.name for e in unit.effects for p in e.powers if p.uses and p.per == "turn"])
        unit = unit.renewed(powers, counters) if powers or counters else unit
    if unit is not before:
        step.put(unit)


def _spent(unit: Unit) -> list[Power]:
    """Return the powers that wait to recharge. Of several that share a recharge, the first stands for all."""
    waiting: dict[str, Power] = {}
    for power in unit.sheet.repertoire if unit.used else ():
        if power.recharge and power.name in unit.used:
            waiting.setdefault(power.shares or power.name, power)
    return list(waiting.values())


def has_upkeep(state: Encounter, unit: Unit) -> bool:
    """Return whether `begin_turn` may roll or fire anything for this unit."""
    if not (unit.used or unit.effects or state.zones or may_react(state)):
        return False
    if _spent(unit) or listens(state, unit, "turn-starts"):
        return True
    for effect in unit.effects:
        if effect.ends_on_save == "start":
            return True
    return may_be_entered(state) and game_of(state).powers.is_inside_any(state, unit)


def may_be_entered(state: Encounter) -> bool:
    return bool(listeners(state, "enters") or (state.zones and any(zone.effect.powers for zone in state.zones)))


def begin_turn(step: Step, key: str) -> None:
    """Recharge a unit's powers, roll its saves and fire the triggers for the start of its turn."""
    unit = step.state.units[key]
    if not (unit.used or unit.effects or step.state.zones or may_react(step.state)):
        return
    for power in _spent(unit) if unit.standing else ():
        name, needs = power.shares or power.name, power.recharge
        roll = step.roll(key, f"recharge of {name}", "1d6")
        if roll.total >= needs:
            step.put(step.unit(key).renewed(unit.sheet.spent_with(power), ()))
        text = f"{unit.name}'s {name} {'recharges' if roll.total >= needs else 'does not recharge'}."
        audience: Literal["everyone", "gm"] = "everyone" if unit.side == "party" else "gm"
        step.log(Acted(text, f"{roll.text}, needing {needs}", "R13", audience, unit=key))
    if unit.effects:
        _repeat_saves(step, key, "start")
    if listens(step.state, unit, "turn-starts"):
        cue(step, "turn-starts", key, Attempt(key))
    if (at := step.state.units[key].at) and may_be_entered(step.state):
        game_of(step.state).powers.entered(step, key, None, at)


def finish_turn(step: Step, key: str) -> None:
    """Fire a unit's triggers and roll its saves for the end of its turn, which is still open."""
    if listens(step.state, step.state.units[key], "turn-ends"):
        cue(step, "turn-ends", key, Attempt(key))
    if step.state.zones and any("turn-ends" in zone.effect.moments for zone in step.state.zones):
        game_of(step.state).powers.lingered(step, key)
    unit = step.state.units[key]
    if unit.effects:
        _repeat_saves(step, key, "end")
    if unit.recent.took_before:
        unit = step.unit(key)
        step.put(unit.but(recent=unit.recent.but(took_before=())))


def after_turn(step: Step, key: str) -> None:
    """End what lasted to the end of this turn, and fire the other units' triggers."""
    index = occupancy(step.state.units)
    for bearer in index.watched if index.concerns & GIVEN else ():
        end_effects(step, bearer, lambda e: e.lasts == "giver-turn-end" and e.giver == key and not e.turns, "R9")
    for unit in map(step.unit, index.watched if index.concerns & ONCE else ()):
        if unit.recent.may_move:
            step.put(unit.but(recent=unit.recent.but(may_move=0)))
    if listeners(step.state, "after-turn") and not step.state.outcome:
        fire(step, cues_for_others(step.state, "after-turn", Attempt(key)))


def _repeat_saves(step: Step, key: str, when: str) -> None:
    unit = step.state.units[key]
    due = {e.name: e for e in unit.effects if e.ends_on_save == when and not (e.lent_by or e.trait)}
    for name, effect in due.items() if step.sets_off else ():
        attempt = Attempt(effect.giver, key, resisted=(name,))
        if step.unit(key).standing and game_of(step.state).powers.roll_save(
            step, attempt, effect.save, effect.difficulty, name
        ):
            end_effects(step, key, lambda each: each.name == name and each.ends_on_save == when, "R9")  # noqa: B023

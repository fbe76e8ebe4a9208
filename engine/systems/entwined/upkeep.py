"""Steps 1 to 4 of a turn (E6-E8, E10)."""

from __future__ import annotations

from ...kernel.plan import Refusal
from ...kernel.step import Step
from ...model.effects import Effect as AnyEffect
from ...model.effects import in_force
from ...model.events import Announced, StatChanged
from ...model.state import Encounter
from ...model.units import Unit
from ...records import cached
from ...rules.effects import count_turn
from ...rules.ticking import acting_on, tick
from ...rules.upkeep import begin_turn, has_upkeep
from ...words import listed
from .sheet import Effect
from .state import Turn, change_game_state, game_state_of, open_turn_of, settings_of, status_of


def due(state: Encounter, unit: Unit) -> list[Effect]:
    """Return the effects that will change HP or sanity in upkeep. Zones and auras act in the "areas" step."""
    acting = [effect for effect in acting_on(state, unit) if isinstance(effect, Effect)]
    if not any(effect.ticks for effect in acting):
        return []
    own = len(in_force(unit.effects))
    effects = (e.but(step="areas") if index >= own or e.lent_by else e for index, e in enumerate(acting))
    return [e for index, e in enumerate(effects) if e.ticks and (index >= own or e.lasts != "next-turn")]


def unbegun(state: Encounter, unit: Unit, turn: Turn) -> tuple[Refusal, ...]:
    if turn.begun or not (((unit.effects or state.zones) and due(state, unit)) or has_upkeep(state, unit)):
        return ()
    first = listed(dict.fromkeys(effect.name for effect in due(state, unit))) or "upkeep"
    return (Refusal("not-begun", "E7", f"{unit.name}'s turn starts with {first}: choose Begin, or Wait."),)


def begin(step: Step, unit_id: str) -> None:
    turn = step.state.turns.get(unit_id)
    if not isinstance(turn, Turn) or turn.begun:
        return
    step.put_turn(unit_id, _begun(turn))
    drop_charge(step, unit_id)
    if step.state.units[unit_id].effects or step.state.zones:
        _tick(step, unit_id, turn)
    begin_turn(step, unit_id)


@cached
def _begun(turn: Turn) -> Turn:
    return turn.but(begun=True, spared=())


def _tick(step: Step, unit_id: str, turn: Turn) -> None:
    effects = due(step.state, step.unit(unit_id))
    count_turn(step, unit_id, turn.spared)
    for name in settings_of(step.state).upkeep if effects else ():
        if now := [effect for effect in effects if effect.step == name]:
            tick(step, unit_id, now)
            change_sanity(step, unit_id, sum(effect.sanity for effect in now))
        if not step.unit(unit_id).hp:
            return


def spare(step: Step, unit_id: str, effect: AnyEffect) -> None:
    """Keep a new effect from being counted down by a turn that is open but not yet begun.

    An effect that ticks is not spared, as it has its first tick in that turn's upkeep, unless it lasts "next-turn".
    """
    turn = open_turn_of(step.state, unit_id)
    if turn and not turn.begun and (effect.lasts == "next-turn" or (effect.lasts == "turns" and not effect.ticks)):
        step.put_turn(unit_id, turn.but(spared=(*turn.spared, effect)))


def drop_charge(step: Step, unit_id: str) -> None:
    charges = game_state_of(step.state).charges
    if unit_id in charges and charges[unit_id] <= step.state.round:
        change_game_state(step, charges={unit: due_in for unit, due_in in charges.items() if unit != unit_id})


def change_sanity(step: Step, unit_id: str, by: int) -> None:
    if not by:
        return
    unit = step.unit(unit_id)
    before = status_of(unit).sanity
    sanity = max(0, min(max(before, unit.number("sanity")), before + by, 10_000))
    step.put(unit.with_status(sanity=sanity))
    made = sanity - before
    text = f"{unit.name} {'loses' if by < 0 else 'regains'} {abs(made)} sanity."
    if not made:
        text = f"{unit.name} is already at {'0' if by < 0 else 'full'} sanity."
    step.log(StatChanged(text, f"Sanity now {sanity}", "E10", unit=unit_id, stat="sanity", change=made))
    if before and not sanity:
        step.log(
            Announced(f"{unit.name} has no sanity left: the GM decides what follows.", rule="E10", about=(unit_id,))
        )

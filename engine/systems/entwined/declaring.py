"""Declaring an action: its price, whom it entwines with, and whether it is held (E11-E13, E18, E19, E23)."""

from __future__ import annotations

from ...kernel.plan import Plan, Refusal
from ...kernel.step import Step
from ...model.effects import modified
from ...model.events import Acted
from ...model.state import Encounter
from ...model.units import Unit
from ...words import listed
from . import budget, landing, upkeep
from .state import Declared, Turn, change_game_state, game_state_of, settings_of, sheet_of, turn_of


def _partners(state: Encounter, by: str, wand: bool, turn: Turn) -> list[str]:
    """Return the ids of the units whose held casts this cast would entwine with."""
    game_state = game_state_of(state)
    if not (wand and turn.major and game_state.held) or game_state.broken or by not in state.turns:
        return []
    return [held.by for held in game_state.held if held.may_entwine and held.by != by]


def no_magic(unit: Unit) -> tuple[Refusal, ...]:
    """Return a refusal if the unit has no combat magic. Percentages, as from blindness, never take it all away."""
    if modified(sheet_of(unit).combat_magic, "combat_magic", unit.effects, scaled=False) > 0:
        return ()
    return (Refusal("no-magic", "E23", f"{unit.name} has no combat magic."),)


def priced(state: Encounter, unit: Unit, turn: Turn, wand: bool, why: str) -> Plan:
    """Plan an action's price. `why` is the reason that it is major, apart from entwining, or "" if there is none."""
    partners = _partners(state, unit.id, wand, turn)
    plan = budget.priced(unit, turn, why or ("entwines" if partners else ""))
    if partners:
        names = listed(state.units[partner].name for partner in partners)
        gain = f"counts ×{settings_of(state).entwine_factor}"
        plan = plan.but(rule="E19", warning=f"This entwines with {names}: each cast {gain}, and is a major action.")
    if unbegun := upkeep.unbegun(state, unit, turn):
        plan = plan.but(refusals=unbegun + plan.refusals)
    return plan.refused(no_magic(unit)) if wand else plan


def declare(step: Step, declared: Declared, plan: Plan) -> None:
    state, by, is_cast = step.state, declared.by, declared.is_cast
    turn, game_state = turn_of(state, by), game_state_of(state)
    if declared.may_entwine != (may_entwine := is_cast and turn.major and not turn.acted):
        declared = declared.but(may_entwine=may_entwine)
    for partner in _partners(state, by, is_cast, turn):
        step.put_turn(partner, budget.after_major(turn_of(step.state, partner)))
    major = plan.price == budget.MAJOR
    step.put_turn(by, budget.after_major(turn) if major else budget.after_minor(turn))
    if game_state.held:
        # A second action takes this unit's earlier cast out of any entwinement.
        change_game_state(step, held=tuple(h.but(may_entwine=False) if h.by == by else h for h in game_state.held))
    if game_state.shared and by in state.turns and (major or is_cast):
        change_game_state(step, held=(*game_state_of(step.state).held, declared))
        if not step.narrates:
            return
        aim = f" on {step.unit(declared.target).name}" if declared.target else ""
        text = f"{step.unit(by).name} declares {declared.name}{aim}, for when the shared turn ends."
        step.log(Acted(text, detail=plan.explained, rule="E18", unit=by, target=declared.target))
    else:
        landing.land(step, [declared])

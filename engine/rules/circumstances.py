"""Decides whether circumstances hold, for one unit and one deed (C1)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from ..kernel.cues import Attempt
from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.fields import keyed
from ..model.state import Encounter
from ..model.triggers import Circumstance
from ..model.units import Unit
from .positions import allies_beside, flanks, gap, height_of, is_threatened, sees


def hold(
    state: Encounter, only_if: Sequence[Circumstance], bearer: Unit, attempt: Attempt, source: str, giver: str = ""
) -> bool:
    """Return whether all the circumstances hold. `source` names the bearer's power or effect that lists them."""
    for each in only_if:  # noqa: SIM110 - a generator takes three times as long
        if _is_so(state, each, bearer, attempt, source, giver) == each.negated:
            return False
    return True


def note_use(step: Step, only_if: Sequence[Circumstance], bearer: str, source: str) -> None:
    """Record that something with these circumstances has counted, if it counts once a turn."""
    unit = step.unit(bearer)
    if only_if and source not in unit.recent.once and any(each.fact == "once" for each in only_if):
        step.put(unit.but(recent=unit.recent.but(once=(*unit.recent.once, source))))


def _is_so(state: Encounter, each: Circumstance, bearer: Unit, attempt: Attempt, source: str, giver: str) -> bool:
    """Return whether one fact is so. The facts that every attack of the Fifth edition asks about come first."""
    units, power = state.units, attempt.power
    other = units.get(attempt.other_than(bearer.id))
    unit, opposite = (bearer, other) if each.of == "self" else (other, bearer)
    match each.fact:
        case "unseeing":
            return bool(unit and opposite and not sees(state, unit, opposite))
        case "ranged":
            return bool(power and power.aim != "self" and not game_of(state).powers.is_melee(power))
        case "threatened":
            return bool(unit and is_threatened(state, unit))
    game, name = game_of(state), each.name.casefold()
    actor, target = units.get(attempt.actor), units.get(attempt.target)
    match each.fact:
        case "adjacent":
            return bool(other and gap(state, bearer, other) <= 1)
        case "held":
            holders = [e.giver for e in (unit.acting if unit else ()) if e.hold or e.escape]
            return opposite.id in holders if opposite and opposite is not unit else bool(holders)
        case "has":
            return bool(unit and _has(unit, name))
        case "melee":
            return bool(power and game.powers.is_melee(power))
        case "weapon":
            return bool(power and "attack" in game.powers.bars(power, False))
        case "spell":
            return bool(power and "cast" in game.powers.bars(power, False))
        case "magical":
            return game.powers.is_magical(power, attempt.damage_types)
        case "power":
            return bool(power and name in map(str.casefold, (power.name, *power.tags)))
        case "damage-type":
            # Before any damage is dealt, the types are those that the power would deal.
            written = (vars(part).get("type") for part in (power.all_results if power else ()))
            types = attempt.damage_types or [game.damage.type_of(kind) for kind in written if kind is not None]
            return game.damage.type_of(keyed(name)) in types
        case "critical":
            return attempt.critical
        case "long-range":
            return bool(power and actor and target and power.is_long(gap(state, actor, target)))
        case "advantage":
            return attempt.advantage
        case "disadvantage":
            return attempt.disadvantage
        case "save-against":
            return name in map(str.casefold, attempt.resisted)
        case "may-be":
            return bool(unit and (not unit.sheet.tags or _has(unit, name)))
        case "immune":
            return bool(unit and unit.is_immune_to(name))
        case "at-most":
            measure = unit and (unit.hp if name == "hp" else unit.sheet.measure(name))
            return isinstance(measure, int) and measure <= each.amount
        case "size":
            return bool(unit and unit.size <= each.number)
        case "hurt":
            return bool(unit and unit.hp < unit.full_hp)
        case "bloodied":
            return bool(unit and unit.hp * 2 <= unit.full_hp)
        case "flying":
            return bool(unit and unit.is_flying)
        case "giver":
            return bool(unit and unit.id == giver)
        case "holding":
            besides = (unit for unit in state.units.values() if unit.effects and unit.standing and unit is not other)
            return sum(any(e.hold and e.giver == bearer.id for e in unit.effects) for unit in besides) >= each.count
        case "marked":
            return bool(other and any(e.giver == bearer.id and e.is_called(name) for e in other.effects))
        case "sees-giver":
            # An effect that the GM put on has no giver, and always counts.
            return giver not in state.units or (state.units[giver].standing and sees(state, bearer, state.units[giver]))
        case "far-larger":
            return bool(unit and opposite and unit.size > opposite.size + 1)
        case "ally-beside":
            return bool(actor and target and allies_beside(state, actor, target))
        case "flanking":
            return bool(actor and target and flanks(state, actor, target))
        case "higher":
            return bool(actor and target and height_of(state, actor) > height_of(state, target))
        case "charged":
            return bool(actor and target) and _came_nearer(state, attempt) >= max(1, each.number)
        case "took":
            return game.damage.type_of(keyed(name)) in bearer.recent.took + bearer.recent.took_before
        case "once":
            return source not in bearer.recent.once
        case _:
            assert_never(each.fact)


def _has(unit: Unit, names: str) -> bool:
    """Return whether the unit has a tag or an effect of this name, or of one in a list such as "fiend or undead"."""
    own = map(str.casefold, [*unit.sheet.tags, *[effect.name for effect in unit.acting]])
    return not {names, *names.split(" or ")}.isdisjoint(own)


def _came_nearer(state: Encounter, attempt: Attempt) -> int:
    """Return how many squares nearer to the target the actor's latest move of this turn brought it."""
    actor, target, turn = state.units[attempt.actor], state.units[attempt.target], state.turns.get(attempt.actor)
    if not (turn and turn.came_from):
        return 0
    return gap(state, actor.but(at=turn.came_from), target) - gap(state, actor, target)

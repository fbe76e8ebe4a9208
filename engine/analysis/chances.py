"""The bot's guess at a check or a save that modifiers bear on (C2-C5, R9)."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from .. import dice
from ..kernel.cues import Attempt
from ..kernel.game import game_of
from ..model.powers import Power
from ..model.state import Encounter
from ..model.units import Unit
from ..rules.powers.modifiers import Kind, may_be_modified, modifiers
from ..rules.powers.saves import FAILS, chances
from ..rules.powers.shared import SharedRules

# No check is taken for hopeless, as targets are ranked by their HP over this chance.
_LEAST = 0.02


class Edge(NamedTuple):
    """What modifiers do to a roll, apart from the power's own bonus: the mean that they add, and their edges."""

    by: float = 0
    edges: Container[str] = ()


_NONE = Edge()


def edge_of(state: Encounter, unit: Unit, target: Unit, power: Power) -> Edge:
    """Return the sum of the modifiers that count now for the power's check."""
    rules, attempt = game_of(state).powers, Attempt(unit.id, target.id, power)
    if not may_be_modified(state, attempt) or (power.save and not (target.effects or power.rolls)):
        return _NONE
    kind: Kind = "save" if power.save else "attack" if rules.is_attack(power) else "check"
    if power.save:
        attempt = attempt._replace(resisted=power.effect_names)
    stat = power.against if power.save else rules.skill_of(power)
    counted = [each.modifier for each in modifiers(state, attempt, kind, stat) if each.name]
    if not counted:
        return _NONE
    by = sum([each.by + (dice.parse(each.dice).mean if each.dice else 0) for each in counted])
    return Edge(by, {each.edge for each in counted})


def chance_with(edge: Edge, state: Encounter, unit: Unit, target: Unit, power: Power) -> float:
    """Return roughly the chance that the power's check hits, with these modifiers."""
    by, edges = edge
    chance = game_of(state).tactics.hit_chance(
        state, unit, target, power, round(by if power.save else by + power.bonus)
    )
    if not edges:
        return max(_LEAST, chance)
    # From here on it is the chance of the unit that rolls, which for a save is the target.
    passes = 1 - chance if power.save else chance
    if "fails" in edges:
        passes = 0
    elif ("advantage" in edges) != ("disadvantage" in edges):
        passes = 1 - (1 - passes) ** 2 if "advantage" in edges else passes**2
    return max(_LEAST, 1 - passes if power.save else passes)


def modified_chance(state: Encounter, unit: Unit, target: Unit, power: Power) -> float:
    """Return roughly the chance that the power's check hits, with all the modifiers that count now."""
    return chance_with(edge_of(state, unit, target, power) if power.check else _NONE, state, unit, target, power)


def failure_chance(state: Encounter, unit: Unit, stat: str, difficulty: int) -> float:
    """Return roughly the chance that the unit fails a save."""
    rules = game_of(state).powers
    known = chances(rules.save_test(state, unit, stat, difficulty)) if isinstance(rules, SharedRules) else {}
    return known.get(FAILS, 0.0) if known else 0.5

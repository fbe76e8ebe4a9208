"""Finds the squares of a route at which something may react: an enemy's reach is left, or an area entered (R1, R8)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ...board import Square, distance
from ...kernel.cues import Attempt, Cue
from ...kernel.questions import Question
from ...model.powers import MELEE_REACH, Power
from ...model.state import Encounter, Settings
from ...model.units import Sheet, Unit
from ...records import cached
from ..cueing import listeners
from ..heights import moved_to
from ..positions import gap
from .aims import reach_of_power
from .paying import with_strike
from .triggers import Candidate, candidates, question_for


def leaving_cues(state: Encounter, unit: Unit, start: Square, end: Square, rise: int = 0) -> list[Cue]:
    """Return a cue for each enemy that this step takes the unit further from, and that could reach its start."""
    return _cues(state, unit, start, end, _enemies_near(state, unit, (start,)), rise)


def _cues(state: Encounter, unit: Unit, start: Square, end: Square, enemies: list[Unit], rise: int = 0) -> list[Cue]:
    cues = []
    here, there = moved_to(state, unit, start), moved_to(state, unit, end)
    there = there.but(altitude=there.altitude + rise) if rise else there
    for enemy in enemies:
        if gap(state, enemy, here) < gap(state, enemy, there):
            cues.append(Cue("leaves-reach", enemy.id, Attempt(unit.id, enemy.id)))
            cues[-1].way, cues[-1].rise = (start, end), rise
    return cues


def _enemies_near(state: Encounter, unit: Unit, route: Sequence[Square]) -> list[Unit]:
    """Return the enemies with a trigger for "leaves reach" that may reach the box round a route."""
    xs, ys = zip(*route, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs) + unit.size, max(ys) + unit.size
    near = []
    for enemy in map(state.units.__getitem__, listeners(state, "leaves-reach")):
        if enemy.at and enemy.is_enemy_of(unit) and not enemy.left:
            (x, y), size, reach = enemy.at, enemy.sheet.size, _farthest(state, enemy)
            if left - reach - size < x < right + reach and top - reach - size < y < bottom + reach:
                near.append(enemy)
    return near


def _farthest(state: Encounter, enemy: Unit) -> int:
    """Return a distance beyond which the enemy answers no step."""
    reach = _sheet_reach(enemy.sheet, state.settings)
    for effect in enemy.effects:
        if effect.powers:
            reach = max(reach, _longest_reach(effect.powers))
    return reach


def _reach(power: Power) -> int:
    return MELEE_REACH if power.strikes else reach_of_power(power) or 1


def _longest_reach(powers: Sequence[Power]) -> int:
    answers = [each for each in powers if each.trigger and each.trigger.when == "leaves-reach"]
    return max([MELEE_REACH, *map(_reach, answers)])


@cached
def _sheet_reach(sheet: Sheet, settings: Settings) -> int:
    return _longest_reach((*sheet.repertoire, *settings.actions))


def provoked(state: Encounter, unit: Unit, route: Sequence[Square]) -> list[tuple[int, Question]]:
    """Return the reactions that a route would provoke, each with the index of the square that is left.

    Each enemy appears once, as it has one reaction.
    """
    if state.phase != "fight" or len(route) < 2 or not listeners(state, "leaves-reach"):
        return []
    found: dict[str, tuple[int, Question]] = {}
    enemies = _enemies_near(state, unit, route)
    for index, (start, end) in enumerate(pairwise(route) if enemies else ()):
        close = [each for each in enemies if each.id not in found and _is_close(state, each, unit, start)]
        if not close:
            continue
        here, cues = moved_to(state, unit, start), _cues(state, unit, start, end, close)
        if near := [each for each in candidates(state, cues) if _may_reach(state, each, here)]:
            there = state.with_unit(here)
            for question in filter(None, (question_for(there, each) for each in near)):
                found.setdefault(question.unit, (index, question))
    return list(found.values())


def _may_reach(state: Encounter, candidate: Candidate, mover: Unit) -> bool:
    enemy, power = state.units[candidate.cue.unit], candidate.power
    struck = with_strike(state, enemy, power) if power.strikes else power
    return struck is not None and gap(state, enemy, mover) <= _reach(struck)


def _is_close(state: Encounter, enemy: Unit, mover: Unit, start: Square) -> bool:
    """Return False if this square is plainly beyond the reach of all the enemy's powers. It ignores height."""
    assert enemy.at
    away = distance(enemy.at, start, state.settings.diagonals, enemy.sheet.size, mover.sheet.size)
    return away <= _farthest(state, enemy)

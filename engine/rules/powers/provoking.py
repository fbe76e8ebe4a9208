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
from .triggers import candidates, question_for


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
    threats = _threats(state, unit.id)
    return [enemy for x1, y1, x2, y2, enemy in threats if x1 < right and left < x2 and y1 < bottom and top < y2]


@cached
def _threats(state: Encounter, mover: str) -> list[tuple[int, int, int, int, Unit]]:
    """Return each enemy that has such a trigger, after the box that it may reach. A drag asks at every square."""
    unit, found = state.units[mover], []
    for enemy in map(state.units.__getitem__, listeners(state, "leaves-reach")):
        if enemy.at and enemy.is_enemy_of(unit) and not enemy.left:
            (x, y), size, reach = enemy.at, enemy.sheet.size, _farthest(state, enemy)
            found.append((x - reach, y - reach, x + size + reach, y + size + reach, enemy))
    return found


def _farthest(state: Encounter, enemy: Unit) -> int:
    """Return a distance beyond which the enemy answers no step. It is quick, and may be too high."""
    reach = MELEE_REACH
    for power in _answers(state, enemy):
        reach = reach if power.strikes else max(reach, _reach(power))
    return reach


def _exact_reach(state: Encounter, enemy: Unit) -> int:
    """Return the distance at which the enemy can answer a step, or -1 if it cannot."""
    able = [each for each in _answers(state, enemy) if enemy.hp or each.while_fallen]
    filled = [with_strike(state, enemy, each) if each.strikes else each for each in able]
    return max([_reach(each) for each in filled if each], default=-1)


def _reach(power: Power) -> int:
    return MELEE_REACH if power.strikes else reach_of_power(power) or 1


def _answers(state: Encounter, unit: Unit) -> list[Power]:
    """Return the unit's powers that have a trigger for "leaves reach"."""
    found = _sheet_answers(unit.sheet, state.settings)
    for effect in unit.effects:
        if effect.powers:
            found = found + _for_leaving(effect.powers)
    return found


@cached
def _sheet_answers(sheet: Sheet, settings: Settings) -> list[Power]:
    return _for_leaving((*sheet.repertoire, *settings.actions))


def _for_leaving(powers: Sequence[Power]) -> list[Power]:
    return [each for each in powers if each.trigger and each.trigger.when == "leaves-reach"]


def provoked(state: Encounter, unit: Unit, route: Sequence[Square]) -> list[tuple[int, Question]]:
    """Return the reactions that a route would provoke, each with the index of the square that is left.

    Each enemy appears once, as it has one reaction.
    """
    if state.phase != "fight" or len(route) < 2 or not listeners(state, "leaves-reach"):
        return []
    found: dict[str, tuple[int, Question]] = {}
    reaches = [(enemy, _exact_reach(state, enemy)) for enemy in _enemies_near(state, unit, route)]
    diagonals, size = state.settings.diagonals, unit.sheet.size
    for index, (start, end) in enumerate(pairwise(route) if reaches else ()):
        # Height can only add to this distance.
        close = [
            enemy
            for enemy, reach in reaches
            if enemy.at and enemy.id not in found and distance(enemy.at, start, diagonals, enemy.size, size) <= reach
        ]
        if close and (near := candidates(state, _cues(state, unit, start, end, close))):
            there = state.with_unit(moved_to(state, unit, start))
            for question in filter(None, (question_for(there, each) for each in near)):
                found.setdefault(question.unit, (index, question))
    return list(found.values())

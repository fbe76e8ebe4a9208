"""Where a bot stands: out of needless opportunity attacks, and with cover, height or a flank where they count."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf

from ..board import Square, distance
from ..board.board import squares_apart
from ..commands.flying import Fly
from ..commands.moving import Move
from ..commands.powers import Use
from ..kernel.command import Command
from ..kernel.cues import Attempt
from ..model.powers import MELEE_REACH, Power
from ..model.state import Encounter
from ..model.units import Unit
from ..rules.cueing import listeners
from ..rules.heights import height_of, higher_squares, moved_to
from ..rules.movement import squares_left
from ..rules.positions import cover_of, gap
from ..rules.powers.modifiers import facts_asked
from ..rules.powers.provoking import provoked
from ..rules.powers.results import Lift, Pace
from ..rules.turns import plan_of
from .chances import modified_chance
from .situation import Situation

# How many squares are tried, nearest first: with a reason to look, and without. Then how many foes are thought of.
_SQUARES, _FEW_SQUARES, _FOES = 24, 8, 2
# A move for position must add this much to the chance to hit, less the chance to be hit.
_LEAST_GAIN = 0.04


def provokes(state: Encounter, command: Command) -> bool:
    """Return whether the command is a move that an enemy could answer as it leaves its reach (R8)."""
    if not (isinstance(command, Move) and listeners(state, "leaves-reach")):
        return False
    route = plan_of(command, state).route
    return bool(route and provoked(state, state.units[command.by], route.squares))


def _safe_move(situation: Situation, to: Square) -> Move | None:
    move = Move(situation.unit.id, to)
    return move if situation.allows(move) and not provokes(situation.state, move) else None


def safer(situation: Situation, reach: int) -> Move | None:
    """Return a move that brings a foe within reach and provokes nobody, if there is one."""
    return next(filter(None, (_safe_move(situation, at) for at in situation.posts(reach, 2 * _FEW_SQUARES))), None)


def better_post(situation: Situation, attack: Power, reach: int) -> Move | None:
    """Return a move to a square from which the attack is likelier to hit, or where the unit is harder to hit."""
    state, unit = situation.state, situation.unit
    least = None
    for at in _promising(situation, attack, reach):
        least = _edge(state, unit, attack, reach) + _LEAST_GAIN if least is None else least
        moved = moved_to(state, unit, at)
        if _edge(state.with_unit(moved), moved, attack, reach) > least and (move := _safe_move(situation, at)):
            return move
    return None


def _promising(situation: Situation, attack: Power, reach: int) -> Iterator[Square]:
    """Yield the squares worth judging, which is slow. Each offers height, a flank, a clearer shot or some shelter."""
    state, unit = situation.state, situation.unit
    foes = [foe for _, foe in situation.nearest_foes(_FOES)]
    targets = [foe for foe in foes if gap(state, unit, foe) <= reach]
    if not targets:
        return
    asked = facts_asked(state, Attempt(unit.id, "", attack))
    if "higher" in asked and (higher := higher_squares(state, unit, targets[0])):
        yield from situation.posts(reach, _FEW_SQUARES, higher)
    if "flanking" in asked:
        yield from situation.posts(reach, _FEW_SQUARES)
    if attack.range and all(attack.is_long(gap(state, unit, foe)) for foe in targets):
        yield from situation.posts(attack.range, _FEW_SQUARES)
    if state.settings.cover:
        yield from _for_cover(situation, foes, [] if attack.save or attack.ignores_cover else targets, reach)


def _for_cover(situation: Situation, foes: Sequence[Unit], targets: Sequence[Unit], reach: int) -> Iterator[Square]:
    """Yield the squares from which a target has less cover, and then those with more cover from a foe that shoots."""
    state, unit = situation.state, situation.unit
    if least := min([cover_of(state, unit, foe) for foe in targets], default=0):
        for at in situation.posts(reach, _SQUARES):
            there = unit.but(at=at)
            if any(cover_of(state, there, foe) < least for foe in targets):
                yield at
    shooters = [foe for foe in foes if 1 < gap(state, foe, unit) <= _shot_range(situation, foe)]
    if shooters and reach > MELEE_REACH:
        now = sum([cover_of(state, foe, unit) for foe in shooters])
        for at in situation.posts(reach, _FEW_SQUARES):
            there = unit.but(at=at)
            if sum([cover_of(state, foe, there) for foe in shooters]) > now:
                yield at


def _shot_range(situation: Situation, foe: Unit) -> float:
    """Return the range of the foe's first plain attack, or 0 if that is no shot."""
    rules = situation.game.powers
    for blow in rules.plain_attacks(foe)[:1]:
        return 0 if rules.is_melee(blow) else blow.farthest or inf
    return 0


def match_height(situation: Situation, reach: int) -> Fly | None:
    """Return a flier's rise or dive towards the nearest foe, if the height between them is more than its reach."""
    state, unit = situation.state, situation.unit
    for _, foe in situation.nearest_foes(1):
        above = height_of(state, foe) - height_of(state, unit)
        needed = squares_apart(above, unit.size, foe.size) - reach
        if above and needed < 1 and foe.at and unit.at and gap(state, unit, foe) > reach:
            # Where a diagonal costs more than 1, even a little height puts a foe that is near enough out of reach.
            needed = int(distance(unit.at, foe.at, state.settings.diagonals, unit.size, foe.size) <= reach)
        flights = (Fly(unit.id, squares if above > 0 else -squares) for squares in range(needed, 0, -1))
        return next(filter(situation.allows, flights), None)
    return None


def _edge(state: Encounter, unit: Unit, attack: Power, reach: int) -> float:
    """Return the unit's best chance to hit a near foe, less half of what its position adds to their chance."""
    there = Situation(state, unit)
    foes = there.nearest_foes(_FOES)
    hits = [
        there.hit_chance(foe, attack) for _, foe in foes if gap(state, unit, foe) <= reach and there.can_aim_at(foe)
    ]
    exposure = 0.0
    for _, foe in foes:
        for blow in there.game.powers.plain_attacks(foe)[:1]:
            if blow.farthest is None or gap(state, foe, unit) <= blow.farthest:
                exposure += modified_chance(state, foe, unit, blow) - there.game.tactics.hit_chance(
                    state, foe, unit, blow
                )
    # One who fights at range should not walk up to a foe for a clearer shot.
    is_engaged = reach > 3 and bool(foes) and foes[0][0] <= 1
    return max(hits, default=0) - exposure / (2 * len(foes) or 1) - 0.3 * is_engaged


def get_up(situation: Situation, powers: Sequence[tuple[Power, float]]) -> Command | None:
    """Return the use of a free power that ends the unit's crawling, if it crawls and may use one."""
    crawling = situation.unit.in_state("crawling")
    for power, price in powers if crawling else ():
        lifts = crawling and any(isinstance(each, Lift) and crawling.is_called(each.effect) for each in power.results)
        if lifts and not price and power.aim == "self" and situation.allows(use := Use(situation.unit.id, power.name)):
            return use
    return None


def dashes(situation: Situation, powers: Sequence[tuple[Power, float]]) -> Iterator[Command]:
    """Yield the uses of powers that give more movement, if the unit has walked all it could and reached no foe."""
    state, unit = situation.state, situation.unit
    turn = state.turns[unit.id]
    if turn.moved and not squares_left(state, turn) and situation.nearest_foe_away() > 1:
        for power, _ in powers:
            is_a_dash = any(isinstance(each, Pace) and each.percent > 0 for each in power.results)
            if is_a_dash and power.aim == "self" and not power.is_limited and power.name not in turn.powers:
                yield Use(unit.id, power.name)

"""What a player may be told of what a command waits for: a question about a reaction, or a roll (R8, X4)."""

from __future__ import annotations

import re

from ..history.fight import Fight
from ..history.moments import Moment
from ..kernel.questions import Question
from ..model.state import Encounter
from ..model.throws import Contest, Throw
from ..model.units import Unit
from ..visibility.fog import is_shown
from ..visibility.players import has_public_numbers
from .known import KnownEncounter, known_encounter
from .snapshot import snapshot_of

# At these moments nothing happens to the unit itself, so the question alone would give the other unit away.
_WATCHING = ("after-turn", "leaves-reach", "enters", "sees-cast")
# The rules word a roll's purpose as "Dex save against Hex" or "damage of Pit". A name begins with a capital.
_WITH_CAUSE = re.compile(r"(?s)([a-z]+(?= of | from )|HP overcome|.*?(?= against )) .*?(, with (?:dis)?advantage)?")


def is_seen(before: Encounter, so_far: Encounter, unit: str) -> bool:
    """Return whether players see a unit both before a command and now. The command may yet be taken back."""
    return all(unit in state.units and is_shown(state, state.units[unit]) for state in (before, so_far))


def for_players(before: Encounter, so_far: Encounter, question: Question) -> Question | None:
    """Return the question without any unit that players do not see, or None if it is for the GM alone."""
    using, other = question.using, question.other
    aims = question.targets or using.targets[:1] or using.caught[:1]
    seen = tuple([key for key in aims if is_seen(before, so_far, key)])
    if not is_seen(before, so_far, question.unit) or (aims and not seen):
        return None
    if other and not is_seen(before, so_far, other):
        if question.when in _WATCHING:
            return None
        other = ""
    contest = _known_roll(so_far, question.contest) if other and question.contest else None
    return question.but(other=other, targets=seen if question.targets else (), contest=contest)


def _known_roll(state: Encounter, contest: Contest) -> Contest:
    """Return an attack's roll as the player screen has it: of a foe only the dice, or a pool's successes."""

    def is_open(key: str) -> bool:
        return key in state.units and has_public_numbers(state, state.units[key])

    def bare(throw: Throw) -> Throw:
        kept = [number for _, number, mark in throw.faces if mark != "out"]
        return Throw(throw.unit, "", sum(kept) if kept and not throw.pool else throw.total, pool=throw.pool)

    own, against = contest.own, contest.against
    if is_open(own.unit) and is_open(against.unit if against else contest.needs_of):
        return contest
    return Contest(contest.what, contest.verdict, bare(own), bare(against) if against and own.pool else None)


def without_cause(unit: Unit, purpose: str) -> str:
    """Return the purpose of a unit's roll without what causes it, which may be a trap, a zone or an unseen unit."""
    found = None if unit.sheet.power_named(purpose) else _WITH_CAUSE.fullmatch(purpose)
    return found[1] + (found[2] or "") if found else purpose


def known_so_far(so_far: Encounter, unit: str) -> KnownEncounter:
    """Return an unfinished command's state as this unit's player would know it."""
    return known_encounter(snapshot_of(Fight((Moment(so_far),))), (unit,))

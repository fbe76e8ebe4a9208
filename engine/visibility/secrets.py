"""The encounter as the players know it. What is planned on that cannot depend on a secret (X4)."""

from __future__ import annotations

from ..board import Board, Portal
from ..model.powers import Power
from ..model.state import Encounter
from ..model.units import PARTY, Unit
from ..records import cached
from ..records.record import Audience
from ..records.secrecy import redacted
from .fog import is_shown

# The cached helpers give None for "unchanged", so that no record's cache refers to the record itself.


def without_unseen(state: Encounter) -> Encounter:
    """Return the state with the unseen units off the mat, so that no route goes round them or stops at them."""
    return _without_unseen(state) or state


@cached
def _without_unseen(state: Encounter) -> Encounter | None:
    unseen = {
        key: unit.but(at=None, shown_off_mat=False)
        for key, unit in state.units.items()
        if unit.at and not is_shown(state, unit)
    }
    return state.but(units={**state.units, **unseen}) if unseen else None


def as_known(state: Encounter) -> Encounter:
    """Return the state without unseen units and their auras, foes' triggers, or any secret of the map."""
    return _as_known(state) or state


@cached
def _as_known(state: Encounter) -> Encounter | None:
    seen = without_unseen(state)
    known = seen.but(
        board=known_board(state.board),
        zones=tuple([zone for zone in state.zones if not zone.secret]),
        traps=tuple([trap for trap in state.traps if not trap.secret]),
        units={key: _without_triggers(as_seen(state, unit)) for key, unit in seen.units.items()},
    )
    return None if known.board is state.board and known == state else known


def is_open_book(unit: Unit) -> bool:
    """Return whether players know all of a unit's sheet: it is the party's, or its mind has been read."""
    return PARTY in (unit.side, unit.home_side) or bool(unit.effects and unit.in_state("read"))


def _without_triggers(unit: Unit) -> Unit:
    """Return a foe without its triggers, its habits and its traits' modifiers, which would show in odds and marks."""
    if is_open_book(unit) or not (unit.sheet.moments or unit.habits or any(e.trait or e.powers for e in unit.effects)):
        return unit
    effects = (e.but(powers=_deeds(e.powers), rolls=() if e.trait else e.rolls) for e in unit.effects)
    return unit.but(sheet=unit.sheet.but(repertoire=_deeds(unit.sheet.repertoire)), effects=tuple(effects), habits={})


def _deeds(powers: tuple[Power, ...]) -> tuple[Power, ...]:
    return tuple([power for power in powers if not power.trigger])


def as_seen(state: Encounter, unit: Unit) -> Unit:
    """Return the unit without the effects that the auras of unseen units lend it."""
    if not any(effect.lent_by for effect in unit.effects):
        return unit
    units = state.units
    known = (e for e in unit.effects if not e.lent_by or (e.lent_by in units and is_shown(state, units[e.lent_by])))
    return unit.but(effects=tuple(known))


def known_board(board: Board) -> Board:
    """Return the board with its secret doors disguised, and without its secret marks and decals."""
    return redacted(_without_secrets(board) or board, Audience.EVERYONE)


@cached
def _without_secrets(board: Board) -> Board | None:
    marks = tuple([mark for mark in board.marks if not mark.secret])
    portals = tuple([_known_door(portal) for portal in board.portals if not portal.secret])
    decals = tuple([decal for decal in board.decals if (decal.image or decal.scenery) and not decal.secret])
    if (len(marks), len(decals)) == (len(board.marks), len(board.decals)) and portals == board.portals:
        return None
    from ..board.secret_doors import disguised

    return disguised(board).but(marks=marks, portals=portals, decals=decals)


def _known_door(portal: Portal) -> Portal:
    """Return the door as players know it: locked only from when they try it until it next opens."""
    return portal if portal.locked == portal.tried else portal.but(locked=portal.tried)

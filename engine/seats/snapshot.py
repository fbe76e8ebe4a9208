"""All that a player's device is sent: the players' view, and the party's own record, on which it plans."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Literal

from ..history.fight import Fight
from ..kernel.game import game_of
from ..model.state import Encounter, GameState, Settings, Slot, Turn
from ..model.units import PARTY, Unit
from ..records import Record, cached
from ..records.record import Audience
from ..records.secrecy import redacted
from ..visibility.fog import in_sight
from ..visibility.players import PlayersView, has_public_numbers, is_open_book, players_view, shown_units
from ..visibility.secrets import as_seen
from .log import Line, latest_lines

LOG_LINES = 60


class SeatSnapshot(Record):
    """The encounter as players know it. `units` holds the party, and others if the GM shows their numbers."""

    view: PlayersView
    game: str
    settings: Settings
    play: GameState
    phase: Literal["setup", "exploring", "fight", "ended"]
    outcome: str
    units: Mapping[str, Unit]
    order: tuple[Slot, ...]
    slot: int
    due: tuple[str, ...]
    turns: Mapping[str, Turn]
    real_dice: bool
    log: tuple[Line, ...]


def snapshot_of(fight: Fight) -> SeatSnapshot:
    """Return what every seat is sent. Records in it hold only the fields that are marked `Public` or `Own`."""
    state = fight.state
    shown, party, units = _known_units(state.layout)
    order, slot = _order(state, shown)
    return SeatSnapshot(
        view=players_view(fight),
        game=state.game,
        settings=redacted(state.settings, Audience.OWN_SIDE),
        play=redacted(game_of(state).known_play(state, shown, party), Audience.OWN_SIDE, shown),
        phase=state.phase,
        outcome=state.outcome,
        units=units,
        order=order,
        slot=slot,
        due=tuple([key for key in state.due if key in shown]),
        turns={key: _known_turn(state, key, shown) for key in state.turns if key in shown},
        real_dice=state.real_dice,
        log=tuple(islice(latest_lines(state, fight.moments[: fight.cursor + 1]), LOG_LINES))[::-1],
    )


@cached
def _known_units(layout: Encounter) -> tuple[set[str], set[str], dict[str, Unit]]:
    """Return the ids of all units that are shown, those of the party, and the units whose numbers are public."""
    shown = shown_units(layout)
    units = {
        key: redacted(_without_traits(as_seen(layout, unit)), _audience(unit), shown)
        for key, unit in shown.items()
        if has_public_numbers(layout, unit)
    }
    return set(shown), {key for key, unit in units.items() if unit.side == PARTY}, units


def _without_traits(unit: Unit) -> Unit:
    """Return a foe without the traits that it bears. Like its powers, they are the GM's to know."""
    if not unit.sheet.traits or is_open_book(unit):
        return unit
    return unit.but(effects=tuple([effect for effect in unit.effects if not effect.trait]))


def _audience(unit: Unit) -> Audience:
    return Audience.OWN_SIDE if is_open_book(unit) else Audience.EVERYONE


def _known_turn(state: Encounter, key: str, shown: set[str]) -> Turn:
    unit = state.units[key]
    turn = redacted(state.turns[key], _audience(unit), shown)
    if unit.side == PARTY:
        return turn
    return turn.but(passed=tuple([at for at in turn.passed if state.board.grid.has(in_sight(state), at)]))


def _order(state: Encounter, shown: set[str]) -> tuple[tuple[Slot, ...], int]:
    """Return the order and the slot in play. Slots are renumbered, as a gap would tell of an unseen unit."""
    order, numbers = _seen_order(state.order, *sorted(state.units.keys() - shown))
    return order, numbers.get(state.slot, 0)


@cached(keep=2)
def _seen_order(slots: tuple[Slot, ...], *unseen: str) -> tuple[tuple[Slot, ...], dict[int, int]]:
    order: list[Slot] = []
    numbers, left_out = {}, set(unseen)
    for slot in slots:
        units, waiters = (tuple([key for key in keys if key not in left_out]) for keys in (slot.units, slot.waiters))
        if units or (waiters and not order):
            order.append(Slot(len(order) + 1, units, waiters=waiters))
        elif waiters:
            order[-1] = order[-1].but(waiters=order[-1].waiters + waiters)
        numbers[slot.id] = len(order)
    return tuple(order), numbers

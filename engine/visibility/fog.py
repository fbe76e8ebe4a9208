"""What the party can see, and what it remembers (T20)."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from ..board import Board, Square
from ..board.footing import Footing
from ..model.events import Event, Moved
from ..model.state import Encounter
from ..model.units import PARTY, Unit


def in_sight(state: Encounter) -> int:
    """The squares on which the players can see units now."""
    board = state.board
    if state.fog.mode != "sight":
        return board.grid.all if state.fog.mode == "off" else state.fog.revealed
    return state.recall(in_sight, lambda: _seen_by_party(state))


def _seen_by_party(state: Encounter) -> int:
    party = [unit for unit in state.units.values() if unit.side == PARTY]
    seeing = [unit for unit in party if unit.standing] or party
    return _seen(state.board, ((unit.at, unit.size) for unit in seeing if unit.at))


def _seen(board: Board, footprints: Iterable[tuple[Square, int]]) -> int:
    from ..board.sight import seen_from

    seen = 0
    for (x, y), size in footprints:
        # Corners, mid-sides and middle: every square up to 3×3, and enough beyond.
        eyes = {0, size // 2, size - 1}
        for dx, dy in product(eyes, eyes):
            seen |= seen_from(board, x + dx, y + dy)
        if seen == board.grid.all:
            break
    return seen | board.grid.grown(seen) & board.solid


def explored(state: Encounter) -> Encounter:
    """The state, with what is in sight added to what has been revealed."""
    return _revealed(state, in_sight(state)) if state.fog.mode == "sight" else state


def explored_along(state: Encounter, unit: Unit, route: Iterable[Square]) -> Encounter:
    """One of the party sees from every square that it walks through."""
    if state.fog.mode != "sight" or unit.side != PARTY or state.fog.revealed == state.board.grid.all:
        return state
    return _revealed(state, _seen(state.board, ((at, unit.size) for at in route)))


def _revealed(state: Encounter, seen: int) -> Encounter:
    fog, board = state.fog, state.board
    if not seen & ~fog.revealed:
        return state
    grid, revealed = board.grid, fog.revealed | seen
    # A thin shadow leaves no black hole in a lit room, but a sealed cell keeps its secret.
    ringed = grid.all & ~revealed
    for way in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        ringed &= grid.moved(revealed, *way)
    if ringed:
        ringed &= ~Footing.of(board, 1).sealed
    return state.but(fog=fog.but(revealed=revealed | ringed))


def is_shown(state: Encounter, unit: Unit) -> bool:
    if unit.hidden:
        return False
    if state.fog.mode == "off" or unit.at is None or unit.side == PARTY:
        return True
    return bool(in_sight(state) & state.board.grid.box(*unit.at, unit.size, unit.size))


def name_for_gm(state: Encounter, unit: Unit) -> str:
    """For a list that the GM might read out."""
    return unit.name if is_shown(state, unit) else f"{unit.name} (hidden)"


def is_secret(event: Event, before: Encounter, after: Encounter) -> bool:
    """Whether it would give away a unit that the players do not see."""
    walked = isinstance(event, Moved) and bool(event.route)
    for key in event.units:
        was, unit = before.units.get(key), after.units.get(key)
        if (was and was.hidden) or (unit and not is_shown(after, unit)):
            return True
        # One that walks into sight is seen to act, but not where it came from.
        if was and (walked or unit is None) and not is_shown(before, was):
            return True
    return False

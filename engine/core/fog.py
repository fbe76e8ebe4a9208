"""What the party can see, and what it remembers (T20)."""

from __future__ import annotations

from itertools import product

from .state import Encounter
from .units import PARTY, Unit


def in_sight(state: Encounter) -> int:
    """The squares on which the players can see units now."""
    board = state.board
    if state.fog.mode != "sight":
        return board.grid.all if state.fog.mode == "off" else state.fog.revealed
    return state.recall(in_sight, lambda: _seen_by_party(state))


def _seen_by_party(state: Encounter) -> int:
    from ..board.sight import seen_from

    board, seen = state.board, 0
    party = [unit for unit in state.units.values() if unit.side == PARTY]
    for unit in [unit for unit in party if unit.standing] or party:
        if unit.at:
            # Corners, mid-sides and middle: every square up to 3×3, and enough beyond.
            eyes = {0, unit.size // 2, unit.size - 1}
            for dx, dy in product(eyes, eyes):
                seen |= seen_from(board, unit.at[0] + dx, unit.at[1] + dy)
    return seen | board.grid.grown(seen) & board.solid


def explored(state: Encounter) -> Encounter:
    """The state, with what is in sight added to what has been revealed."""
    fog = state.fog
    if fog.mode != "sight" or not in_sight(state) & ~fog.revealed:
        return state
    grid, revealed = state.board.grid, fog.revealed | in_sight(state)
    # Or a pillar, which no line enters, would stay a black hole in a lit room.
    ringed = (
        grid.moved(revealed, 1, 0)
        & grid.moved(revealed, -1, 0)
        & grid.moved(revealed, 0, 1)
        & grid.moved(revealed, 0, -1)
    )
    return state.but(fog=fog.but(revealed=revealed | ringed))


def is_shown(state: Encounter, unit: Unit) -> bool:
    if unit.hidden:
        return False
    if state.fog.mode == "off" or unit.at is None or unit.side == PARTY:
        return True
    return bool(in_sight(state) & state.board.grid.box(*unit.at, unit.size, unit.size))

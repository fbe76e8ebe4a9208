"""From one encounter to the next."""

from __future__ import annotations

from ..board import Board
from ..records.codec import checked
from .fight import Fight
from .order import Finish
from .placing import Room, camp
from .state import Encounter
from .units import PARTY


def next_encounter(fight: Fight, name: str, seed: int) -> Fight:
    """A bare mat with the party on it: its wounds, and the effects that last until removed (T15)."""
    state = (fight.do(Finish()) if fight.state.phase == "fight" else fight).state
    party = [unit for unit in state.units.values() if unit.side == PARTY]
    side = min(500, int(sum(unit.size**2 for unit in party) ** 0.5) * 2)
    board = Board(max(24, side), max(16, side))
    room, near = Room(board, ()), camp(board, (), PARTY)
    units = {unit.id: unit.but(left=False, at=room.take(near, unit.size) if state.mat else None) for unit in party}
    kept = {field: getattr(state, field) for field in ("mat", "real_dice", "foe_numbers", "serial")}
    return Fight.of(
        checked(Encounter(state.game, name, state.settings, state.play, board, units=units, seed=seed, **kept))
    )

"""From one encounter to the next."""

from __future__ import annotations

from .. import limits
from ..board import Board
from ..history.fight import Fight
from ..kernel.game import game_of
from ..model.state import Encounter
from ..model.units import PARTY, Unit
from ..rules.placing import FreeSquares, gathering_square
from ..rules.powers.counts import after_a_fight, without_raised
from .order import Finish


def next_encounter(fight: Fight, name: str, seed: int, same_map: bool = False, rested: bool = False) -> Fight:
    """The party goes on, with its wounds unless it has rested, and the effects that last until removed (T15).

    A rest also begins a new day (P4).
    """
    state = without_raised((fight.do(Finish()) if fight.state.phase == "fight" else fight).state)
    game = game_of(state)
    party = [unit for unit in state.units.values() if unit.side == PARTY and not unit.summoned]
    side = min(limits.MAT, int(sum(unit.size**2 for unit in party) ** 0.5) * 2)
    board = state.board if same_map else Board(max(24, side), max(16, side))
    staying = party if same_map else []
    free, near = FreeSquares(board, staying), gathering_square(board, staying, PARTY)

    def carried(unit: Unit) -> Unit:
        at = (same_map and unit.at) or (free.take(near, unit.size) if state.mat else None)
        unit = after_a_fight(unit.but(left=False, at=at, used={} if rested else unit.used))
        healed = rested and (unit.hp or game.rest_wakes_the_fallen)
        return unit.but(hp=unit.sheet.hp, status=game.fresh_status(unit.sheet)) if healed else unit

    kept = {field: getattr(state, field) for field in ("mat", "real_dice", "foe_numbers", "serial")}
    kept |= {"fog": state.fog, "zones": state.zones, "origin": state.origin} if same_map else {}
    units = {unit.id: carried(unit) for unit in party}
    kept["parked"] = {key: at for key, at in state.parked.items() if at and same_map and key in units}
    return Fight.of(Encounter(state.game, name, state.settings, state.play, board, units=units, seed=seed, **kept))

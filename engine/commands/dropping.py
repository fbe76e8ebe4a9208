"""Chooses the command for dropping a miniature on a square."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..board import Square
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.offers import Offer
from ..kernel.step import QuietStep
from ..model.state import Encounter
from ..model.units import PARTY
from ..visibility.fog import is_shown
from .engaging import Engage, engagement, foe_under
from .flying import Fly, Hoist
from .moving import Move


def is_placed_freely(state: Encounter, unit: str) -> bool:
    """Return whether the GM may put this unit anywhere, as it is neither in a fight's order nor exploring."""
    if state.phase == "exploring":
        return unit not in state.in_play
    return state.phase != "fight" or bool(state.outcome) or not state.slot_of(unit) or not state.units[unit].standing


def height_change(state: Encounter, unit: str, rise: int) -> Fly | Hoist:
    """Return the command that raises or lowers a flier: part of its move if it is in play, and otherwise free."""
    return Fly(unit, rise) if unit in state.in_play else Hoist(unit, rise)


def move_of(
    state: Encounter,
    by: str,
    at: Square,
    via: tuple[Square, ...] = (),
    trail: Sequence[Square] = (),
    together: bool = False,
) -> Move | Engage:
    """Return the command for putting a unit down on a square, by way of these waypoints.

    Put down on a foe, it walks up and attacks, from a square of its `trail` if it can. A party that explores
    `together` follows it.
    """
    unit = state.units[by]
    # The players choose the party's way, and do not know what the GM does (X4).
    unaware = unit.side == PARTY
    if together and state.phase == "exploring":
        from .exploring import March, followers_of

        return March(by, at, via, None, unaware, followers_of(state, by))
    foe = foe_under(state, unit, at) if by in state.turns else None
    engage = foe and engagement(state, unit, foe, via, trail)
    if engage and engage.offer(state):
        return engage.but(unaware=unaware and is_shown(state, state.units[engage.target]))
    return Move(by, at, via, None, unaware)


def dashes_for(state: Encounter, move: Command) -> Iterator[tuple[Offer, str]]:
    """Yield each of the mover's dashes, with its price, after which a move that is too long would be accepted."""
    if not isinstance(move, (Move, Engage)) or [each.code for each in move.plan(state).refusals] != ["too-far"]:
        return
    for offer in game_of(state).forms.offers(state, state.units[move.by]):
        if offer.role == "dash" and not offer.asks and not (plan := offer.command.plan(state)).refusals:
            step = QuietStep(state)
            offer.command.resolve(step, plan)
            if not move.plan(step.state).refusals:
                yield offer, plan.price

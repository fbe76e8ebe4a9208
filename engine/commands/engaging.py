"""Walking up to a foe and attacking it, as one command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import Annotated

from .. import limits
from ..board import Square
from ..board.lines import in_line
from ..board.reach import Reach
from ..kernel.command import Command
from ..kernel.game import current_turn, game_of
from ..kernel.offers import Offer
from ..kernel.plan import Plan, impossible, missing
from ..kernel.step import QuietStep, Step
from ..model.fields import Name
from ..model.powers import Routine
from ..model.state import Encounter, Turn
from ..model.units import Unit
from ..records import Field
from ..rules.auras import spread_auras
from ..rules.heights import moved_to
from ..rules.movement import occupied, reach_of
from ..rules.positions import gap
from .deeds import Deed
from .moving import Move, pay_for_move, reachable
from .powers import PowerDeed

# The search for a square to attack from gives up beyond a walk of this cost.
_FARTHEST = 40


def attacks_of(state: Encounter, unit: Unit) -> list[Offer]:
    """Return the unit's attacks that need only a target.

    The first goes on with its routine or begins one (R12), or else is with its usual weapon.
    """
    offers = game_of(state).forms.offers(state, unit)
    attacks = [
        offer for offer in offers if offer.usual and offer.role == "attack" and offer.aim == "foe" and not offer.area
    ]
    if not unit.sheet.routines:
        return attacks
    turn = state.turns.get(unit.id)
    routines = (turn.routine,) if turn and turn.routine else unit.sheet.routines
    return sorted(attacks, key=lambda offer: -_routine_size(state, offer, routines))


def next_blow(state: Encounter, unit: Unit) -> Offer | None:
    """Return an attack that the unit's routine has yet to give, if it has begun one."""
    turn = state.turns.get(unit.id)
    if not (turn and turn.routine):
        return None
    paid = (offer for offer in attacks_of(state, unit) if _routine_size(state, offer, (turn.routine,)))
    return next((offer for offer in paid if not offer.command.plan(state).obstacle), None)


def _routine_size(state: Encounter, offer: Offer, routines: Sequence[Routine]) -> int:
    """Return the size of the largest of these routines that gives the offer's power, or 0."""
    using = offer.command.shaped(state) if isinstance(offer.command, PowerDeed) else None
    return max((each.size for each in routines if using and each.gives(using.power.name)), default=0)


class _UnhinderedMove(Move):
    """A move for planning only: no trap, unseen unit or dormant group stops it."""

    def perform(self, step: Step, plan: Plan) -> None:
        assert plan.route
        pay_for_move(step, self.by, plan)
        turn = current_turn(step.state, self.by)
        step.put_turn(self.by, turn.but(moved=turn.moved + plan.route.cost, came_from=step.unit(self.by).at, risen=0))
        step.put(moved_to(step.state, step.unit(self.by), plan.route.squares[-1]))
        spread_auras(step)


class Engage(Deed[Turn], tag="table/engage"):
    """A move `to` a square, if one is given, and then an attack: the offer of that `key`, or the usual weapon."""

    BY_PLAYERS = "always"

    target: str
    to: Square | None = None
    via: Annotated[tuple[Square, ...], Field(high=100)] = ()
    key: str = ""
    unaware: bool = False
    # As in `PowerDeed`.
    without: Annotated[tuple[Name, ...], Field(high=40)] = ()

    def offer(self, state: Encounter) -> Offer | None:
        attacks = attacks_of(state, state.units[self.by]) if self.by in state.units else ()
        return next((offer for offer in attacks if self.key in ("", offer.key)), None)

    def _aimed(self, offer: Offer) -> Command:
        attack = offer.aimed(self.target)
        return attack.but(without=self.without) if self.without and isinstance(attack, PowerDeed) else attack

    def on_arrival(self, state: Encounter) -> tuple[Encounter, Command]:
        """Return the state after a walk that nothing stops, and the attack. Its odds are counted from there."""
        offer = self.offer(state)
        assert offer
        return self._walked(state)[1] if self.to else state, self._aimed(offer)

    def _walked(self, state: Encounter) -> tuple[Plan, Encounter]:
        move = _UnhinderedMove(self.by, self.to, self.via, unaware=self.unaware)
        walk, step = move.plan(state), QuietStep(state)
        if not walk.refusals:
            move.resolve(step, walk)
        elif not walk.final:
            step.put(step.unit(self.by).but(at=self.to))
        return walk, step.state

    def plan(self, state: Encounter) -> Plan:
        offer = self.offer(state)
        if offer is None:
            return missing(state, self.by) or impossible("no-weapon", "T12", "That creature has no such attack.")
        attack = self._aimed(offer)
        if self.to is None:
            return attack.plan(state)
        walk, there = self._walked(state)
        if walk.final:
            return walk
        blow = attack.plan(there)
        refusals = {refusal.code: refusal for refusal in (*walk.refusals, *blow.refusals)}
        price = f"{walk.price} to move, {blow.price} to attack" if walk.cost else blow.price
        both = walk.but(refusals=tuple(refusals.values()), cost=walk.cost + blow.cost, price=price, rule=blow.rule)
        return both.warned("" if blow.warning == walk.warning else blow.warning)

    def resolve(self, step: Step, plan: Plan) -> None:
        offer = self.offer(step.state)
        assert offer
        attack = self._aimed(offer)
        if self.to:
            move = Move(self.by, self.to, self.via, unaware=self.unaware)
            move.resolve(step, move.plan(step.state))
            # Upkeep, a trap or a meeting may have stopped the unit.
            unit = step.unit(self.by)
            barred = any(
                each.code == "barred" and each not in plan.refusals for each in attack.plan(step.state).refusals
            )
            if (
                not unit.standing
                or (step.fired and not step.unit(self.target).standing)
                or barred
                or (unit.at and unit.at != self.to)
            ):
                return
        attack.resolve(step, attack.plan(step.state))


def engagement(
    state: Encounter, unit: Unit, foe: Unit, via: tuple[Square, ...] = (), liked: Sequence[Square] = ()
) -> Engage:
    """Return the command to attack a foe with the unit's usual weapon.

    It attacks from where it is if it can, or else from the first `liked` square that works, or else from the nearest.
    """
    stay = Engage(unit.id, foe.id)
    offer = stay.offer(state)
    if offer is None or unit.at is None or foe.at is None:
        return stay
    reach, board, there = limits.MAT if offer.range is None else offer.range, state.board, foe.at
    if unit.barred_from("ranged"):
        reach = min(1, reach)

    def will_do(at: Square) -> bool:
        near = gap(state, moved_to(state, unit, at), foe) <= reach
        return near and in_line(board, at, there, unit.size, foe.size)

    if not via and will_do(unit.at):
        return stay
    allowed, span = reachable(state, unit, via), foe.size + unit.size - 1 + 2 * reach
    chosen = next((at for at in liked if board.holds(at) and board.grid.has(allowed, at) and will_do(at)), None)
    around = board.grid.box(there[0] - unit.size + 1 - reach, there[1] - unit.size + 1 - reach, span, span)
    chosen = chosen or _nearest(
        reach_of(state, unit, via[-1] if via else unit.at), around & ~occupied(state, unit), will_do
    )
    return stay.but(to=chosen, via=via) if chosen else stay


def _nearest(search: Reach, squares: int, will_do: Callable[[Square], bool]) -> Square | None:
    """Return the cheapest square that `will_do` accepts. Ties go to the nearest in a straight line."""
    while squares and (first := search.nearest(squares)) and (route := search.route(first)):
        ties = squares & search.under(route.cost + 0.01) | search.grid.bit(first)
        ranked = sorted(search.grid.squares(ties), key=partial(dist, route.squares[0]))
        if found := next(filter(will_do, ranked), None):
            return found
        squares &= ~ties
        if route.cost > _FARTHEST:
            break
    return None


def foe_under(state: Encounter, unit: Unit, at: Square) -> Unit | None:
    """Return the standing enemy that the unit would overlap on this square, if any."""
    if not state.board.grid.has(occupied(state, unit), at):
        return None
    under = set(unit.but(at=at).squares())
    foes = (other for other in state.units.values() if other.standing and unit.is_enemy_of(other))
    return next((foe for foe in foes if not under.isdisjoint(foe.squares())), None)

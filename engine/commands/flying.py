"""A flier's changes of height (H3)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from .. import limits
from ..kernel.command import Command
from ..kernel.game import current_turn, game_of
from ..kernel.offers import Offer
from ..kernel.plan import FREE, Plan, impossible, missing
from ..kernel.step import Step
from ..model.effects import Bar
from ..model.events import Acted
from ..model.state import Encounter, Turn
from ..model.units import Unit
from ..records import Field
from ..rules.auras import spread_auras
from ..rules.cueing import fire
from ..rules.falling import change_speed, speed_gained
from ..rules.movement import squares_spent, whole_squares
from ..rules.powers.provoking import leaving_cues
from ..rules.powers.use import spring
from ..rules.traps import landed_in
from .deeds import Deed
from .moving import fear_refusals, move_price, pay_for_move, too_far

Rise = Annotated[int, Field("Rise", -limits.MAT, limits.MAT)]


def _cannot(unit: Unit, rise: int) -> Plan | None:
    """Return the plan that refuses a change of height which not even the GM can allow, or None."""
    if not unit.granted("flying"):
        return impossible("cannot-fly", "H3", f"{unit.name} has no flying speed.")
    if not rise:
        return impossible("no-rise", "H3", "A change of height is at least 1 square.")
    if unit.altitude + rise < 0:
        where = "would sink into the ground" if unit.altitude > 0 else "is on the ground"
        return impossible("grounded", "H3", f"{unit.name} {where}.")
    if unit.altitude + rise > limits.MAT:
        return impossible("limit", "H3", f"That is past the limit of {limits.MAT} squares above the ground.")
    return None


def _told(state: Encounter, unit: Unit, rise: int) -> str:
    if not unit.altitude:
        return f"{unit.name} lands."
    return f"{unit.name} {'rises' if rise > 0 else 'sinks'} to {game_of(state).scale.words(unit.altitude)} up."


class Fly(Deed[Turn], tag="table/fly"):
    """A deed by which a flier rises or, with a `rise` below 0, sinks. It begins a move, which the next `Move` ends."""

    BY_PLAYERS = "always"

    rise: Rise = 1

    def bars(self, state: Encounter, unit: Unit) -> tuple[Bar, ...]:
        return ("move",)

    def plan_in_turn(self, state: Encounter, unit: Unit, turn: Turn) -> Plan:
        if cannot := _cannot(unit, self.rise):
            return cannot
        # Even the squares that take it off the ground are flown.
        aloft = unit.but(altitude=max(unit.altitude, unit.altitude + self.rise))
        left = turn.allowance + speed_gained(state, aloft, unit.altitude) - whole_squares(squares_spent(state, turn))
        refusals, squares = fear_refusals(state, unit, None, self.rise), abs(self.rise)
        if squares > left:
            refusals += (too_far(state, unit, squares, left),)
        plan = move_price(state, unit, turn)
        if not plan.cost:
            plan = plan.but(price=game_of(state).scale.words(squares))
        return plan.but(refusals=plan.refusals + refusals, squares_used=squares, squares_left=max(0, left - squares))

    def perform(self, step: Step, plan: Plan) -> None:
        pay_for_move(step, self.by, plan)
        way, flown = 1 if self.rise > 0 else -1, 0
        while flown < abs(self.rise) and self._gets_away(step, way):
            unit, turn = step.unit(self.by), current_turn(step.state, self.by)
            step.put(unit.but(altitude=unit.altitude + way))
            step.put_turn(self.by, turn.but(moved=turn.moved + 1, risen=min(100_000, turn.risen + 1)))
            change_speed(step, self.by, unit.altitude)
            flown += 1
        if flown:
            unit = step.unit(self.by)
            price = "" if step.state.phase == "exploring" else plan.price
            step.log(Acted(_told(step.state, unit, way), price, "H3", unit=self.by))
            spread_auras(step)
            spring(step, [] if unit.altitude else landed_in(step.state, unit))

    def _gets_away(self, step: Step, way: int) -> bool:
        """Let enemies react to the next square up or down, and return whether the flier can still take it (R5)."""
        unit = step.unit(self.by)
        if unit.at and step.state.phase == "fight":
            fire(step, leaving_cues(step.state, unit, unit.at, unit.at, way))
        now = step.unit(self.by)
        return now is unit or (now.standing and not now.barred_from("move") and now.altitude + way >= 0)


class Hoist(Command, tag="table/hoist"):
    """A command by which the GM raises or lowers a flier at no cost (T16)."""

    unit: str
    rise: Rise = 1

    def plan(self, state: Encounter) -> Plan:
        return missing(state, self.unit) or _cannot(state.units[self.unit], self.rise) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        unit = step.unit(self.unit)
        step.put(unit.but(altitude=unit.altitude + self.rise))
        change_speed(step, unit.id, unit.altitude)
        step.log_edit(_told(step.state, step.unit(unit.id), self.rise))


def flying_offers(unit: Unit) -> Iterator[Offer]:
    """Yield a flier's two offers, to rise and to sink."""
    if unit.granted("flying"):
        note = "One square of its move"
        yield Offer("rise", "Rise", Fly(unit.id, 1), "arrow-up-from-line", usual=True, note=note, chancy=False)
        yield Offer("sink", "Sink", Fly(unit.id, -1), "arrow-down-to-line", usual=True, note=note, chancy=False)

"""Between fights: exploring, moving as one, and resting (X15-X17)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

from .. import limits
from ..board import Square
from ..board.reach import route_along
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.plan import FREE, Plan, impossible, missing
from ..kernel.step import Step
from ..model.events import Announced, Rested
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import Unit
from ..records import Field
from ..rules.effects import wait_out
from ..rules.following import way_to_follow
from ..rules.groups import still_to_come
from ..rules.heights import gait_of
from ..rules.positions import gap
from ..rules.resting import came_back, gains_in_words, hit_dice_in_words, rested, spend_hit_dice, usual_dice
from .moving import Move, travel
from .order import Finish

_NOT_EXPLORING = impossible("not-exploring", "X16", "That can be done only while exploring.")


class Explore(Command, tag="table/explore"):
    """A command that begins exploring and ends any fight. Party members who left the fight come back."""

    WARNS = True

    def plan(self, state: Encounter) -> Plan:
        if state.phase == "exploring":
            return impossible("already-exploring", "X16", "The party is exploring already.")
        undecided = state.phase == "fight" and not state.outcome
        plan = FREE.warned("This ends a fight that is not decided.", still_to_come(state)) if undecided else FREE
        away = [unit for unit in state.party() if state.mat and unit.at is None and not unit.left]
        if state.phase == "setup" and away:
            return plan.warned(
                f"{named(away)} {'is' if len(away) == 1 else 'are'} not on the mat, and so cannot explore it."
            )
        return plan

    def resolve(self, step: Step, plan: Plan) -> None:
        if step.state.phase == "fight":
            Finish().resolve(step, plan)
        step.put(*(unit.but(left=False) for unit in step.state.party() if unit.left))
        step.change(phase="exploring", order=(), round=0)
        step.log(Announced("The party explores.", rule="X16"))


class SetUp(Command, tag="table/set-up"):
    """A command that returns to setting up, where miniatures are placed freely and nothing is sprung or met."""

    def plan(self, state: Encounter) -> Plan:
        return FREE if state.phase == "exploring" else _NOT_EXPLORING

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(phase="setup")
        step.log_edit("Setting up.")


class March(Move, tag="table/march"):
    """A leader's move, after which each of the `followers` walks a real route to a free square near it."""

    followers: Annotated[tuple[str, ...], Field(high=limits.UNITS)] = ()

    def plan(self, state: Encounter) -> Plan:
        return (
            (missing(state, *self.followers) or super().plan(state)) if state.phase == "exploring" else _NOT_EXPLORING
        )

    def perform(self, step: Step, plan: Plan) -> None:
        assert plan.route
        leader = step.unit(self.by)
        others = (step.unit(key) for key in dict.fromkeys(self.followers) if key != self.by)
        followers = sorted((u for u in others if u.at and u.standing), key=lambda u: gap(step.state, u, leader))
        super().perform(step, plan)
        stop, planned = step.unit(self.by).at, plan.route.squares
        # A trap may have thrown the leader off its route, and nobody follows it there.
        trail = planned[: planned.index(stop) + 1] if stop in planned else ()
        stayed = [unit for unit in followers if not (trail and self._follow(step, step.unit(unit.id), trail))]
        if stayed:
            step.log(Announced(f"Left behind: {named(stayed)}.", rule="X16", about=tuple(u.id for u in stayed)))

    def _follow(self, step: Step, unit: Unit, trail: tuple[Square, ...]) -> bool:
        state = step.state
        free = not Move(unit.id).plan(state).obstacle
        way = way_to_follow(state, unit, step.unit(self.by), trail) if free else ()
        if len(way) > 1:
            wait_out(step, unit.id, self.bars(state, unit))
            route = route_along(state.board, way, unit.size, state.settings.diagonals, gait_of(state, unit))
            travel(step, unit.id, route, "", unaware=True, follows=True)
        return bool(way)


def followers_of(state: Encounter, leader: str) -> tuple[str, ...]:
    """Return the ids of the party members who can follow this leader, or () if it is not one of them."""
    party = [unit.id for unit in state.party() if unit.at and unit.standing and not unit.hidden]
    return tuple(key for key in party if key != leader) if leader in party else ()


class Rest(Command, tag="table/rest"):
    """A command that gives the party a long rest or a `short` one, without moving it (R13).

    `dice` says how many hit dice each unit spends in a short rest, by id. Any other spends its usual number.
    """

    WARNS = True

    short: bool = False
    dice: Mapping[str, Annotated[int, Field(low=0, high=100)]] = {}

    def plan(self, state: Encounter) -> Plan:
        if state.phase == "fight":
            return impossible("in-a-fight", "X15", "Nobody rests in a fight.")
        return FREE if self.short else FREE.warned("A long rest heals the party, and begins a new day for its powers.")

    def resolve(self, step: Step, plan: Plan) -> None:
        game, rule = game_of(step.state), "R13" if self.short else "X15"
        step.log(Announced(f"The party takes a {'short' if self.short else 'long'} rest.", rule=rule))
        for before in step.state.party():
            key, rolls = before.id, []
            if self.short:
                step.put(before.renewed(*before.sheet.renewed_by("turn", "short-rest")))
                rolls = spend_hit_dice(step, game, key, self.dice.get(key, usual_dice(game, before)))
            else:
                step.put(rested(game, before))
            hp, back = step.unit(key).hp - before.hp, tuple(came_back(before, step.unit(key)))
            gains = gains_in_words(hp, back) or "nothing"
            spent = f" spends {hit_dice_in_words(len(rolls))}, and" if rolls else ""
            told = Rested(f"{before.name}{spent} gets back {gains}.", " + ".join(rolls), rule, unit=key)
            if hp or back or rolls:
                step.log(told.but(short=self.short, hp=hp, spent=len(rolls), back=back))

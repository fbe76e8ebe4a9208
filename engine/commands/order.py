"""Starting and ending a fight, and moving a unit in its order (T5, T16, T17)."""

from __future__ import annotations

from itertools import groupby

from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.plan import FREE, Plan, Refusal, impossible, missing
from ..kernel.step import Step
from ..model.events import Announced, GmNote
from ..model.state import Encounter, Slot
from ..model.summary import summed_up, survivors
from ..model.units import NEUTRAL
from ..rules.auras import spread_auras
from ..rules.effects import with_effects
from ..rules.groups import groups, members, rouse, still_to_come
from ..rules.order import Relation, plan_seat, seat, seat_after, sort_initiative_lines, step_out
from ..rules.powers.counts import end_counts
from ..rules.turns import begin_round
from ..visibility.light import seen_by


def usual_fighters(state: Encounter) -> list[str]:
    """Return the ids of the units that join a fight by default: all that are neither dormant nor due.

    While exploring, they are the party and the standing units in its sight, with their groups (T5, X15).
    """
    if state.phase != "exploring":
        return [unit.id for unit in state.units.values() if not unit.waits]
    party, box, seen = state.party(), state.board.grid.box, 0
    for unit in party:
        seen |= seen_by(state, unit) if unit.standing else 0
    standing = (unit for unit in state.units.values() if unit.standing)
    found = [unit for unit in standing if (seen & box(*unit.at, unit.size, unit.size) if unit.at else not unit.waits)]
    # A group fights as one.
    names = {unit.group.name for unit in found if unit.group and not (unit.hidden and unit.waits)}
    others = (unit for unit in (*(unit for unit in found if not unit.group), *members(state, names)) if unit.hp)
    return list(dict.fromkeys(unit.id for unit in (*party, *others)))


class Start(Command, tag="table/start"):
    """A command that starts a fight for `units`, or for `usual_fighters`. Others stay on the mat without a turn."""

    units: tuple[str, ...] | None = None

    def fighters(self, state: Encounter) -> list[str]:
        chosen = usual_fighters(state) if self.units is None else dict.fromkeys(self.units)
        return [unit for unit in chosen if not state.units[unit].left]

    def plan(self, state: Encounter) -> Plan:
        if state.phase == "fight":
            return impossible("already-started", "T5", "The fight has already started.")
        if unknown := missing(state, *self.units or ()):
            return unknown
        units = [state.units[unit] for unit in self.fighters(state)]
        if len({unit.side for unit in units if unit.hp} - {NEUTRAL}) < 2:
            return Plan((Refusal("no-enemies", "T5", "A fight needs standing creatures on two enemy sides."),))
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        game = game_of(step.state)
        step.log(Announced("The fight begins.", rule="T5"))
        chosen = self.fighters(step.state)
        rouse(step, chosen)
        spread_auras(step)
        fighters = [step.unit(unit) for unit in chosen]
        leaders = {unit.id for unit in fighters if not unit.summoned}
        followers = {unit.id: unit.summoned.by for unit in fighters if unit.summoned and unit.summoned.by in leaders}
        ranks = {unit.id: game.initiative(step, unit) for unit in fighters if unit.id not in followers}
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        tied = groupby(ranked, key=lambda unit: ranks[unit] if game.shares_slots else unit)
        members = [tuple(units) for _, units in tied]
        order = tuple(Slot(step.next_serial(), units, ranks[units[0]]) for units in members)
        step.change(phase="fight", round=0, order=order)
        sort_initiative_lines(step)
        game.ranked(step, ranked)
        for unit, leader in reversed(followers.items()):
            seat_after(step, [unit], leader)
        begin_round(step)


class Finish(Command, tag="table/finish"):
    """A command that ends the fight. It clears what powers left on the mat, and effects that last less than a day."""

    def plan(self, state: Encounter) -> Plan:
        return FREE if state.phase == "fight" else impossible("no-fight", "T5", "No fight is under way.")

    def resolve(self, step: Step, plan: Plan) -> None:
        late = still_to_come(step.state)
        step.change(turns={})
        end_counts(step)
        units = step.state.units.values()
        step.put(*(with_effects(u, (e for e in u.effects if e.outlasts_a_fight)) for u in units if u.effects))
        order = tuple(slot.but(waiters=(), absent=()) for slot in step.state.order if slot.units)
        fresh = game_of(step.state).game_state()
        step.change(phase="ended", due=(), slot=0, order=order, play=fresh, stepped_out={}, paused=False)
        game_of(step.state).fight_ended(step)
        step.log(Announced("The fight is over.", rule="T5"))
        if report := survivors(step.state):
            step.log(GmNote(report, rule="T5"))
        # The next fight takes the place of this one's order, so the log keeps its summary.
        if step.narrates and (step.state.has_more_to_explore or groups(step.state)):
            step.log(GmNote(*summed_up(step.state), rule="X15"))
        if late:
            step.log(GmNote(late, rule="X14"))


class Join(Command, tag="table/join"):
    """A command that rolls initiative for any of these units that are not yet in the order."""

    units: tuple[str, ...]

    def plan(self, state: Encounter) -> Plan:
        if state.phase != "fight":
            return impossible("no-fight", "T5", "There is no order until the fight starts.")
        return missing(state, *self.units) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        rouse(step, self.units)
        for unit in self.units:
            if not step.state.slot_of(unit):
                seat(step, unit, "roll", "")
        sort_initiative_lines(step)


class PlayOn(Command, tag="table/play-on"):
    """A command that lets another round pass, after one in which nobody could act (P10)."""

    def plan(self, state: Encounter) -> Plan:
        return FREE if state.paused and not state.outcome else impossible("not-paused", "P10", "Play is not paused.")

    def resolve(self, step: Step, plan: Plan) -> None:
        step.change(paused=False)


class Seat(Command, tag="table/seat"):
    """A command that puts a unit in the order, by a roll or beside `other`, or takes it "out"."""

    unit: str
    relation: Relation = "roll"
    other: str = ""

    def plan(self, state: Encounter) -> Plan:
        if state.phase != "fight":
            return impossible("no-fight", "T5", "There is no order until the fight starts.")
        if self.other == self.unit:
            return impossible("no-place", "T16", "Choose another creature to act before or after.")
        return missing(state, self.unit) or plan_seat(state, self.relation, self.other)

    def resolve(self, step: Step, plan: Plan) -> None:
        name = step.unit(self.unit).name
        if self.relation == "out":
            step.log_edit(f"{name} is taken out of the order.")
            step_out(step, {self.unit})
        else:
            seat(step, self.unit, self.relation, self.other)

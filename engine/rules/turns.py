"""Decides who acts next (T3, T5, T17). After every command, play advances here until somebody has a turn."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, compress, repeat
from operator import is_not

from ..kernel.command import Command
from ..kernel.game import AnyGame, game_of
from ..kernel.plan import Plan, Refused
from ..kernel.step import Step
from ..model.events import Acted, Overridden, RoundBegan, TurnBegan
from ..model.occupancy import AURAS, ONCE, SUSTAINED, occupancy
from ..model.state import Encounter
from ..model.units import Unit
from ..records import cached
from ..visibility.fog import explored
from .auras import spread_auras
from .doors import keep_doors_disguised
from .effects import end_given
from .falling import bring_down
from .groups import review_meetings
from .naming import renumber
from .off_mat import follow_lifted_units
from .pace import follow_crawling
from .placing import move_misfits, suspects_after_edit
from .powers.counts import count_round
from .powers.use import spring
from .slots import end_turn, put_slot, slot_index
from .sustaining import end_unsustained, take_control, with_traits
from .ticking import reveal_zones
from .traps import landed_in
from .upkeep import forget_last_turn, refresh


@cached(keep=1)
def plan_of(command: Command, state: Encounter) -> Plan:
    """Return the command's plan. It is cached, as a bot plans a command to see that it is allowed and then runs it."""
    return command.plan(state)


def run(step: Step, command: Command, force: bool = False) -> Plan:
    """Plan and resolve a command, and let play move on. This is the one way in which a state changes."""
    before = step.state
    plan = plan_of(command, before)
    if plan.refusals:
        if final := plan.final if force else plan.refusal:
            raise Refused(final, plan.warning)
        for refusal in plan.refusals:
            step.log(Overridden(f"The GM allows it: {refusal.message}", rule=refusal.rule))
    step.sets_off, step.fired = command.SETS_OFF, 0
    command.resolve(step, plan)
    _keep_invariants(step, before)
    step.sets_off = True
    resolved = step.state
    if resolved.phase == "fight":
        _settle(step)
        while step.state.units is not resolved.units or step.state.board is not resolved.board:
            if not _keep_invariants(step, resolved):
                break
            # A fall may have ended the turn that has just opened.
            resolved = step.state
            _settle(step)
    elif resolved.phase == "exploring":
        forget_last_turn(step)
    if occupancy(step.state.units).static.groups:
        review_meetings(step)
    state = step.state
    step.state = state.but(rolled=step.stream.position, clock=state.clock + 1)
    return plan


def _keep_invariants(step: Step, before: Encounter) -> bool:
    """Restore what must hold after any change, however it came about. Return whether a flier fell (H4)."""
    fell = False
    if step.state.board is not before.board:
        keep_doors_disguised(step)
        move_misfits(step, suspects_after_edit(step.state, before), before)
    if step.state.units is not before.units:
        fell = _follow_changed_units(step, before)
    concerns = occupancy(step.state.units).concerns
    if concerns & SUSTAINED or len(step.state.units) < len(before.units):
        end_unsustained(step, before)
    if concerns & AURAS:
        spread_auras(step)
    if step.state.fog.mode == "sight":
        step.state = explored(step.state)
    if step.state.provisional:
        renumber(step)
    return fell


def _follow_changed_units(step: Step, before: Encounter) -> bool:
    """Make each changed unit fit its square, bear its traits, and fall if it cannot fly. Return whether any fell."""
    moved, refitted, aloft, crossed, was = [], [], [], [], before.units.get
    units = step.state.units
    # Comparing by position is quick in a crowd. If a unit has gone, those after it are only looked at needlessly.
    for key in compress(units, map(is_not, units.values(), chain(before.units.values(), repeat(None)))):
        unit = units[key]
        if (old := was(key)) is unit:
            continue
        is_new = old is None or old.sheet is not unit.sheet
        if is_new or (old and old.at != unit.at):
            moved.append(key)
        if (is_new or (old and old.effects is not unit.effects)) and (fitted := with_traits(unit)) is not unit:
            refitted.append(fitted)
        if unit.altitude:
            aloft.append((old, unit))
        if (old is None or old.hp > 0) != (unit.hp > 0):
            crossed.append(key)
    if refitted:
        step.put(*refitted)
    for key in crossed:
        game_of(step.state).damage.follow_hp(step, key)
    if moved:
        move_misfits(step, [step.unit(key) for key in moved], before)
        follow_lifted_units(step, moved, before)
    return bool(aloft) and drop_fliers(step, aloft)


def drop_fliers(step: Step, changed: Iterable[tuple[Unit | None, Unit]]) -> bool:
    """Let each of these changed units that cannot fly fall, onto any trap below it (H4). Return whether any fell."""
    fell = False
    for key in bring_down(step, changed):
        fell = True
        spring(step, landed_in(step.state, step.unit(key)))
    return fell


def _settle(step: Step) -> None:
    game = game_of(step.state)
    # Whether nobody has had a turn since the round began.
    idle = step.state.paused or not step.state.slot
    while True:
        for unit_id in step.state.turns:
            unit = step.state.units[unit_id]
            if not game.gets_turns(unit):
                end_turn(step, unit_id)
            elif unit.effects and (effect := unit.loses_its_turn):
                if unit.hp:
                    step.log(Acted(f"{unit.name} cannot act: {effect.name}.", rule="P10", unit=unit_id))
                game.before_deed(step, unit_id)
                end_turn(step, unit_id)
            elif unit.effects or step.state.turns[unit_id].crawls:
                follow_crawling(step, unit_id)
        game.review(step)
        state = step.state
        if state.turns or state.outcome:
            return
        if not _can_any_act(game, state):
            return
        if _advance(step):
            continue
        if idle and not any(game.can_act(unit) and not unit.loses_its_turn for unit in state.fighters()):
            step.change(paused=True)
            return
        idle = True
        game.round_ended(step)
        begin_round(step)


def _can_any_act(game: AnyGame, state: Encounter) -> bool:
    for slot in state.order:
        for unit in slot.units:
            if game.can_act(state.units[unit]):
                return True
    return False


def _advance(step: Step) -> bool:
    """Open the next waiter's turn, or else the next slot. Return False if the round has neither left."""
    state = step.state
    index = slot_index(state)
    if index >= 0 and (slot := state.order[index]).waiters:
        put_slot(step, slot.but(waiters=slot.waiters[1:]))
        _open(step, slot.waiters[:1])
    elif index + 1 < len(state.order):
        slot = state.order[index + 1]
        due = state.due
        if due[: len(slot.units)] == slot.units:
            # Fast path: this holds unless the order has been edited.
            opening, due = slot.units, due[len(slot.units) :]
        else:
            opening = tuple([unit for unit in slot.units if unit in due])
            due = tuple([unit for unit in due if unit not in slot.units])
        step.state = state.but(slot=slot.id, due=due, paused=False)
        if slot.absent:
            put_slot(step, slot.but(absent=()))
        for unit in opening:
            refresh(step, unit)
        _open(step, opening, slot.absent)
    else:
        return False
    return True


def _open(step: Step, units: tuple[str, ...], absent: tuple[str, ...] = ()) -> None:
    game = game_of(step.state)
    end_given(step, (units + absent).__contains__)
    if acting := [unit for unit in units if game.gets_turns(step.state.units[unit])]:
        if step.narrates:
            for unit in acting:
                step.log(TurnBegan(f"{step.unit(unit).name}'s turn.", unit=unit))
        if occupancy(step.state.units).concerns & (ONCE | SUSTAINED | AURAS):
            forget_last_turn(step)
            end_unsustained(step, step.state)
            acting = [unit for unit in acting if unit in step.state.units]
            for unit in acting:
                take_control(step, unit)
            spread_auras(step)
        if step.state.zones:
            reveal_zones(step, acting)
        game.open_slot(step, acting)


def begin_round(step: Step) -> None:
    step.change(slot=0, round=step.state.round + 1, stepped_out={}, paused=False)
    if step.narrates:
        step.log(RoundBegan(f"Round {step.state.round}", round=step.state.round))
    count_round(step)
    order = tuple([slot for slot in step.state.order if slot.units or slot.absent])
    # Keep the same object if nothing was dropped, as caches are keyed by its identity.
    order = step.state.order if len(order) == len(step.state.order) else order
    step.change(order=order, due=tuple([unit for slot in order for unit in slot.units]))
    # A giver with no place in the order has no next turn to wait for.
    placed = {unit for slot in order for unit in slot.units + slot.absent}
    end_given(step, lambda giver: giver not in placed)

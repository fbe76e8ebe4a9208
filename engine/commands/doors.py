"""Doors, windows and raised walls: opening, locking and taking down (T11, X2, X3, P15)."""

from __future__ import annotations

from typing import Literal

from ..board import Portal
from ..kernel.command import Command
from ..kernel.plan import FREE, Plan, impossible
from ..kernel.step import Step
from ..model.events import MapEdited
from ..model.state import Encounter
from ..rules.doors import LOCKED, change_portal, tell_of_door, try_door

DoorKind = Literal["plain", "locked", "secret"]


def door_kind(door: Portal) -> DoorKind:
    return "secret" if door.secret else "locked" if door.locked else "plain"


class _OfPortal(Command):
    index: int

    def plan(self, state: Encounter) -> Plan:
        if not 0 <= self.index < len(state.board.portals):
            return impossible("no-door", "T11", "That door is no longer there.")
        if state.board.portals[self.index].rounds is not None:
            return impossible("no-door", "P15", "A power raised that: it does not open.")
        return FREE


class SetPortal(_OfPortal, tag="table/set-portal"):
    """A command that opens or shuts a door, or turns a door into a window and back.

    Opening reveals a secret door. Opening a locked door needs the GM's override, and unlocks it.
    """

    open: bool = False
    kind: Literal["door", "window"] | None = None

    def plan(self, state: Encounter) -> Plan:
        plan = super().plan(state)
        return Plan((LOCKED,)) if not plan.refusals and self.open and state.board.portals[self.index].locked else plan

    def resolve(self, step: Step, plan: Plan) -> None:
        old = step.state.board.portals[self.index]
        new = change_portal(step, self.index, open=self.open, kind=self.kind or old.kind)
        change = f"becomes a {new.kind}" if new.kind != old.kind else "opens" if new.open else "closes"
        text = f"A {'secret ' if old.secret else ''}{old.kind} {change}."
        # The caption may still say that this door is locked.
        if new.open and (old.secret or old.tried):
            tell_of_door(step, new, text)
        else:
            step.log_edit(text)


class ThrowOpen(_OfPortal, tag="table/throw-open"):
    """The GM's command to open a door even if it is locked. It needs no override, as the GM may unlock doors (X3)."""

    def resolve(self, step: Step, plan: Plan) -> None:
        if step.state.board.portals[self.index].locked:
            step.log_edit("A door is unlocked.")
        SetPortal(self.index, True).resolve(step, plan)


class SetDoor(_OfPortal, tag="table/set-door"):
    """A command that makes a door plain, locked or secret. The last two also shut it."""

    kind: DoorKind = "plain"

    def resolve(self, step: Step, plan: Plan) -> None:
        old = step.state.board.portals[self.index]
        locked, secret = self.kind == "locked", self.kind == "secret"
        is_open = old.open and old.kind == "door" and self.kind == "plain"
        change_portal(
            step, self.index, kind="door", open=is_open, locked=locked, secret=secret, tried=old.tried and locked
        )
        step.log(MapEdited(f"A door is now {self.kind}."))


class TryDoor(_OfPortal, tag="table/try-door"):
    """A player's try at a door: it opens or shuts, or they learn that it is locked."""

    BY_PLAYERS = "always"

    def plan(self, state: Encounter) -> Plan:
        plan = super().plan(state)
        if not plan.refusals and ((door := state.board.portals[self.index]).secret or door.kind != "door"):
            return impossible("no-door", "T11", "There is no door there.")
        return plan

    def resolve(self, step: Step, plan: Plan) -> None:
        if try_door(step, self.index):
            step.log_edit(f"A door {'opens' if step.state.board.portals[self.index].open else 'closes'}.")


class TakeDown(Command, tag="table/take-down"):
    """A command that removes a wall that a power raised (P15), by its index among the portals."""

    index: int

    def plan(self, state: Encounter) -> Plan:
        portals = state.board.portals
        if 0 <= self.index < len(portals) and portals[self.index].rounds is not None:
            return FREE
        return impossible("no-wall", "P15", "That wall is no longer there.")

    def resolve(self, step: Step, plan: Plan) -> None:
        board = step.state.board
        step.change(board=board.but(portals=board.portals[: self.index] + board.portals[self.index + 1 :]))
        step.log_edit("A raised wall is taken down.")

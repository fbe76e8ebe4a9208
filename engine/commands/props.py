"""Pins, lights, traps and stairs, and what is secret (X1, X5, X10, X19)."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from .. import limits
from ..kernel.command import Command
from ..kernel.fitness import unfit
from ..kernel.game import game_of
from ..kernel.plan import FREE, Plan, impossible, missing
from ..kernel.step import Step
from ..model.events import MapEdited
from ..model.props import Handout, Light, Pin, Prop, PropKind, Stairs, Trap
from ..model.state import Encounter
from ..model.summary import named
from ..records import Field
from ..rules.doors import change_portal, tell_of_door
from ..rules.powers.results import Teleport
from ..rules.stairs import stairs_at
from ..words import square_name

SecretKind = Literal["pin", "light", "trap", "stairs", "zone", "mark", "decal", "door"]
Radius = Annotated[int, Field("Radius", 0, limits.MAT)]


def things_of(state: Encounter, kind: SecretKind) -> tuple[Any, ...]:
    """Return the map's things of one kind. Each has a `secret` field, and commands name it by its index here."""
    if kind in ("mark", "decal", "door"):
        return state.board.marks if kind == "mark" else state.board.decals if kind == "decal" else state.board.portals
    things: tuple[Any, ...] = getattr(state, _plural(kind))
    return things


def _plural(kind: SecretKind) -> str:
    return kind if kind == "stairs" else f"{kind}s"


def missing_thing(state: Encounter, kind: SecretKind, index: int) -> Plan | None:
    """Return the plan that refuses a command on a thing that is not there, or None if it is."""
    there = 0 <= index < len(things_of(state, kind))
    what = {"stairs": "Those stairs are", "decal": "That prop is"}.get(kind, f"That {kind} is")
    return None if there else impossible(f"no-{kind}", "X1", f"{what} no longer there.")


def splice(step: Step, kind: SecretKind, index: int, *new: object) -> None:
    """Put `new` things in place of the one at `index`, which may be past the end."""
    old = things_of(step.state, kind)
    things = (*old[:index], *new, *old[index + 1 :])
    if kind in ("mark", "decal"):
        step.change(board=step.state.board.but(**{f"{kind}s": things}))
    else:
        step.change(**{_plural(kind): things})


class PutProp(Command, tag="table/put-prop"):
    """A command that adds a prop, or replaces the one at `index`.

    A pin is numbered if need be. Stairs that are added replace any on their square.
    """

    prop: Prop
    index: int | None = None

    def _index_in(self, state: Encounter) -> int | None:
        return stairs_at(state, self.prop.at) if self.index is None and isinstance(self.prop, Stairs) else self.index

    def plan(self, state: Encounter) -> Plan:
        prop = self.prop
        if not isinstance(prop, (Pin, Light, Trap, Stairs)):
            return impossible("bad-value", "X1", "That is not a pin, a light, a trap or stairs.")
        is_new = self._index_in(state) is None
        if is_new and len(things_of(state, prop.KIND)) >= limits.PROPS:
            return impossible("limit", "X1", f"That is past the limit of {limits.PROPS:,} {_plural(prop.KIND)}.")
        if is_new and not state.board.holds(prop.at):
            return impossible("off-mat", "T9", "That square is off the mat.")
        if isinstance(prop, Stairs) and stairs_at(state, prop.at) not in (None, self._index_in(state)):
            return impossible("taken", "X19", "That square has stairs already.")
        if isinstance(prop, Trap) and not prop.leads_to and any(isinstance(r, Teleport) for r in prop.results):
            return impossible("bad-trap", "X10", f"Choose the square that {prop.name} teleports to.")
        return (
            (self.index is not None and missing_thing(state, prop.KIND, self.index))
            or unfit(game_of(state), prop)
            or FREE
        )

    def resolve(self, step: Step, plan: Plan) -> None:
        prop, index = self.prop, self._index_in(step.state)
        if isinstance(prop, Pin) and not prop.number:
            prop = prop.but(number=max((pin.number for pin in step.state.pins), default=0) + 1)
        splice(step, prop.KIND, len(things_of(step.state, prop.KIND)) if index is None else index, prop)
        step.log(MapEdited(f"{prop.label} {'put' if index is None else 'changed'} at {square_name(prop.at)}."))


class TakeProp(Command, tag="table/take-prop"):
    kind: PropKind
    index: int

    def plan(self, state: Encounter) -> Plan:
        return missing_thing(state, self.kind, self.index) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        step.log(MapEdited(f"{things_of(step.state, self.kind)[self.index].label} removed."))
        splice(step, self.kind, self.index)


class SetSecret(Command, tag="table/set-secret"):
    """A command that reveals a thing on the map, or makes it secret. For units there is `Hide`."""

    kind: SecretKind
    index: int
    secret: bool = False

    def plan(self, state: Encounter) -> Plan:
        if gone := missing_thing(state, self.kind, self.index):
            return gone
        if self.kind == "door" and state.board.portals[self.index].kind != "door":
            return impossible("no-door", "X2", "Only a door can be secret.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        thing = things_of(step.state, self.kind)[self.index]
        if self.kind == "door":
            change_portal(step, self.index, secret=self.secret, open=thing.open and not self.secret)
            if thing.secret and not self.secret:
                tell_of_door(step, thing, "A secret door is found.")
                return
        else:
            splice(step, self.kind, self.index, thing.but(secret=self.secret))
        what = thing.label if isinstance(thing, Prop) else thing.name if self.kind == "decal" else f"A {self.kind}"
        step.log_edit(f"{what} is {'made secret' if self.secret else 'revealed'}.")


class ShowHandout(Command, tag="table/show-handout"):
    """A command that shows a pin's text or picture on the player screen or, with no `pin`, takes it away."""

    pin: int | None = None
    part: Literal["text", "image"] = "text"

    def plan(self, state: Encounter) -> Plan:
        if self.pin is None:
            return FREE
        if gone := missing_thing(state, "pin", self.pin):
            return gone
        if not getattr(state.pins[self.pin], self.part).strip():
            return impossible("nothing-there", "X1", f"That pin has no {'text' if self.part == 'text' else 'picture'}.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        if self.pin is None:
            step.change(handout=None)
            step.log_edit("The handout is put away.")
            return
        pin = step.state.pins[self.pin]
        # The title of a secret pin may say more than its text does.
        step.change(handout=Handout("" if pin.secret else pin.title, **{self.part: getattr(pin, self.part)}))
        step.log_edit(f"{pin.label} is shown as a handout.")


class SetSight(Command, tag="table/set-sight"):
    """A command that sets the radius of the light that units carry, or of their darkvision. 0 is none (X5, X6)."""

    units: tuple[str, ...]
    light: Radius | None = None
    darkvision: Radius | None = None

    def plan(self, state: Encounter) -> Plan:
        return missing(state, *self.units) or FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        who = named(map(step.unit, self.units))
        if self.light is not None:
            step.put(*(unit.but(light=self.light) for unit in map(step.unit, self.units)))
            step.log_edit(f"The light of {who} {_reaches(step.state, self.light) or 'is put out'}.")
        if self.darkvision is not None:
            step.put(*(u.but(sheet=u.sheet.but(darkvision=self.darkvision)) for u in map(step.unit, self.units)))
            step.log_edit(f"The darkvision of {who} {_reaches(step.state, self.darkvision) or 'is gone'}.")


def _reaches(state: Encounter, radius: int) -> str:
    return f"reaches {game_of(state).scale.words(radius)}" if radius else ""

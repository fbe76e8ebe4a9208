"""Changes how many there are of each kind of foe, as one undo step. Balance places its line-ups with this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from typing import Annotated

from .. import limits
from ..kernel.command import Command
from ..kernel.plan import FREE, Plan, impossible, missing
from ..kernel.step import Step
from ..model.state import Encounter
from ..model.units import Unit
from ..records import Field
from ..rules.naming import family
from ..rules.placing import FreeSquares
from ..visibility.fog import in_sight, is_shown
from .add_units import Add, Recruit, Remove


def kinds_among(units: Iterable[Unit]) -> list[list[Unit]]:
    """Sort units into kinds. Units of one kind have one side, one group, and one sheet but for its name and face."""
    kinds: list[list[Unit]] = []
    likenesses: list[object] = []
    for unit in units:
        likeness = unit.side, unit.group, unit.sheet.but(name="Any", portrait="")
        if likeness not in likenesses:
            likenesses.append(likeness)
            kinds.append([])
        kinds[likenesses.index(likeness)].append(unit)
    return kinds


class SetNumbers(Command, tag="table/set-numbers"):
    """A command that brings each of `kinds`, given as its units' ids, to the matching number in `counts`.

    The last units of a kind are removed first. New ones stand beside each of the old in turn, and share its group,
    its light and whether it is hidden.
    """

    kinds: tuple[Annotated[tuple[str, ...], Field(low=1)], ...]
    counts: tuple[Annotated[int, Field("Count", 0, limits.UNITS)], ...]

    def plan(self, state: Encounter) -> Plan:
        keys = [key for kind in self.kinds for key in kind]
        if len(self.kinds) != len(self.counts) or len(set(keys)) < len(keys):
            return impossible("bad-value", "T1", "Each kind needs its own creatures, and one count.")
        if unknown := missing(state, *keys):
            return unknown
        if (total := len(state.units) - len(keys) + sum(self.counts)) > limits.UNITS:
            return impossible("limit", "T1", f"That makes {total:,} creatures, past the limit of {limits.UNITS:,}.")
        for model, recruit in self._newcomers(state):
            if model.at and not recruit.at:
                return impossible("no-room", "T23", f"There is no room for that many beside {model.name}.")
        return FREE

    def _surplus(self) -> tuple[str, ...]:
        return tuple(key for kind, count in zip(self.kinds, self.counts, strict=True) for key in kind[count:])

    def _newcomers(self, state: Encounter) -> Iterator[tuple[Unit, Recruit]]:
        """Yield each new unit with the one that it copies. The largest come first, as they are hardest to fit."""
        models = [
            state.units[key]
            for kind, count in zip(self.kinds, self.counts, strict=True)
            for key in islice(cycle(kind), max(0, count - len(kind)))
        ]
        free = _free_squares(state, self._surplus(), models)
        for model in sorted(models, key=lambda unit: -unit.size):
            sheet = model.sheet.but(name=family(model.name))
            at = model.at and free.take(model.at, model.size)
            yield model, Recruit(sheet, model.side, at, hidden=model.secret, off_mat=at is None)

    def resolve(self, step: Step, plan: Plan) -> None:
        for model, recruit in list(self._newcomers(step.state)):
            before = step.state.units
            Add((recruit,), "roll" if step.state.slot_of(model.id) else "out").resolve(step, FREE)
            (key,) = step.state.units.keys() - before.keys()
            step.put(step.unit(key).but(group=model.group, hidden=model.hidden, light=model.light))
        if surplus := self._surplus():
            Remove(surplus).resolve(step, FREE)


def _free_squares(state: Encounter, leaving: tuple[str, ...], models: list[Unit]) -> FreeSquares:
    """Return the squares for newcomers: none under a unit, a trap or stairs, and none that would give away a secret."""
    grid = state.board.grid
    free = FreeSquares(state.board, ())
    staying = (unit for unit in state.units.values() if unit.id not in leaving)
    free.taken = grid.of_squares((*(at for unit in staying for at in unit.squares()), *(s.at for s in state.stairs)))
    for trap in state.traps:
        free.taken |= trap.squares(grid)
    if models and not any(model.secret or is_shown(state, model) for model in models):
        free.taken |= in_sight(state)
    return free

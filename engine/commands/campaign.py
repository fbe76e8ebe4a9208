"""Carries the party from one encounter to the next, or to any other (X18)."""

from __future__ import annotations

from collections.abc import Iterator

from .. import limits
from ..board import Board, Square
from ..history.fight import Fight
from ..kernel.command import Command
from ..kernel.fitness import unfit
from ..kernel.game import TITLES, game_of
from ..kernel.plan import FREE, OTHER_GAME, Plan, impossible
from ..kernel.step import QuietStep, Step
from ..model.events import Announced
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import PARTY, Unit
from ..rules.auras import spread_auras
from ..rules.effects import with_effects
from ..rules.ids import new_ids
from ..rules.leaving import remove
from ..rules.order import seat, unseat
from ..rules.placing import FreeSquares, gathering_square, tell_stranded
from ..rules.powers.counts import after_a_fight, without_raised
from ..rules.resting import rested as after_a_rest
from ..rules.sustaining import end_unsustained
from .order import Finish


def after_any_fight(state: Encounter) -> Encounter:
    step = QuietStep(state)
    if state.phase == "fight":
        Finish().resolve(step, FREE)
        end_unsustained(step, state)
    return without_raised(step.state)


def travellers(state: Encounter, rested: bool = False) -> tuple[Unit, ...]:
    """Return the party as it leaves, once any fight is over: with its own effects, and its wounds unless `rested`."""
    game = game_of(state)
    party = [game.fitted_unit(unit) for unit in after_any_fight(state).party() if not unit.summoned]
    keepers = {"", *(unit.id for unit in party)}
    own = (with_effects(u, (e for e in u.effects if e.sustainer in keepers and not e.lent_by)) for u in party)
    own = (after_a_fight(unit.but(left=False)) for unit in own)
    return tuple(after_a_rest(game, unit) if rested else unit for unit in own)


def not_yet_met(state: Encounter) -> list[Unit]:
    """Return the living units outside the party that had no part in the last fight, or were never seen in it."""
    fought = {unit.id for unit in state.fighters()}.difference(state.provisional)
    others = (unit for unit in after_any_fight(state).units.values() if unit.side != PARTY or unit.waits)
    return [unit for unit in others if unit.hp and not (unit.left or unit.summoned or unit.id in fought)]


def next_encounter(
    fight: Fight,
    name: str,
    seed: int,
    same_map: bool = False,
    rested: bool = False,
    party: tuple[Unit, ...] | None = None,
) -> Fight:
    """Return a new encounter with the same party, or with `party`.

    `same_map` keeps the map, its contents and the foes not yet met.
    """
    state = after_any_fight(fight.state)
    party = travellers(fight.state, rested) if party is None else party
    fields = ("mat", "real_dice", "foe_numbers", "serial", "issued", "campaign", "marks")
    kept = {field: getattr(state, field) for field in fields}
    new = Encounter(state.game, name, state.settings, state.play, seed=seed, **kept)
    step = QuietStep(_same_map(new, state, party) if same_map else _new_map(new, party))
    board, units = step.state.board, step.state.units.values()
    free, near = FreeSquares(board, units), gathering_square(board, units, PARTY)
    if state.mat:
        step.put(*(unit.but(at=free.take(near, unit.size)) for unit in step.state.party() if not unit.at))
    spread_auras(step)
    return Fight.of(step.state)


def _same_map(new: Encounter, old: Encounter, party: tuple[Unit, ...]) -> Encounter:
    unmet = (unit.but(group=unit.group and unit.group.but(meeting="")) for unit in not_yet_met(old))
    units = {unit.id: unit for unit in (*party, *unmet)}
    fields = ("board", "fog", "zones", "origin", "pins", "lights", "traps", "stairs")
    return new.but(
        units=units,
        parked={key: at for key, at in old.parked.items() if at and key in units},
        provisional=tuple(key for key in old.provisional if key in units),
        **{field: getattr(old, field) for field in fields},
    )


def _new_map(new: Encounter, party: tuple[Unit, ...]) -> Encounter:
    side = min(limits.MAT, int(sum(unit.size**2 for unit in party) ** 0.5) * 2)
    return new.but(
        board=Board(max(24, side), max(16, side)),
        settings=new.settings.but(light="day"),
        units={unit.id: unit.but(at=None) for unit in party},
    )


class BringParty(Command, tag="table/bring-party"):
    """A command that brings in the `party` of another encounter. Each member replaces its old self here.

    All gather `near` a square. Without one, members already here stay where they are, and the rest join them or wait
    `off_mat`. `absent` has the identities of heroes who have not come, and whose old selves are removed.
    """

    game: str
    party: tuple[Unit, ...]
    near: Square | None = None
    off_mat: bool = False
    absent: tuple[str, ...] = ()

    @classmethod
    def out_of(cls, state: Encounter, rested: bool = False) -> BringParty:
        return cls(state.game, travellers(state, rested))

    def old_selves(self, state: Encounter) -> list[Unit | None]:
        """Return, for each member of the party, the unit here that it replaces: by identity, or else by name."""
        heroes = {unit.member: unit for unit in state.units.values() if unit.member}
        known = {*(unit.member for unit in self.party), *self.absent} - {""}
        here: dict[str, list[Unit]] = {}
        for unit in reversed(list(state.units.values())):
            if unit.side == PARTY and not unit.summoned and unit.member not in known:
                here.setdefault(unit.name.casefold(), []).append(unit)
        return [
            heroes.get(unit.member) or (alike.pop() if (alike := here.get(unit.name.casefold())) else None)
            for unit in self.party
        ]

    def unplaced_in(self, state: Encounter, joins: bool = False) -> BringParty:
        """Return this command set to leave the party off the mat, if there is a map and none of the party is on it.

        Unless the map has a way in, only the GM knows it, and a guess would lift the fog from the wrong room.
        One who `joins` a party that is here already stands beside it.
        """
        board, here = state.board, any(old and old.at for old in (state.party() if joins else self.old_selves(state)))
        if board.way_in and state.mat and not here:
            return self.but(near=board.clamped(board.way_in))
        return self.but(
            off_mat=not here and bool(board.walls or board.solid or board.picture or state.fog.mode != "off")
        )

    def plan(self, state: Encounter) -> Plan:
        game = game_of(state)
        if self.game != state.game:
            own = TITLES.get(self.game, "another game")
            return impossible("other-game", "X18", f"The party plays {own}, and “{state.name}” is for {game.title}.")
        if not self.party:
            return impossible("no-party", "X18", "There is nobody in the party to bring.")
        total = len(state.units) + self.old_selves(state).count(None)
        if total > limits.UNITS:
            return impossible("limit", "X18", f"That makes {total:,} creatures, past the limit of {limits.UNITS:,}.")
        for unit in self.party:
            if type(unit.sheet) is not game.sheet or type(unit.status) is not game.status:
                return OTHER_GAME
            if fault := unfit(game, unit):
                return fault
        if self.near and not state.board.holds(self.near):
            return impossible("off-mat", "T9", "The party would arrive off the edge of the mat.")
        return FREE

    def resolve(self, step: Step, plan: Plan) -> None:
        if gone := {unit.id for unit in step.state.party() if unit.member in self.absent}:
            step.log_edit(f"Not with the party: {named(step.unit(key) for key in sorted(gone))}.")
            unseat(step, gone)
            remove(step, gone)
        before = step.state
        arrivals = list(self._arrivals(step))
        keys = [unit.id for unit in arrivals]
        step.put(*arrivals)
        step.change(provisional=tuple(key for key in before.provisional if key not in keys))
        if before.mat and (self.near or not self.off_mat):
            _gather(step, [unit for unit in arrivals if not unit.at or (self.near and not unit.waits)], self.near)
        step.log(Announced("The party arrives.", rule="X18"))
        if known := [unit for unit in arrivals if unit.id in before.units]:
            step.log_edit(f"Brought up to date: {named(known)}.")
        for key in keys if before.phase == "fight" else ():
            if key not in before.units:
                seat(step, key, "roll", "")

    def _arrivals(self, step: Step) -> Iterator[Unit]:
        """Yield the arriving units. One that replaces a unit keeps that unit's square, group and hidden flag."""
        selves = self.old_selves(step.state)
        fresh = iter(new_ids(step, "party", selves.count(None)))
        keys = [old.id if old else next(fresh) for old in selves]
        ids = {unit.id: key for unit, key in zip(self.party, keys, strict=True)}
        for unit, old, key in zip(self.party, selves, keys, strict=True):
            effects = tuple(e.but(giver=ids.get(e.giver, ""), sustainer=ids.get(e.sustainer, "")) for e in unit.effects)
            unit = game_of(step.state).fitted_unit(unit.but(effects=effects))
            unit = unit.but(id=key, side=PARTY, summoned=None, at=None, group=None)
            yield unit.but(at=old.at, group=old.group, hidden=old.hidden) if old else unit


def _gather(step: Step, units: list[Unit], near: Square | None) -> None:
    board, moving = step.state.board, {unit.id for unit in units}
    staying = [unit for unit in step.state.units.values() if unit.id not in moving]
    free = FreeSquares(board, staying)
    near = near or gathering_square(board, (unit for unit in staying if not unit.waits), PARTY)
    placed = [unit.but(at=free.take(near, unit.size)) for unit in units]
    step.put(*placed)
    tell_stranded(step, placed)

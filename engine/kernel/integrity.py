"""Checks that the parts of a loaded state agree, so that whatever loads also plays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ..limits import BadInput
from ..model.state import Encounter
from ..model.units import Unit
from ..records import Record
from .fitness import unfit
from .game import AnyGame, game_named


def check(state: Encounter, before: Encounter | None = None) -> None:
    """Raise `BadInput` if the state is inconsistent. Units shared with the valid state `before` are skipped."""
    is_alike = before and (before.game, before.settings, before.board.size) == (
        state.game,
        state.settings,
        state.board.size,
    )
    if fault := next(_faults(state, before.units if before and is_alike else {}), None):
        raise BadInput(fault)


def _faults(state: Encounter, sound: Mapping[str, Unit]) -> Iterator[str]:
    game, board, units = game_named(state.game), state.board, state.units
    foreign = f"Part of it does not belong to {game.title}."
    if type(state.settings) is not game.settings or type(state.play) is not game.game_state:
        yield foreign
    if any(type(turn) is not game.turn for turn in state.turns.values()):
        yield foreign
    if any(type(zone.effect) is not game.effect for zone in state.zones):
        yield foreign
    if (board.ground | state.fog.revealed) > board.grid.all:
        yield "It has ground outside its mat."
    if board.levels and not board.has_sound_levels:
        yield "Its levels overlap."
    for key, unit in () if units is sound else units.items():
        if unit is sound.get(key):
            continue
        sheet = unit.sheet
        if type(sheet) is not game.sheet or type(unit.status) is not game.status:
            yield foreign
        if unit.effects and any(type(effect) is not game.effect for effect in unit.effects):
            yield foreign
        yield from _unplayable(game, (*sheet.repertoire, *sheet.traits, *unit.effects, unit.status))
        if (
            key != unit.id
            or (unit.hp > sheet.hp and unit.hp > unit.full_hp)
            or (unit.at and not board.holds(unit.at, sheet.size))
        ):
            yield f"The id, HP or square of {unit.name} is impossible."
    yield from _unplayable(game, (state.play, state.settings, *state.traps))
    seated = [unit for slot in state.order for unit in slot.units]
    to_act = [*state.due, *state.turns, *(unit for slot in state.order for unit in slot.waiters)]
    if len(set(seated)) < len(seated) or not units.keys() >= set(seated) >= set(to_act):
        yield "Its order names a creature twice, or one that is not there."
    if any(units[unit].waits for unit in seated if units[unit].group):
        yield "Its order has a creature that is dormant or due."
    slots = {slot.id for slot in state.order}
    if len(slots) < len(state.order) or any(not 0 < slot <= state.serial for slot in slots):
        yield "Its order has slots that cannot be told apart."
    if len(set(to_act)) < len(to_act) or (state.slot and state.slot not in slots):
        yield "It is not clear whose turn it is."
    if state.phase != "fight" and to_act:
        yield "It has turns but no fight."


def _unplayable(game: AnyGame, records: Iterable[Record]) -> Iterator[str]:
    return (plan.refusals[0].message for record in records if (plan := unfit(game, record)))

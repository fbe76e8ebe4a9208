"""The GM's hand on the selected units."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.editing import ChangeHp, Hide, LiftEffect, Place
from engine.core.mustering import Add, Recruit, Remove
from engine.core.placing import Room, camp
from engine.core.units import Unit
from engine.limits import BadInput
from engine.records.codec import BadValue
from engine.records.typed import read_number

if TYPE_CHECKING:
    from ..app import App


def _subject(app: App) -> Unit:
    unit = app.desk.subject(app.state)
    if unit is None:
        raise BadInput("Select one unit first.")
    return unit


def select(app: App, unit: str) -> None:
    app.desk.put_down()
    app.desk.selected = (unit,)


def toggle(app: App, unit: str) -> None:
    desk = app.desk
    desk.put_down()
    desk.selected = (
        tuple(other for other in desk.selected if other != unit) if unit in desk.selected else (*desk.selected, unit)
    )


def cycle(app: App, by: str) -> None:
    units = list(dict.fromkeys([*(unit.id for unit in app.state.fighters()), *app.state.units]))
    if units:
        now = app.desk.subject(app.state)
        select(app, units[(units.index(now.id) + int(by)) % len(units)] if now else units[0])
        app.dispatch("play.where", "")


def amount(app: App, _: str, text: str) -> None:
    app.desk.amount = text


def change_hp(app: App, sign: str) -> None:
    try:
        number = read_number(app.desk.amount)
    except BadValue:
        number = -1
    if number < 0 or not isinstance(number, int):
        raise BadInput("The amount must be a whole number, 0 or more.")
    app.do(ChangeHp(app.desk.selected, -number if sign == "-" else number))


def hide(app: App, _: str) -> None:
    selected = app.desk.selected
    app.do(Hide(selected, not all(app.state.units[unit].hidden for unit in selected)))


def gather(app: App, _: str) -> None:
    app.desk.to_place, app.desk.new_map = [app.desk.selected], False
    app.desk.place_next()


def copy(app: App, _: str) -> None:
    units = map(app.state.units.__getitem__, app.desk.selected)
    app.do(Add(tuple(Recruit(u.sheet, u.side, hidden=u.hidden, near=u.at, off_mat=u.at is None) for u in units)))


def remove(app: App, _: str) -> None:
    if app.desk.selected:
        app.do(Remove(app.desk.selected))


def lift_effect(app: App, index: str) -> None:
    app.do(LiftEffect(_subject(app).id, int(index)))


def lift(app: App, _: str) -> None:
    unit, board, units = _subject(app), app.state.board, app.state.units.values()
    at = None if unit.at else Room(board, units).take(camp(board, units, unit.side), unit.size)
    if at == unit.at:
        raise BadInput(f"The mat has no free square for {unit.name}.")
    app.do(Place({unit.id: at}))


def effects(app: App, purpose: str) -> None:
    from ..dialogs.units import Effects

    app.show(Effects(app, app.desk.template if purpose == "zone" else None))


def edit_state(app: App, _: str) -> None:
    from ..dialogs.units import StateEditor

    app.show(StateEditor(app, _subject(app)))


def reorder(app: App, _: str) -> None:
    from ..dialogs.units import Reordering

    app.show(Reordering(app, _subject(app)))


def edit_sheet(app: App, _: str) -> None:
    from ..dialogs.sheets import UnitSheet

    app.show(UnitSheet(app, _subject(app)))


async def library(app: App, _: str) -> None:
    from ..dialogs.library import Library

    dialog = Library(app)
    app.show(dialog)
    await dialog.refresh()


async def keep(app: App, _: str) -> None:
    from ..dialogs.library import keep_sheet

    sheet = await keep_sheet(app, _subject(app).sheet)
    app.inform(f"{sheet.name} is in your library.")

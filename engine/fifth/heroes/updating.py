"""Makes a hero's sheet again from a changed form, keeping what the GM wrote by hand and what the hero has spent.

The old form is made into a sheet once more. Whatever differs between that and the real sheet is the GM's own work.
"""

from __future__ import annotations

from typing import Any

from ...commands.edit_units import Edit
from ...model.units import Sheet, Unit
from ...records import Record
from ...records.record import R
from ...systems.any_game.lengths import fitted_sheet
from ..spells import Spellbook
from .drafts import Draft, draft_of
from .sheets import hero_sheet

_LISTS = ("repertoire", "counters", "traits", "routines", "numbers", "resists", "tags")


def updated_sheet(sheet: Sheet, hero: Draft, book: Spellbook) -> Sheet:
    """Return a hero's sheet as it follows from its changed form."""
    before, after = _made(sheet, draft_of(sheet) or hero, book), _made(sheet, hero, book)
    lists = {name: _merged_list(*(getattr(each, name) for each in (before, sheet, after))) for name in _LISTS}
    typed = {
        name: getattr(after, name) for name in ("speed", "scores") if getattr(after, name) != getattr(before, name)
    }
    return _merged(before, sheet, after).but(**lists, **typed)


def kept_edits(sheet: Sheet, book: Spellbook) -> list[str]:
    """Return the names of the powers of a hero's picks that the GM has edited. Those edits do not follow a level."""
    hero = draft_of(sheet)
    made = _made(sheet, hero, book).repertoire if hero else ()
    return [each.name for each in made if sheet.power_named(each.name) not in (None, each)]


def edit_of(unit: Unit, sheet: Sheet) -> Edit:
    """Return the command that gives a unit its new sheet. It stays short of as many HP and slots as it was."""
    had = {each.name: each.count for each in unit.sheet.counters}
    gained = {each.name: each.count - had.get(each.name, each.count) for each in sheet.counters}
    stock = {
        name: max(0, count + gained.get(name, 0))
        for name, count in unit.stock.items()
        if name in gained or name not in had
    }
    hp = max(1, unit.hp + sheet.hp - unit.sheet.hp) if unit.hp else 0
    return Edit(unit.id, sheet, hp=hp, stock=stock)


def _made(like: Sheet, hero: Draft, book: Spellbook) -> Sheet:
    made = hero_sheet(hero, book)
    return fitted_sheet(made, like.scale) if like.scale else made


def _merged(before: R, own: R, after: R) -> R:
    """Return `after`, with each field that the GM had changed from `before` as the GM has it."""
    return after.but(**{name: value for name, value in vars(own).items() if value != vars(before)[name]})


def _merged_list(before: tuple[Any, ...], own: tuple[Any, ...], after: tuple[Any, ...]) -> tuple[Any, ...]:
    was, has, will = ({getattr(part, "name", part): part for part in each} for each in (before, own, after))
    merged = {}
    for key, part in will.items():
        if key not in was:
            merged[key] = has.get(key, part)
        elif key in has:
            merged[key] = _merged(was[key], has[key], part) if isinstance(part, Record) else part
    return tuple((merged | {key: part for key, part in has.items() if key not in was}).values())

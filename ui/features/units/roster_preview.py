"""How a roster is shown before it is imported: its first rows under their choosers, and the units that they give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from engine.formats.rosters import Choices, Mark, Roster
from engine.formats.rosters.fields import DROPPED, FULL_HP, NAME, NOTED, NOTES, options
from engine.formats.tables import Table
from engine.kernel.game import AnyGame
from engine.model.units import Sheet
from engine.records.schema import editable
from engine.words import listed, titled
from ui.kit.html import Child, Html, h
from ui.kit.widgets import button, icon, select
from ui.mat.miniatures import side_look

_FIRST_ROWS = 4
_MOST_MARKS = 5
_MOST_SHEETS = 8
_MOST_UNITS = 30
_MOST_NUMBERS = 6
_MOST_NAMED = 8
_LONGEST_CELL = 60


def _scrolling(label: str, look: str, head: Child, rows: Child) -> Html:
    table = h("table", h("thead", h("tr", head)), h("tbody", rows))
    return h("div.cells", table, cls=look, role="group", aria_label=label, tabindex=0)


def cells(
    table: Table,
    choices: Choices,
    roster: Roster,
    game: AnyGame,
    shown: Sequence[int],
    choose: Callable[[int, str], None],
) -> Html:
    """The first rows, and the first that have something marked. `shown` are the columns to show."""
    marks = (*roster.doubts, *roster.marks)
    wanted = {mark.row for mark in marks[:_MOST_MARKS]} | {number for number, _ in table.rows[:_FIRST_ROWS]}
    marked = {(mark.row, mark.column): mark.text for mark in marks if mark.row in wanted}

    def chooser(at: int) -> Html:
        fields = (
            (key, game.labels.get(column.label, column.label))
            for key, column in options(table.headings[at], game).items()
        )
        key, title = choices.columns[at], table.title(at)
        uses = ((NOTED, "Into the notes"), (DROPPED, "Leave out"), *fields)
        control = select(uses, key, id=f"column-{at}", aria_label=f"Column {title}", on_input=partial(choose, at))
        return h("th", h("span", title), control, scope="col", cls=key not in (NOTED, DROPPED) and "taken")

    def cell(text: str, mark: str | None, look: str = "") -> Html:
        warning = mark and (icon("triangle-alert"), h("span.unseen", "Marked: "))
        return h("td", warning, text[:_LONGEST_CELL], cls="marked" if mark else look, title=mark)

    rows = (
        h(
            "tr",
            cell(str(number), marked.get((number, None)), "aside"),
            (
                cell(row[at], marked.get((number, at)), "spent" if choices.columns[at] == DROPPED else "")
                for at in shown
            ),
        )
        for number, row in table.rows
        if number in wanted
    )
    corner = h("th", "Column" if table.turned else "Row", scope="col")
    return _scrolling("The first rows", "choosers", (corner, map(chooser, shown)), rows)


def marks(title: str, found: Sequence[Mark], **more: object) -> Child:
    others = len(found) > _MOST_MARKS and h("li", f"And {len(found) - _MOST_MARKS:,} more.")
    lines = h("ul", (h("li", mark.text) for mark in found[:_MOST_MARKS]), others)
    return bool(found) and h("div.caution.remarks", h("b", title), lines, **more)


def unused(table: Table, choices: Choices) -> str:
    """Says what becomes of the columns that fill no field."""

    def named(key: str) -> str:
        columns = (at for at, each in enumerate(choices.columns) if each == key and table.cells(at, 1))
        titles = [f"“{table.title(at)}”" for at in columns]
        others = len(titles) - _MOST_NAMED
        return listed([*titles[:_MOST_NAMED], f"{others:,} more"] if others > 1 else titles)

    said = (
        f"{words}: {titles}."
        for words, key in (("Into the notes", NOTED), ("Left out", DROPPED))
        if (titles := named(key))
    )
    return " ".join(said)


def units(roster: Roster, choices: Choices, game: AnyGame, switch_side: Callable[[int], None] | None) -> Child:
    """With the numbers that the columns fill. Without `switch_side` they are sheets for the library."""
    filled = set(choices.columns) - {NAME, FULL_HP, NOTES}
    fields = editable(game.sheet).items()
    numbers = {name: shape for name, shape in fields if f"sheet.{name}" in filled and shape.kind != "record"}
    shown = list(numbers)[:_MOST_NUMBERS]

    def row(sheet: Sheet, hp: int | None, *more: Child) -> Html:
        own = ("–" if (value := getattr(sheet, name)) is None else str(value) for name in shown)
        values = (*more, sheet.hp if hp in (None, sheet.hp) else f"{hp}/{sheet.hp}", *own)
        notes = h("td.aside", " · ".join(sheet.notes[: 2 * _LONGEST_CELL].splitlines()))
        return h("tr", h("th", sheet.name, scope="row"), (h("td", value) for value in values), notes)

    if switch_side:
        recruits, rows = roster.recruits[:_MOST_UNITS], []
        for each, number in zip(recruits, roster.rows, strict=False):
            label = f"{titled(each.side)}: switch the side of {each.sheet.name}"
            side = button(titled(each.side), partial(switch_side, number), look=side_look(each.side), aria_label=label)
            rows.append(row(each.sheet, each.hp, side, each.count))
        others = roster.units - sum(each.count for each in recruits)
    else:
        rows = [row(sheet, None) for sheet in roster.sheets[:_MOST_SHEETS]]
        others = len(roster.sheets) - len(rows)
    labels = (game.label(numbers[name].field) for name in shown)
    headings = ("Name", *(("Side", "Count") if switch_side else ()), "HP", *labels, "Notes")
    return bool(rows) and (
        h("h3", "The units" if switch_side else "The sheets"),
        switch_side and h("p.aside", "Tap a unit’s side to switch it."),
        _scrolling("What it gives", "results", (h("th", heading, scope="col") for heading in headings), rows),
        others > 0 and h("p.aside", f"And {others:,} more."),
    )

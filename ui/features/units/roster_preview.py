"""How a roster is shown before it is imported: its first rows under their choosers, and the units that they give."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from engine.formats.rosters import Choices, Roster
from engine.formats.rosters.fields import DROPPED, FULL_HP, NAME, NOTED, NOTES, options
from engine.formats.tables import Table
from engine.kernel.game import AnyGame
from engine.model.scale import decimal
from engine.model.units import Sheet
from engine.records.schema import Shape, editable
from engine.words import listed, titled
from ui.features.units.roster_questions import Questions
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
_LONGEST_NOTES = 140


def _scrolling(label: str, look: str, head: Child, rows: Child) -> Html:
    table = h("table", h("thead", h("tr", head)), h("tbody", rows))
    return h("div.cells", table, cls=look, role="group", aria_label=label, tabindex=0)


def cells(
    table: Table,
    choices: Choices,
    questions: Questions,
    game: AnyGame,
    shown: Sequence[int],
    choose: Callable[[int, str], None],
) -> Html:
    """Draw the table's first rows, and the first rows with a marked cell. `shown` are the columns to draw."""
    # The same rows stay as answers come, or the questions below would jump while the GM types.
    asked, marks = ((*each.doubts, *each.marks) for each in (questions.unanswered, questions.roster))
    wanted = {mark.row for mark in asked[:_MOST_MARKS]} | {number for number, _ in table.rows[:_FIRST_ROWS]}
    marked = {(mark.row, mark.column): mark.text for mark in marks if mark.row in wanted}

    def chooser(at: int) -> Html:
        fields = (
            (key, game.forms.labels.get(column.label, column.label))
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


def skipped(roster: Roster) -> str:
    """Name the rows that are no units, such as titles, comments and totals."""
    rows = [f"{number} “{next(filter(None, cells), '')[:24]}”" for number, cells in roster.skipped[:_MOST_NAMED]]
    others = len(roster.skipped) - len(rows)
    named = listed([*rows, f"{others:,} more"] if others else rows)
    return f"Not creatures: {'rows' if len(rows) > 1 else 'row'} {named}." if rows else ""


def unused(table: Table, choices: Choices) -> str:
    """Say what becomes of the columns that fill no field."""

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


def _start_of(notes: str) -> str:
    return notes if len(notes) <= _LONGEST_NOTES else f"{notes[:_LONGEST_NOTES].rstrip()}…"


def _written(value: object, shape: Shape, game: AnyGame) -> str:
    if isinstance(value, (int, float)):
        # Such a field counts squares, but its label names the game's unit.
        return game.scale.number(value) if shape.field.kind == "distance" else decimal(value)
    return "–" if value is None else str(value)


def _assumed(choices: Choices, game: AnyGame) -> str:
    """Say which numbers no column gives, as a GM would not guess that a creature has them."""
    shapes, defaults = editable(game.sheet), game.sheet.DEFAULTS
    lacking = [
        name for name in game.stats if name in shapes and defaults[name] and f"sheet.{name}" not in choices.columns
    ]
    numbers = ", ".join(
        f"{game.forms.label(shapes[n].field)} {_written(defaults[n], shapes[n], game)}" for n in lacking
    )
    return f"What no column gives is as on a new sheet{numbers and f' ({numbers})'}. You can edit that afterwards."


def units(roster: Roster, choices: Choices, game: AnyGame, switch_side: Callable[[int], None] | None) -> Child:
    """Draw the resulting units with the numbers that the columns fill. Without `switch_side`, draw library sheets."""
    filled = set(choices.columns) - {NAME, FULL_HP, NOTES}
    fields = editable(game.sheet).items()
    numbers = {name: shape for name, shape in fields if f"sheet.{name}" in filled and shape.kind != "record"}
    shown = list(numbers)[:_MOST_NUMBERS]
    labels = (
        *(("Side", "Count") if switch_side else ()),
        "HP",
        *(game.forms.label(numbers[name].field) for name in shown),
    )

    def row(sheet: Sheet, hp: int | None, *more: Child, hidden: bool = False) -> Html:
        own = (_written(getattr(sheet, name), numbers[name], game) for name in shown)
        values = (*more, sheet.hp if hp in (None, sheet.hp) else f"{hp}/{sheet.hp}", *own)
        notes = h("td.aside", " · ".join(_start_of(sheet.notes).splitlines()))
        # On a phone each row is a card, whose numbers carry their own labels.
        labelled = (h("td", value, data_label=label) for value, label in zip(values, labels, strict=True))
        return h("tr", h("th", sheet.name, hidden and h("span.aside", " hidden"), scope="row"), labelled, notes)

    if switch_side:
        recruits, rows = roster.recruits[:_MOST_UNITS], []
        for each, number in zip(recruits, roster.rows, strict=False):
            label = f"{titled(each.side)}: switch the side of {each.sheet.name}"
            side = button(titled(each.side), partial(switch_side, number), look=side_look(each.side), aria_label=label)
            rows.append(row(each.sheet, each.hp, side, each.count, hidden=each.hidden))
        others = roster.units - sum(each.count for each in recruits)
    else:
        rows = [row(sheet, None) for sheet in roster.sheets[:_MOST_SHEETS]]
        others = len(roster.sheets) - len(rows)
    headings = ("Name", *labels, "Notes")
    return bool(rows) and (
        h("h3", "The creatures" if switch_side else "The sheets"),
        switch_side and h("p.aside", "Tap a creature’s side to switch it."),
        _scrolling("What it gives", "results", (h("th", heading, scope="col") for heading in headings), rows),
        others > 0 and h("p.aside", f"And {others:,} more."),
        h("p.aside", _assumed(choices, game)),
    )

"""Importing a roster, into the encounter or into the library."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from engine import limits
from engine.formats import rosters
from engine.formats.rosters import distances
from engine.formats.rosters.choices import rolled_initiative
from engine.formats.rosters.fields import COUNT, CURRENT_HP, DROPPED, FULL_HP, NAME, NOTED, SIDE, column_named
from engine.formats.tables import Table
from engine.formats.text import ENCODINGS, NotText
from engine.limits import BadInput
from engine.model.units import FOES, NEUTRAL, PARTY
from engine.words import counted, listed, titled
from ui.browser import dom
from ui.features.units import roster_preview
from ui.features.units.roster_memory import recalled, remember
from ui.features.units.roster_questions import Questions, answer_id
from ui.features.units.sheet_import import SheetImport, captioned_choice, side_choice
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, labelled, select, submit
from ui.mat.framing import Framing
from ui.storage.sheets import StoredSheets

# More rows than this, with columns to spare but no sides or counts, are a bestiary and not an encounter.
_BESTIARY = 100
_COLUMNS_AT_A_TIME = 40
_HEADER_CHOICES = 12


def _caution(words: str, remedy: Child = None) -> Html:
    return h("div.caution.remedied", h("p", words), remedy)


class RosterImport(SheetImport):
    title = "Import a roster"
    help = "bringing-a-spreadsheet"

    def __init__(
        self,
        page: Page,
        framing: Framing,
        sheets: StoredSheets,
        show_library: Callable[[], Awaitable[None]],
        cells: bytes | str,
    ) -> None:
        super().__init__(page, framing, sheets, show_library)
        self.source = rosters.Source(cells)
        self.sheet, self.encoding = self.source.first_sheet(page.game), ""
        # The row of the headings, once the GM has chosen it.
        self.header: int | None = None
        self._open(is_first=True)

    def _open(self, is_first: bool = False) -> None:
        """Find the table afresh. If there is none, `problem` says why, as another sheet or encoding may have one."""
        game, self.problem = self.page.game, ""
        try:
            self.table = self.source.table(game, self.sheet, self.encoding, self.header)
        except BadInput as error:
            if is_first and not (
                len(self.source.sheets) > 1 or (isinstance(error, NotText) and self.source.has_encoding)
            ):
                raise
            self.table, self.problem = Table([], []), str(error)
        if self.header is None:
            table = self.table
            self.asks_header = bool(table.rows) and not table.turned and bool(table.remarks or not table.header)
        self.guessed, self.questions = rosters.guess(self.table, game), Questions()
        self.choices = recalled(self.table, game, self.guessed)
        self._read(self.choices)
        self.was_recalled, self.most_columns = self.choices != self.guessed, _COLUMNS_AT_A_TIME
        columns = set(self.choices.columns)
        rows = len(self.roster.sheets) + len({doubt.row for doubt in self.roster.doubts})
        is_bestiary = rows > _BESTIARY and NOTED in columns and not columns & {SIDE, COUNT}
        self.place_for = "library" if is_bestiary or rows > limits.UNITS else "encounter"
        if not is_first:
            self.page.dismiss_notice()

    def _read(self, chosen: rosters.Choices) -> None:
        changed = {at for at, key in enumerate(self.choices.columns) if key != chosen.columns[at]}
        self.choices, self.reader = chosen, rosters.RosterReader(self.table, chosen, self.page.game)
        self.questions.ask(self.reader, changed)

    @property
    def roster(self) -> rosters.Roster:
        return self.questions.roster

    def choose_sheet(self, sheet: str) -> None:
        self.sheet, self.header = sheet, None
        self._open()

    def choose_encoding(self, encoding: str) -> None:
        self.encoding, self.header = encoding, None
        self._open()

    def choose_header(self, number: str) -> None:
        self.header = int(number)
        self._open()

    def choose_column(self, index: int, key: str) -> None:
        self._read(self.choices.with_column(index, key))
        self.page.dismiss_notice()

    def ask_for_hp(self) -> None:
        """Add an empty HP column, so that the GM is asked for each row's HP."""
        table, end = self.table, len(self.table.headings)
        rows = [(number, [*cells[:end], "", *cells[end:]]) for number, cells in table.rows]
        self.table = table._replace(headings=[*table.headings, "HP"], rows=rows)
        self.guessed = self.guessed._replace(columns=(*self.guessed.columns, FULL_HP))
        self._read(self.choices._replace(columns=(*self.choices.columns, FULL_HP)))

    def choose_side(self, side: str) -> None:
        self._read(self.choices._replace(side=side, sides={}))

    def switch_side(self, row: int) -> None:
        side = self.roster.recruits[self.roster.rows.index(row)].side
        self._read(self.choices._replace(sides={**self.choices.sides, row: FOES if side == PARTY else PARTY}))

    def choose_unit(self, unit: str) -> None:
        self._read(self.choices._replace(unit=unit))
        self.page.dismiss_notice()

    def choose_dice(self, how: str) -> None:
        self._read(self.choices._replace(seed=dom.random_seed() if how == "rolled" else None))

    def show_more_columns(self) -> None:
        self.most_columns += _COLUMNS_AT_A_TIME

    def _source_choices(self) -> Child:
        """Draw the choices of sheet, encoding and header row, each only if it is in doubt."""
        source, table = self.source, self.table
        sheets = len(source.sheets) > 1 and [(name, name) for name in source.sheets]
        encodings = source.has_encoding and [("", "As guessed"), *ENCODINGS.items()]
        rows = range(1, max(_HEADER_CHOICES, table.header) + 1)
        headers = self.asks_header and [("0", "No row"), *((str(number), f"Row {number}") for number in rows)]
        header = str(table.header if self.header is None else self.header)
        fields = [
            labelled(label, select(options, chosen, id=f"roster-{key}", on_input=choose))
            for key, label, options, chosen, choose in (
                ("sheet", "Sheet", sheets, self.sheet, self.choose_sheet),
                ("encoding", "Encoding, if letters look wrong", encodings, self.encoding, self.choose_encoding),
                ("header", "The headings are in", headers, header, self.choose_header),
            )
            if options
        ]
        return bool(fields) and h("div.options", fields)

    def _unit_choice(self) -> Child:
        """Draw the choice of unit, if any distances are bare numbers."""
        if not (usual := self.reader.distances.usual):
            return None
        units = dict.fromkeys((self.page.game.scale.many, distances.SQUARES, distances.FEET, distances.METRES, usual))
        offered = ((unit, titled(unit)) for unit in units if unit != distances.UNKNOWN)
        return captioned_choice("Distances are in", offered, usual, self.choose_unit)

    def _options(self) -> Html:
        ways, way = (("average", "Average"), ("rolled", "Rolled")), "average" if self.choices.seed is None else "rolled"
        return h(
            "div.options",
            self.place_choice(),
            self.on_mat and SIDE not in self.choices.columns and side_choice(self.choices.side, self.choose_side),
            self.roster.has_dice and captioned_choice("HP and counts given as dice", ways, way, self.choose_dice),
            self._unit_choice(),
            self.on_mat and self.place_field(),
        )

    def _cautions(self) -> Iterator[Html]:
        roster, page, columns = self.roster, self.page, self.choices.columns
        if roster.sheets and not {FULL_HP, CURRENT_HP} & {*columns}:
            words = f"No column is taken for HP, so each has {page.game.sheet.DEFAULTS['hp']}."
            yield _caution(words, button("Type their HP", self.ask_for_hp))
        field = column_named("initiative", page.game)
        for at, key in enumerate(columns):
            if field and field.key not in columns and key == NOTED and rolled_initiative(self.table, at, page.game):
                words = f"“{self.table.title(at)}” looks already rolled, so it only goes into the notes."
                yield _caution(words, button("They are bonuses", partial(self.choose_column, at, field.key)))
        known = {PARTY, FOES, NEUTRAL, *(unit.side for unit in page.state.units.values())}
        new = listed(f"“{side}”" for side in dict.fromkeys(r.side for r in roster.recruits) if side not in known)
        if new and self.on_mat:
            yield _caution(f"A side of its own, hostile to both the party and the foes: {new}.")

    def body(self) -> Child:
        if self.problem:
            return self._source_choices(), h("p.caution.stop", self.problem, role="alert")
        table, chosen, roster, game = self.table, self.choices, self.roster, self.page.game
        columns = [at for at, key in enumerate(self.guessed.columns) if key != DROPPED or table.cells(at, 1)]
        shown, others = columns[: self.most_columns], len(columns) - self.most_columns
        remembered = "The columns are as you chose last time. " if self.was_recalled else ""
        name_at = chosen.columns.index(NAME) if NAME in chosen.columns else 0
        return (
            self._source_choices(),
            roster_preview.cells(table, chosen, self.questions, game, shown, self.choose_column),
            others > 0 and h("div.row", button(f"Show more columns ({others:,})", self.show_more_columns)),
            h("p.aside", remembered, roster_preview.unused(table, chosen), " ", roster_preview.skipped(roster)),
            bool(roster.fault) and h("p.caution.stop", roster.fault, role="alert"),
            (self.questions.view(table, name_at, waits) for waits in (True, False)),
            self._cautions(),
            self._options(),
            roster_preview.units(roster, chosen, game, self.switch_side if self.on_mat else None),
        )

    def footer(self) -> Child:
        roster = self.roster
        tally = self.tally(roster.units, len(roster.sheets))
        waiting = roster.doubts and f", and {self._waiting_rows()} waiting"
        return h("span.says", tally, waiting or None, role="status"), submit("Import", autofocus=True)

    def _waiting_rows(self) -> str:
        rows = {doubt.place[0] if doubt.place else -doubt.row for doubt in self.roster.doubts}
        return counted(len(rows), "column" if self.table.turned else "row")

    async def submit(self) -> None:
        roster = self.roster
        if self.problem or roster.fault:
            raise BadInput(self.problem or roster.fault)
        if not roster.doubts:
            await self._take()
            return
        first = roster.doubts[0]
        remedy = "Answer it above" if first.place else "Mend the file"
        rest = ((f"Leave out {self._waiting_rows()}", self._take),) if roster.sheets else ()
        if first.place:
            dom.offer_to_type(f"#{answer_id(first.place)}")
        self.page.tell(Notice(f"{first.text} {remedy}, or choose another use for the column.", rest))

    async def _take(self) -> None:
        if self.on_mat and not self.roster.recruits:
            raise BadInput("Every count is 0, so there is no creature to add.")
        await self.bring(self.roster.recruits, self.roster.sheets)

    def imported(self) -> None:
        remember(self.table, self.page.game, self.guessed, self.choices)

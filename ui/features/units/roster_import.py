"""Importing a roster, into the encounter or into the library."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable

from engine import limits
from engine.formats import rosters
from engine.formats.rosters.cells import unit_under
from engine.formats.rosters.fields import COUNT, DROPPED, FULL_HP, NOTED, SIDE, column_named
from engine.limits import BadInput
from engine.model.units import FOES, NEUTRAL, PARTY
from engine.words import counted, listed, titled
from ui.browser import dom
from ui.features.units import roster_preview
from ui.features.units.joining import Joining
from ui.features.units.roster_memory import recalled, remember
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, choices, submit
from ui.mat.framing import Framing
from ui.storage.sheets import StoredSheets, key_of

# More rows than this, with columns to spare but no sides or counts, are a bestiary and not an encounter.
_BESTIARY = 100
_COLUMNS_AT_A_TIME = 40


def _choice(caption: str, options: Iterable[tuple[str, str]], chosen: str, choose: Callable[[str], None]) -> Html:
    return h("div.field", h("span.caption", caption), choices(caption, options, chosen, choose))


class RosterImport(Joining):
    title = "Import a roster"
    look = "wide roster"
    help = "bringing-a-spreadsheet"

    def __init__(
        self,
        page: Page,
        framing: Framing,
        sheets: StoredSheets,
        show_library: Callable[[], Awaitable[None]],
        cells: bytes | str,
    ) -> None:
        super().__init__(page, framing)
        self.sheets, self.show_library = sheets, show_library
        self.table = rosters.table_in(cells, page.game)
        self.guessed = rosters.guess(self.table, page.game)
        self._read(chosen := recalled(self.table, page.game, self.guessed))
        self.was_recalled = chosen != self.guessed
        self.most_columns, self.storing = _COLUMNS_AT_A_TIME, False
        columns = set(chosen.columns)
        is_bestiary = len(self.roster.sheets) > _BESTIARY and NOTED in columns and not columns & {SIDE, COUNT}
        self.place_for = "library" if is_bestiary or len(self.roster.sheets) > limits.UNITS else "encounter"

    def _read(self, chosen: rosters.Choices) -> None:
        self.choices = chosen
        self.roster = rosters.roster_of(self.table, chosen, self.page.game)

    def choose_column(self, index: int, key: str) -> None:
        self._read(self.choices.with_column(index, key))
        self.page.dismiss_notice()

    def choose_side(self, side: str) -> None:
        self._read(self.choices._replace(side=side, sides={}))

    def switch_side(self, row: int) -> None:
        side = self.roster.recruits[self.roster.rows.index(row)].side
        self._read(self.choices._replace(sides={**self.choices.sides, row: FOES if side == PARTY else PARTY}))

    def choose_unit(self, unit: str) -> None:
        self._read(self.choices._replace(unit="" if unit == self._own_unit else unit))

    def choose_dice(self, how: str) -> None:
        self._read(self.choices._replace(seed=dom.random_seed() if how == "rolled" else None))

    def choose_place(self, place: str) -> None:
        self.place_for = place
        self.page.dismiss_notice()

    def show_more_columns(self) -> None:
        self.most_columns += _COLUMNS_AT_A_TIME

    @property
    def _on_mat(self) -> bool:
        return self.place_for == "encounter"

    @property
    def _own_unit(self) -> str:
        return self.page.game.scale.many

    def _unit_choice(self) -> Child:
        """Only for speeds that are bare numbers."""
        speed, columns = column_named("speed", self.page.game), self.choices.columns
        if not speed or speed.key not in columns or unit_under(self.table, columns.index(speed.key)):
            return None
        units = ((unit, titled(unit)) for unit in dict.fromkeys((self._own_unit, "squares", "feet", "metres")))
        return _choice("Distances are in", units, self.choices.unit or self._own_unit, self.choose_unit)

    def _options(self) -> Html:
        places = (("encounter", "This encounter"), ("library", "The library"))
        sides = [(side, titled(side)) for side in (PARTY, FOES, NEUTRAL)]
        ways, way = (("average", "Average"), ("rolled", "Rolled")), "average" if self.choices.seed is None else "rolled"
        return h(
            "div.options",
            _choice("Put them in", places, self.place_for, self.choose_place),
            self._on_mat
            and SIDE not in self.choices.columns
            and _choice("Side", sides, self.choices.side, self.choose_side),
            self.roster.has_dice and _choice("HP given as dice", ways, way, self.choose_dice),
            self._unit_choice(),
            self._on_mat and self.place_field(),
        )

    def _cautions(self) -> list[str]:
        roster, page = self.roster, self.page
        known = {PARTY, FOES, NEUTRAL, *(unit.side for unit in page.state.units.values())}
        new = listed(f"“{side}”" for side in dict.fromkeys(r.side for r in roster.recruits) if side not in known)
        usual = page.game.sheet.DEFAULTS["hp"]
        no_hp = (
            FULL_HP not in self.choices.columns and roster.sheets and all(each.hp == usual for each in roster.sheets)
        )
        cautions = (
            f"No column is taken for HP, so each has {usual}." if no_hp else "",
            f"A side of its own, hostile to both the party and the foes: {new}." if new and self._on_mat else "",
        )
        return [words for words in cautions if words]

    def body(self) -> Child:
        table, chosen, roster, game = self.table, self.choices, self.roster, self.page.game
        columns = [at for at, key in enumerate(self.guessed.columns) if key != DROPPED or table.cells(at, 1)]
        shown, others = columns[: self.most_columns], len(columns) - self.most_columns
        remembered = "The columns are as you chose last time. " if self.was_recalled else ""
        return (
            roster_preview.cells(table, chosen, roster, game, shown, self.choose_column),
            others > 0 and h("div.row", button(f"Show more columns ({others:,})", self.show_more_columns)),
            h("p.aside", remembered, roster_preview.unused(table, chosen)),
            bool(roster.fault) and h("p.caution.stop", roster.fault, role="alert"),
            roster_preview.marks("These could be read in two ways", roster.doubts, role="alert", cls="stop"),
            roster_preview.marks("A cell that cannot be read takes its default", roster.marks),
            (h("p.caution", words) for words in self._cautions()),
            self._options(),
            roster_preview.units(roster, chosen, game, self.switch_side if self._on_mat else None),
        )

    def footer(self) -> Child:
        roster = self.roster
        tally = (
            f"{counted(roster.units, 'unit')} for this encounter"
            if self._on_mat
            else f"{counted(len(roster.sheets), 'sheet')} for the library"
        )
        return h("span.says", tally, role="status"), submit("Import", autofocus=True)

    async def submit(self) -> None:
        roster = self.roster
        if roster.fault:
            raise BadInput(roster.fault)
        if not roster.doubts:
            await self._take()
            return
        rows = counted(len({doubt.row for doubt in roster.doubts}), "column" if self.table.turned else "row")
        rest = ((f"Leave out {rows}", self._take),) if roster.sheets else ()
        self.page.tell(Notice(f"{roster.doubts[0].text} Mend the file, or choose another use for the column.", rest))

    async def _take(self) -> None:
        if not self._on_mat:
            await self._keep()
        elif (total := self.roster.units + len(self.page.state.units)) > limits.UNITS:
            too_many = f"That makes {total:,} units, past the limit of {limits.UNITS:,}."
            self.page.tell(Notice(too_many, (("Put them in the library", self._keep),)))
        elif not self.roster.recruits:
            raise BadInput("Every count is 0, so there is no unit to add.")
        elif self.enlist(self.roster.recruits):
            remember(self.table, self.page.game, self.guessed, self.choices)
            self.ask_where()

    async def _keep(self) -> None:
        # A second tap may come while the first is still writing.
        if self.storing:
            return
        self.storing = True
        try:
            new = await self.sheets.keep_all(self.roster.sheets)
        finally:
            self.storing = False
        remember(self.table, self.page.game, self.guessed, self.choices)

        async def take_out() -> None:
            await self.sheets.remove(map(key_of, new))
            await self.show_library()

        await self.show_library()
        known = len(self.roster.sheets) - len(new)
        said = f"{counted(len(new), 'new sheet')} in your library." + (f" It had the other {known:,}." if known else "")
        self.page.inform(said, *([("Take them out", take_out)] if new else []))

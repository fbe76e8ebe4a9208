"""The library: the GM's own sheets and the starters, and adding units from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from engine.core.mustering import Add, Recruit
from engine.core.units import FOES, NEUTRAL, PARTY, Sheet
from engine.words import counted, titled

from ..browser.database import StorageError
from ..html import Child, Html, h
from ..views.miniatures import token
from ..views.widgets import button, checkbox, choices, icon_button, labelled, search_box, select, submit
from . import Dialog
from .sheets import SheetEditor

if TYPE_CHECKING:
    from ..app import App


def free_name(sheet: Sheet, kept: Iterable[Sheet]) -> Sheet:
    """The sheet under a name that overwrites none of its game's."""
    taken = {other.name for other in kept if type(other) is type(sheet)}
    names = (sheet.name if number == 1 else f"{sheet.name[:70]} ({number})" for number in range(1, len(taken) + 2))
    return sheet.but(name=next(name for name in names if name not in taken))


async def keep_sheet(app: App, sheet: Sheet, instead_of: Sheet | None = None) -> Sheet:
    kept = [other for other in await app.shelf.sheets() if other != instead_of]
    sheet = sheet if sheet in kept else free_name(sheet, kept)
    await app.shelf.keep_sheet(sheet, instead_of)
    return sheet


class Joining(Dialog):
    """Adds units, asking in a fight where they come in the order."""

    place = "roll"
    newcomers: tuple[str, ...] = ()

    def placed(self, _: str, place: str) -> None:
        self.place = place

    def place_field(self) -> Child:
        app = self.app
        if app.state.phase != "fight":
            return None
        relations = ("before", "with", "after") if app.game.shares_slots else ()
        beside = (
            (f"{how} {unit.id}", f"{how.title()} {unit.name}") for unit in app.state.fighters() for how in relations
        )
        options = (("roll", "Roll initiative"), ("out", "Not yet: no turn"), *beside)
        return labelled("Place in the order", select(options, self.place, id="place", data_input=".placed"))

    def enlist(self, recruits: Sequence[Recruit]) -> bool:
        relation, _, other = self.place.partition(" ")
        before = self.app.state.units
        done = self.app.do(Add(tuple(recruits), cast(Any, relation), other))
        self.newcomers += tuple(unit for unit in self.app.state.units if unit not in before)
        return done

    def ask_where(self) -> None:
        app = self.app
        units = [app.state.units[unit] for unit in self.newcomers if unit in app.state.units]
        app.desk.ask_where(app.state, units)
        if not app.desk.gathering:
            app.display.framing.show_newcomers(units)

    def close(self, _: str = "") -> None:
        self.ask_where()
        super().close()


class Library(Joining):
    title = "Add units"
    look = "wide steady"
    stays = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.own: list[Sheet] = []
        self.search, self.hidden, self.added = "", False, ""
        self.side = FOES if any(unit.side == PARTY for unit in app.state.units.values()) else PARTY

    async def refresh(self) -> None:
        # The starters serve even where storage does not.
        with suppress(StorageError):
            self.own = [sheet for sheet in await self.app.shelf.sheets() if type(sheet) is self.app.game.sheet]

    def _sheet(self, key: str) -> Sheet:
        """A key is "own" or "starter", and the name."""
        kind, _, name = key.partition(" ")
        return next(sheet for sheet in (self.own if kind == "own" else self.app.game.starters) if sheet.name == name)

    def searched(self, _: str, text: str) -> None:
        self.search = text

    def choose_side(self, side: str) -> None:
        self.side = side

    def toggle_hidden(self, *_: str) -> None:
        self.hidden = not self.hidden

    def add_sheet(self, sheet: Sheet, count: int = 1) -> None:
        if self.enlist([Recruit(sheet, self.side, count=count, hidden=self.hidden)]):
            self.added = f"Added {count} × {sheet.name}. "

    def add(self, key: str) -> None:
        count, _, key = key.partition(" ")
        self.add_sheet(self._sheet(key), int(count))

    def edit(self, key: str) -> None:
        sheet = self._sheet(key) if key else self.app.game.sheet("New unit")
        self.app.show(LibrarySheet(self, sheet, key.startswith("own ")))

    async def delete(self, key: str) -> None:
        sheet = self._sheet(key)

        async def restore() -> None:
            await keep_sheet(self.app, sheet)
            await self.refresh()

        await self.app.shelf.keep_sheet(None, instead_of=sheet)
        await self.refresh()
        self.app.inform(f"{sheet.name} is out of the library.", ("Put it back", restore))

    def _row(self, kind: str, sheet: Sheet) -> Html:
        app, key = self.app, f"{kind} {sheet.name}"
        facts = " · " + "".join(app.game.facts(sheet, app.state.settings)[:1])
        adding = (
            button(f"+{count}", ".add", f"{count} {key}", aria_label=f"Add {count} {sheet.name}", look="square")
            for count in (1, 3, 6)
        )
        return h(
            "li",
            token(sheet.name, self.side, sheet.icon, app.shelf.images.address(sheet.portrait)),
            h("span.words", h("b", sheet.name), h("small", f"{sheet.hp} HP", h("span.wide-only", facts))),
            kind == "own" and icon_button(f"Delete {sheet.name}", ".delete", "trash-2", key),
            icon_button(f"Edit {sheet.name}", ".edit", "pencil", key),
            adding,
        )

    def body(self) -> Child:
        app, wanted = self.app, self.search.casefold().strip()
        sides = dict.fromkeys([PARTY, FOES, NEUTRAL, *(unit.side for unit in app.state.units.values())])
        search = search_box(self.search, "Search the library", "Search")
        lists = []
        for kind, title, sheets in (("own", "Your sheets", self.own), ("starter", "Starters", app.game.starters)):
            if rows := [
                self._row(kind, sheet) for sheet in sheets if wanted in f"{sheet.name} {sheet.notes}".casefold()
            ]:
                lists.append((h("h3", title), h("ul.list", rows)))
        side = choices("Side", ((side, titled(side)) for side in sides), self.side, ".choose_side")
        return (
            h("div.row.sticky", side, checkbox("Hidden", self.hidden, data_input=".toggle_hidden"), search),
            self.place_field(),
            h("div", lists or h("p.empty", "No sheet matches.")),
        )

    def footer(self) -> Child:
        tally = h("span.says", self.added, counted(len(self.app.state.units), "unit"), " in all", role="status")
        return (
            tally,
            button("Spreadsheet", "files.roster", symbol="table"),
            button("New sheet", ".edit", "", "plus"),
            button("Done", ".close", look="primary"),
        )


class LibrarySheet(SheetEditor):
    title = "A sheet for the library"

    def __init__(self, library: Library, sheet: Sheet, own: bool) -> None:
        super().__init__(library.app, sheet)
        self.back = self.library = library
        self.original, self.side = sheet if own else None, library.side

    async def save(self, _: str) -> None:
        await keep_sheet(self.app, self.checked(), self.original)
        await self.library.refresh()
        self.close()

    async def submit(self, _: str) -> None:
        sheet = self.checked()
        self.close()
        self.library.add_sheet(sheet)
        await keep_sheet(self.app, sheet, self.original)
        await self.library.refresh()

    def footer(self) -> Child:
        return button("Save", ".save"), submit("Save and add")

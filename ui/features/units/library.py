"""The library: the GM's own sheets, the bestiary and the starters, and adding units from them."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from engine.commands.add_units import Recruit
from engine.fifth.fitting import plays_fifth_edition, takes_monsters
from engine.limits import BadInput
from engine.model.summary import side_name
from engine.model.units import FOES, NEUTRAL, PARTY, Sheet
from engine.searching import Wanted, plain_words, wanted
from engine.words import counted, listed, titled
from ui.browser import device, dom
from ui.browser.database import StorageError
from ui.features.units.editor.bench import TakeSheet
from ui.features.units.fifth_rules import FifthRules
from ui.features.units.joining import Joining
from ui.features.units.library_search import Found, Source, find
from ui.kit.actions import Action
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button, checkbox, choices, icon_button, search_box
from ui.mat.framing import Framing
from ui.mat.miniatures import token
from ui.storage.sheets import Entry, StoredSheets, key_of

if TYPE_CHECKING:
    from engine.fifth.bestiary import Bestiary, Monster

# A bestiary is shown this many at a time, so that a search keeps up with typing.
_AT_A_TIME = 20
# What parts the kinds in "3 ghouls, 2 wolves and a troll". Unless a count follows, it may be part of a name.
_JOINT = re.compile(r"(?i)(?:, and|[,;]| and) +")
_NEXT_KIND = re.compile(_JOINT.pattern + "(?=(?:[0-9]+|an?) )")


class Library(Joining):
    title = "Add creatures"
    look = "wide steady library"
    stays = True
    help = "preparing"
    takes_pasted_text = True

    def __init__(
        self, page: Page, framing: Framing, sheets: StoredSheets, spreadsheets: Action, send: TakeSheet
    ) -> None:
        super().__init__(page, framing)
        self.sheets, self.spreadsheets, self._send = sheets, spreadsheets, send
        self.own: list[Entry] = []
        self.most = _AT_A_TIME
        self.search, self.hidden, self.added = "", False, ""
        self.side = FOES if any(unit.side == PARTY for unit in page.state.units.values()) else PARTY
        self.has_chosen_side = False
        self.bestiary: Bestiary | None = None
        # Why the bestiary is missing, if its download has failed.
        self.fault = ""
        self.rules = FifthRules(page)
        self._is_read = False

    def shown(self) -> None:
        # On a tablet or a phone, the keyboard would cover the list.
        if not device.matches("(pointer: coarse)"):
            dom.offer_to_type("#search")

    async def refresh(self) -> None:
        # The starter sheets still work when storage fails.
        with suppress(StorageError):
            self.own = await self.sheets.entries(self.page.game)
        if takes_monsters(self.page.state) and not self.bestiary:
            from ui.kit.bestiary_file import fetch_bestiary

            # The GM's own sheets do not wait for the download.
            self.page.redraw()
            try:
                self.bestiary, self.fault = await fetch_bestiary(), ""
            except BadInput as error:
                self.fault = str(error)
        self._is_read = True

    def _kinds_typed(self, typed: str) -> list[Wanted]:
        """Return each kind that is asked for. A sheet of the GM's may have a name that starts with a number."""
        name = typed.strip().casefold()
        if name[:1].isdigit() and any(entry.name.casefold() == name for entry in self.own):
            return [Wanted(1, name)]
        kinds: list[Wanted] = []
        for part in _NEXT_KIND.split(typed):
            pieces = [piece for piece in _JOINT.split(part) if plain_words(piece)]
            is_one_name = len(pieces) < 2 or self._found(wanted(part).text).order
            kinds += map(wanted, [part] if is_one_name else pieces)
        return kinds

    def _found(self, text: str) -> Found:
        page = self.page
        return find(text, self.own, self.bestiary, page.game.forms.starters, plays_fifth_edition(page.state))

    async def _find(self, key: str) -> tuple[Sheet, Entry | None]:
        """Return a sheet as it is now, with its entry if it is the GM's. A key is its `Source`, and the name."""
        source, _, name = key.partition(" ")
        if source == "monster" and self.bestiary:
            return self.bestiary.sheet(name), None
        if source == "starter":
            return next(sheet for sheet in self.page.game.forms.starters if sheet.name == name), None
        entry = shown = next((entry for entry in self.own if entry.name == name), None)
        # Another tab may have changed it since the list was drawn.
        with suppress(StorageError):
            entry = shown and await self.sheets.current(shown)
        if entry is not shown:
            await self.refresh()
        if not (entry and entry.sheet):
            raise BadInput(f"{name} is no longer in your library.")
        return entry.sheet, entry

    def searched(self, text: str) -> None:
        self.search, self.most = text, _AT_A_TIME

    def show_more(self) -> None:
        self.most += 5 * _AT_A_TIME

    def choose_side(self, side: str) -> None:
        self.side, self.has_chosen_side = side, True

    def _side_for(self, key: str) -> str:
        """Return the side that a sheet joins. Until the GM chooses one, a monster is a foe even on an empty mat."""
        source, _, name = key.partition(" ")
        is_monster = source == "monster" or (source == "starter" and name not in self.page.game.forms.starter_heroes)
        return FOES if is_monster and not self.has_chosen_side else self.side

    def toggle_hidden(self, _: str) -> None:
        self.hidden = not self.hidden

    def _add_all(self, recruits: list[Recruit]) -> bool:
        if done := self.enlist(recruits):
            sides = {each.side for each in recruits}
            where = f" to {side_name(*sides).lower()}" if len(sides) == 1 else ""
            self.added = f"Added {listed(f'{each.count} × {each.sheet.name}' for each in recruits)}{where}. "
        return done

    def add_sheet(self, sheet: Sheet, side: str) -> None:
        self._add_all([Recruit(sheet, side, hidden=self.hidden)])

    async def _recruit(self, key: str, count: int) -> Recruit:
        side = self._side_for(key)
        return Recruit((await self._find(key))[0], side, count=count, hidden=self.hidden)

    async def add(self, key: str, count: int) -> None:
        self._add_all([await self._recruit(key, count)])

    def submit(self) -> object:
        """Add the best match for what is typed. The box is emptied at once, as the GM may be typing the next kind."""
        if not plain_words(typed := self.search):
            return None
        self._type("")
        return self._add_typed(typed)

    def _type(self, text: str) -> None:
        self.searched(text)
        # Drawing leaves alone the control that has the focus.
        dom.by_id("search").value = text

    async def _add_typed(self, typed: str) -> None:
        done = False
        try:
            if not self._is_read:
                await self.refresh()
            done = self._add_all([await self._best_match(kind) for kind in self._kinds_typed(typed)])
        finally:
            if not done and not self.search and self.page.dialog is self:
                self._type(typed)

    async def _best_match(self, kind: Wanted) -> Recruit:
        found = self._found(kind.text)
        if not found.order:
            raise BadInput(self.fault or f"Nothing matches “{kind.text}”.")
        if not kind.how_many:
            raise BadInput("The count is 0, so there is no creature to add.")
        return await self._recruit(found.best, kind.how_many)

    async def edit(self, key: str) -> None:
        from ui.features.units.library_sheet import LibrarySheet
        from ui.features.units.sheet_editor import bench_for

        new = self.page.game.sheet("New creature")
        sheet, entry = await self._find(key) if key else (new, None)

        async def keep(edited: Sheet) -> Sheet:
            kept = await (self.sheets.edit(entry, edited, self.page.game.fitted) if entry else self.sheets.keep(edited))
            await self.refresh()
            # A number that the library adds to a name is no part of the sheet that the GM wrote.
            return kept.but(name=edited.name) if edited.name != sheet.name or not entry else kept

        side = self._side_for(key)
        bench = bench_for(self.page, self.sheets, side)
        bench.over(LibrarySheet(bench, sheet, keep, partial(self.add_sheet, side=side), self._send))

    async def new_hero(self) -> None:
        from ui.features.units.hero_form import HeroForm
        from ui.kit.bestiary_file import fetch_bestiary

        async def take(sheet: Sheet) -> None:
            self.add_sheet(sheet, self.side if self.has_chosen_side else PARTY)
            await self.sheets.keep(sheet)
            await self.refresh()

        form = HeroForm(self.page, (await fetch_bestiary()).spells, take)
        form.back = self
        self.page.show(form)

    async def delete(self, key: str) -> None:
        sheet, _ = await self._find(key)

        async def restore() -> None:
            await self.sheets.keep(sheet)
            await self.refresh()

        await self.sheets.remove([key_of(sheet)])
        await self.refresh()
        self.page.inform(f"{sheet.name} is out of the library.", ("Put it back", restore))

    async def delete_found(self) -> None:
        found = self._found(self._kinds_typed(self.search)[-1].text).own

        async def restore() -> None:
            await self.sheets.keep_all(entry.sheet for entry in found if entry.sheet)
            await self.refresh()

        async def delete() -> None:
            await self.sheets.remove(entry.key for entry in found)
            await self.refresh()
            self.page.inform(f"Deleted {counted(len(found), 'sheet')}.", ("Put them back", restore))

        self.page.tell(Notice(f"Delete {counted(len(found), 'sheet')} from your library?", (("Delete them", delete),)))

    def _row(self, source: Source, name: str, face: Html, facts: Child, count: int) -> Html:
        key = f"{source} {name}"
        # Beside Delete, a phone has no room for the third button and the name.
        usual = ((1, "square"), (3, "square"), (6, "square wide-only" if source == "own" else "square"))
        adding = (
            button(f"+{number}", partial(self.add, key, number), aria_label=f"Add {number} {name}", look=look)
            for number, look in (((count, ""),) if count > 1 else usual)
        )
        return h(
            "li",
            face,
            h("span.words", h("b", name), h("small", facts)),
            source == "own" and icon_button(f"Delete {name}", partial(self.delete, key), "trash-2"),
            icon_button(f"Edit {name}", partial(self.edit, key), "pencil"),
            adding,
        )

    def _sheet_row(self, source: Source, sheet: Sheet, count: int) -> Html:
        page, side = self.page, self._side_for(f"{source} {sheet.name}")
        facts = " · " + "".join(page.game.forms.facts(page.game.fitted(sheet), page.state.settings)[:1])
        face = token(sheet.name, side, sheet.icon, self.sheets.images.address(sheet.portrait))
        return self._row(source, sheet.name, face, (f"{sheet.hp} HP", h("span.wide-only", facts)), count)

    def _monster_row(self, monster: Monster, count: int) -> Html:
        face = token(monster.name, self._side_for("monster"), monster.icon, "")
        more = f" · AC {monster.defence} · {monster.kind}"
        facts = (f"CR {monster.challenge} · {monster.hp} HP", h("span.wide-only", more))
        return self._row("monster", monster.name, face, facts, count)

    def _further(self, shown: int, total: int, *buttons: Child) -> Child:
        more = total > self.most and button("Show more", self.show_more)
        return total > _AT_A_TIME and h("div.row.further", h("p.aside", f"{shown:,} of {total:,}"), more, buttons)

    def _own_list(self, found: Found, count: int) -> Child:
        rows = [self._sheet_row("own", entry.sheet, count) for entry in found.own[: self.most] if entry.sheet]
        delete = button(f"Delete all {len(found.own):,}", self.delete_found, "trash-2")
        return bool(rows) and (
            h("h3", "Your sheets"),
            h("ul.list", rows),
            self._further(len(rows), len(found.own), delete),
        )

    def _monsters(self, found: Found, count: int) -> Child:
        rows = [self._monster_row(monster, count) for monster in found.monsters[: self.most]]
        return (
            h("h3", "Bestiary"),
            self.rules.offer(),
            h("ul.list", rows),
            self._further(len(rows), len(found.monsters)),
            h("p.aside.attribution", self.bestiary.attribution) if self.bestiary else None,
        )

    def _starters(self, found: Found, count: int) -> Child:
        heroes, lists = self.page.game.forms.starter_heroes, dict[str, list[Html]]()
        # Unless a search has ranked them, those that the GM is likelier to want come first.
        for sheet in sorted(
            found.starters, key=lambda each: not self.search and self.side == FOES and each.name in heroes
        ):
            title = "Starter heroes" if sheet.name in heroes else "Starter foes"
            lists.setdefault(title, []).append(self._sheet_row("starter", sheet, count))
        return [(h("h3", title), h("ul.list", rows)) for title, rows in lists.items()]

    def body(self) -> Child:
        count, text = self._kinds_typed(self.search)[-1]
        found = self._found(text)
        views: dict[Source, Callable[[Found, int], Child]] = {
            "own": self._own_list,
            "monster": self._monsters,
            "starter": self._starters,
        }
        lists = [each for source in found.order if (each := views[source](found, count))]
        sides = dict.fromkeys([PARTY, FOES, NEUTRAL, *(unit.side for unit in self.page.state.units.values())])
        joins = self._side_for(found.best) if found.order else self.side
        side = choices("Side", ((side, titled(side)) for side in sides), joins, self.choose_side)
        example = "Try “3 ghouls” or “undead cr 2”" if takes_monsters(self.page.state) else "Search"
        search = search_box(self.search, self.searched, "Search the library", example)
        nothing = h("p.empty", "No sheet matches." if self._is_read else "Loading…")
        return (
            h("div.row.sticky", side, checkbox("Hidden", self.hidden, on_input=self.toggle_hidden), search),
            self.place_field(),
            bool(self.fault) and h("div.caution.remedied", h("p", self.fault), button("Try again", self.refresh)),
            h("div.found", lists or nothing, cls=bool(text) and "searched"),
        )

    def footer(self) -> Child:
        count = len(self.page.state.units)
        in_all = f"{counted(count, 'creature')} in all" if count else "No creatures yet"
        tally = h("span.says", self.added, in_all, role="status")
        return (
            tally,
            button(
                "Stat blocks" if plays_fifth_edition(self.page.state) else "Spreadsheet",
                self.spreadsheets,
                symbol="table",
            ),
            takes_monsters(self.page.state) and button("New hero", self.new_hero, "user-plus"),
            button("New sheet", partial(self.edit, ""), "plus"),
            button("Done", self.close, look="primary"),
        )

"""Choosing what to start from: a power for a sheet, or a sheet for a summon."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

from engine.formats.backups import KeptPower
from engine.model.powers import Power
from engine.model.units import Sheet
from engine.rules.powers import patterns
from engine.rules.powers.sentences import sentence
from engine.searching import is_found
from engine.words import counted
from ui.features.units.card import row
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.widgets import icon, icon_button, search_box
from ui.storage.sheets import Entry, matching

_MOST_ROWS = 50
_PATTERNS = {
    "Strike": ("sword", "Rolls to hit"),
    "Blast": ("flame", "Damage to an area"),
    "Heal": ("heart", "HP for an ally"),
    "Buff": ("shield-plus", "Helps an ally"),
    "Hex": ("skull", "Hinders an enemy"),
    "Shove": ("chevrons-right", "Pushes a creature away"),
    "Potion": ("flask-round", "Gets used up"),
    "Summon": ("paw-print", "Calls up creatures"),
    "Wall": ("brick-wall", "Blocks the way"),
    "Light": ("sun", "Lights the dark"),
    "Banner": ("flag", "An aura for allies"),
    "Reaction": ("reply", "Acts out of turn"),
    "Trait": ("dna", "Always holds"),
    "Aura": ("radar", "Harms those near"),
    "Routine": ("swords", "Several blows"),
    "Blank": ("plus", "Anything else"),
}


def _item(picture: Child, name: str, words: str, do: Action) -> Html:
    lines = h("span.words", h("b", name), " ", h("small", words))
    return h("button.item", picture, lines, type="button", on_press=do)


class _Picker(Dialog):
    look = "wide editor"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.page)
        self.bench, self.search = bench, ""

    async def open(self) -> None:
        """Show the picker and then read the library, so that it is usable at once, and even if the read fails."""
        self.bench.over(self)
        await self.refresh()

    async def refresh(self) -> None:
        raise NotImplementedError

    def searched(self, text: str) -> None:
        self.search = text

    def matches(self, name: str) -> bool:
        return is_found(name, self.search)

    def listing(self, title: str, rows: list[Html], in_all: int = 0) -> Child:
        others = (in_all or len(rows)) - _MOST_ROWS
        more = others > 0 and h("p.aside", f"Search to see {counted(others, 'other')}.")
        return bool(rows) and (h("h3", title), h("ul.list.rows", rows[:_MOST_ROWS]), more)


class PowerPicker(_Picker):
    """The dialog for choosing a power to start from. `take` is given the power, and whether it is a bare pattern.

    `makers` begin the patterns that are not powers, such as a trait, by name.
    """

    title = "Add a power"
    help = "copying-powers"

    def __init__(
        self,
        bench: Bench,
        sheet: Sheet,
        take: Callable[[KeptPower, bool], Awaitable[None]],
        makers: Mapping[str, Action],
    ) -> None:
        super().__init__(bench)
        self.take, self.makers, game = take, makers, bench.page.game
        self.kept: list[KeptPower] = []
        owners: dict[Power, Sheet] = {}
        for owner in (*(unit.sheet for unit in bench.page.state.units.values()), *game.forms.starters):
            for power in owner.repertoire:
                owners.setdefault(power, owner)
        # The sheet's own powers come last. They are listed for making a variant.
        ranked = sorted(owners.items(), key=lambda each: each[0] in sheet.repertoire)
        self.others = [(by.name, KeptPower(game.key, power, patterns.counters_for(power, by))) for power, by in ranked]

    async def refresh(self) -> None:
        self.kept = [each for each in await self.bench.sheets.powers() if each.game == self.page.game.key]

    async def start(self, index: int) -> None:
        await self.take(KeptPower(self.page.game.key, patterns.patterns(self.page.game)[index]), True)

    def make(self, name: str) -> None:
        self.makers[name]()

    async def copy_kept(self, index: int) -> None:
        await self.take(self.kept[index], False)

    async def copy_other(self, index: int) -> None:
        await self.take(self.others[index][1], False)

    async def delete(self, index: int) -> None:
        kept, sheets = self.kept[index], self.bench.sheets

        async def restore() -> None:
            await sheets.keep(kept)
            await self.refresh()

        await sheets.remove_power(kept)
        await self.refresh()
        self.page.inform(f"{kept.power.name} is out of the library.", ("Put it back", restore))

    def body(self) -> Child:
        game = self.page.game
        starts: dict[str, Action] = {name: partial(self.make, name) for name in self.makers}
        starts |= {power.name: partial(self.start, index) for index, power in enumerate(patterns.patterns(game))}
        fresh = (
            _item(icon(symbol), name, words, starts[name])
            for name, (symbol, words) in _PATTERNS.items()
            if name in starts
        )
        kept = [
            row(
                name,
                "",
                sentence(game, each.power),
                partial(self.copy_kept, index),
                icon_button(f"Delete {name}", partial(self.delete, index), "trash-2"),
                verb="Copy",
            )
            for index, each in enumerate(self.kept)
            if self.matches(name := each.power.name)
        ]
        others = [
            row(each.power.name, owner, sentence(game, each.power), partial(self.copy_other, index), verb="Copy")
            for index, (owner, each) in enumerate(self.others)
            if self.matches(f"{each.power.name} {owner}")
        ]
        return (
            h("div.grid.patterns", fresh),
            bool(self.kept or self.others) and search_box(self.search, self.searched, "Search powers", "Search powers"),
            self.listing("From your library", kept),
            self.listing("From a sheet", others),
        )


class SheetPicker(_Picker):
    title = "Summon which sheet?"

    def __init__(self, bench: Bench, take: TakeSheet) -> None:
        super().__init__(bench)
        self.take = take
        self.own: list[Entry] = []

    async def refresh(self) -> None:
        self.own = await self.bench.sheets.entries(self.page.game)

    def choose(self, own: bool, name: str) -> None:
        sheets = (entry.sheet for entry in self.own if entry.name == name) if own else self.page.game.forms.starters
        self.take(next(sheet for sheet in sheets if sheet and sheet.name == name))
        self.close()

    def _rows(self, own: bool, sheets: Iterable[Sheet | None]) -> list[Html]:
        return [
            h("li", _item(self.bench.token(sheet), sheet.name, f"{sheet.hp} HP", partial(self.choose, own, sheet.name)))
            for sheet in sheets
            if sheet
        ]

    def body(self) -> Child:
        found = matching(self.own, self.search)
        own = self._rows(True, (entry.sheet for entry in found[:_MOST_ROWS]))
        starters = self._rows(False, (sheet for sheet in self.page.game.forms.starters if self.matches(sheet.name)))
        return (
            search_box(self.search, self.searched, "Search sheets", "Search"),
            self.listing("Your sheets", own, len(found)),
            self.listing("Starters", starters),
            not (own or starters) and h("p.empty", "No sheet matches."),
        )

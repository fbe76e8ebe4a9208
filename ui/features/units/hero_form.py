"""The short form from which a Fifth edition hero's sheet is made, and made again at a new level."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from engine.fifth import heroes
from engine.fifth.spells import Spellbook
from engine.limits import BadInput
from engine.model.units import PARTY, Sheet, Unit
from engine.rules.powers.sense import playable
from engine.words import listed
from ui.browser import dom
from ui.features.units.editor.layout import adders, chosen, section
from ui.features.units.editor.parts import PartsForm
from ui.kit.actions import Action
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import icon, search_box, submit
from ui.mat.miniatures import token

_MOST_FOUND = 6
_HEADINGS = {"weapon": "Weapons", "feature": "Features", "spell": "Spells"}
_CASTING = (("", "Its best"), ("intelligence", "Int"), ("wisdom", "Wis"), ("charisma", "Cha"))


class _Form(PartsForm[heroes.Draft]):
    """A hero's form. A field follows the class, the level and the scores until the GM types in it."""

    look = "wide editor hero"
    help = "heroes"
    noun = "hero"
    is_new = True

    def __init__(self, page: Page, book: Spellbook, draft: heroes.Draft) -> None:
        super().__init__(page, draft)
        self.book, self.catalogue = book, heroes.catalogue(book)
        self.search, self.set_by_hand = "", set[str]()

    def put(self, path: str, value: Any) -> None:
        super().put(path, value)
        self._follow(path)

    def _follow(self, typed: str) -> None:
        self.set_by_hand.add(typed)
        self.value = heroes.following(self.opened_with, self.value, self.set_by_hand, self.is_new, _worn(self.page))

    def searched(self, text: str) -> None:
        self.search = text

    @property
    def _found(self) -> list[heroes.Pick]:
        found = heroes.suggested(self.catalogue.values(), self.value, self.search) if self.search.strip() else []
        return found[:_MOST_FOUND]

    def pick(self, name: str) -> None:
        if name not in self.value.picks:
            self.check_room("picks")
            self.value = self.value.but(picks=(*self.value.picks, name))
            self._follow(f"picks.{name}")
        self.search = ""
        self.page.redraw()
        # A redraw leaves alone the text of the field that is being typed in.
        dom.by_id("search").value = ""
        dom.focus("#search")

    def pick_first(self) -> None:
        if found := self._found:
            self.pick(found[0].name)

    def unpick(self, name: str) -> None:
        self.value = self.value.but(picks=tuple(each for each in self.value.picks if each != name))
        self._follow(f"picks.{name}")

    def action_for(self, key: str) -> Action | None:
        return self.pick_first if key == "enter" and dom.document.activeElement.matches("#search") else None

    def _results(self) -> Child:
        def item(pick: heroes.Pick) -> Html:
            words = h("span.words", h("b", pick.name), h("small", pick.about))
            adding = partial(self.pick, pick.name)
            return h("button.item", icon("plus"), words, type="button", on_press=adding, aria_label=f"Add {pick.name}")

        if found := self._found:
            return h("div.grid.found", map(item, found))
        return bool(self.search.strip()) and h(
            "p.empty", "Nothing else has that name. You can add a power to the sheet."
        )

    def _picked(self) -> Child:
        groups: dict[str, list[Html]] = {kind: [] for kind in _HEADINGS}
        for name in self.value.picks:
            known = self.catalogue.get(name)
            groups[known.kind if known else "weapon"].append(chosen(name, partial(self.unpick, name)))
        return [section(_HEADINGS[kind], adders(chips)) for kind, chips in groups.items() if chips]

    def body(self) -> Child:
        hero = self.value
        casts = any(self.catalogue[name].kind == "spell" for name in hero.picks if name in self.catalogue)
        callings = [(name, name) for name in heroes.CALLINGS]
        search = search_box(
            self.search, self.searched, "Add a weapon, spell or feature", "Add a weapon, spell or feature"
        )
        return (
            h("div.heading", token(hero.name, PARTY, hero.icon, ""), self.field("name", "Name")),
            h(
                "div.hero-numbers",
                self.field("calling", options=callings),
                map(self.field, ("level", "defence", "hp", "speed")),
                (self.field(f"scores.{score}") for score in hero.scores.FIELDS),
                data_overtype=True,
            ),
            h("p.aside", " · ".join(heroes.facts(hero, casts)), id="facts"),
            h("div.hero-search", search, self._results()),
            self._picked(),
            adders(
                self.disclosure(
                    "More", "more", casts and self.field("casting", options=_CASTING), self.fields(only=("icon",))
                )
            ),
        )


def _worn(page: Page) -> set[str]:
    return {unit.sheet.icon for unit in page.state.units.values()}


class HeroForm(_Form):
    title = "A new hero"

    def __init__(self, page: Page, book: Spellbook, take: Callable[[Sheet], Awaitable[object]]) -> None:
        super().__init__(page, book, heroes.usual_draft("Fighter", _party_level(page), _worn(page)))
        self.take, self.place = take, "#field-name"

    def footer(self) -> Child:
        return submit("Add the hero")

    async def submit(self) -> None:
        sheet = playable(self.page.game, heroes.hero_sheet(self.checked(), self.book))
        self.close()
        await self.take(sheet)


def _party_level(page: Page) -> int:
    """Return the level of the hero who joined last, as the next is likely to share it."""
    drafts = (heroes.draft_of(unit.sheet) for unit in reversed(list(page.state.units.values())))
    return next((draft.level for draft in drafts if draft), 1)


class UnitHeroForm(_Form):
    title = "Level and picks"
    is_new = False

    def __init__(self, page: Page, book: Spellbook, unit: Unit) -> None:
        draft = heroes.draft_of(unit.sheet)
        if draft is None:
            raise BadInput(f"{unit.name} was not made as a hero.")
        super().__init__(page, book, draft)
        self.unit, self.place, self.edited = unit.id, "#field-level", heroes.kept_edits(unit.sheet, book)

    def footer(self) -> Child:
        kept = bool(self.edited) and h(
            "span.says", f"What you changed by hand in {listed(self.edited)} stays as it is."
        )
        return kept, submit("Save")

    def submit(self) -> None:
        unit = self.page.state.units.get(self.unit)
        if unit is None:
            raise BadInput(f"{self.value.name} is no longer in this encounter.")
        sheet = playable(self.page.game, heroes.updated_sheet(unit.sheet, self.checked(), self.book))
        self.page.do(heroes.edit_of(unit, sheet))

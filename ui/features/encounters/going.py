"""“Go to…”: the choice of where the party goes next, with a picture of each map (X18)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from engine.commands.campaign import not_yet_met
from engine.model.summary import named
from engine.records import Field, Record
from engine.rules.resting import rested
from engine.words import listed
from ui.browser import dom
from ui.browser.database import StorageError
from ui.features.encounters.filing import Filing
from ui.features.encounters.finding import matching
from ui.features.encounters.travel import Travel
from ui.kit.actions import Action
from ui.kit.forms import Form
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h
from ui.kit.widgets import button, search_box, submit
from ui.storage.encounters import Entry

# Maps are pictured this many at a time, as each new picture takes the loading of its encounter.
_AT_A_TIME = 8


class _Next(Record):
    name: Annotated[str, Field("Name", 1, 120)]
    same_map: Annotated[bool, Field("Stay on this map")] = False
    rested: Annotated[bool, Field("Take a long rest first")] = False


def _next_name(name: str, taken: Sequence[str] = ()) -> str:
    stem, number = re.findall(r"(?s)^(.*?)(?: (\d{1,6}))?$", name)[0]
    following = f"{stem[:110]} {int(number or 1) + 1}"
    while following in taken:
        following = _next_name(following)
    return following


class GoTo(Form[_Next]):
    page: GmPage
    title = "Go to"
    look = "wide"
    help = "campaigns"

    def __init__(self, travel: Travel, show_party: Action) -> None:
        super().__init__(travel.page, _Next(_next_name(travel.page.state.name)))
        self.travel, self._show_party = travel, show_party
        self.own: list[Entry] = []
        self.lone: list[Entry] = []
        self.search, self.most = "", _AT_A_TIME

    @property
    def _is_long(self) -> bool:
        return len(self.own) + len(self.lone) > _AT_A_TIME

    async def refresh(self) -> None:
        # The party can still go on to a new encounter when storage fails.
        with suppress(StorageError):
            self.own, self.lone = await self.travel.destinations()
        self.look = "wide steady" if self._is_long else "wide"
        if "name" not in self.drafts:
            self.put("name", _next_name(self.page.state.name, [entry.name for entry in self.own or self.lone]))

    def searched(self, text: str) -> None:
        self.search, self.most = text, _AT_A_TIME

    def show_more(self) -> None:
        self.most += 2 * _AT_A_TIME

    async def choose(self, key: str) -> None:
        await self.travel.go_to(key, rested=self.value.rested)

    def come_here(self) -> None:
        self.travel.come_here(self.value.rested)

    async def start_campaign(self) -> None:
        encounter = self.travel.encounter
        entry, entries = await encounter.stored.entry(encounter.key), await encounter.stored.entries()
        filing = Filing(
            self.travel.opening, entry, (await encounter.campaigns.headings(entries)).values(), self.refresh
        )
        filing.back = self
        self.page.show(filing)

    def _card(self, entry: Entry) -> Html:
        words = h("b", entry.name), " ", h("small", entry.progress)
        return h(
            "button.destination",
            self.travel.pictures.of(entry),
            words,
            type="button",
            on_press=partial(self.choose, entry.key),
        )

    def _places(self, title: str, entries: Sequence[Entry]) -> Child:
        found = matching(entries, self.search)
        more = len(found) > self.most and h(
            "div.row.further", h("p.aside", f"{self.most:,} of {len(found):,}"), button("Show more", self.show_more)
        )
        return bool(found) and (h("h3", title), h("div.destinations", map(self._card, found[: self.most])), more)

    def _party(self) -> Child:
        party = self.travel.setting_out().party
        fallen = [each.name for each in party if not (rested(self.page.game, each) if self.value.rested else each).hp]
        who = (
            f"With {named(party, 6)}, and their wounds and lasting effects." if party else "Nobody is in the party yet."
        )
        return (
            h("div.somewhere-new", h("p", who), bool(party) and self.field("rested")),
            bool(fallen) and h("p.caution", f"Still at 0 HP, unless you heal them yourself: {listed(fallen)}."),
        )

    def body(self) -> Child:
        campaign, unmet = self.page.controller.campaign, not_yet_met(self.page.state)
        box = search_box(self.search, self.searched, "Search the encounters", "Search by name")
        places = [
            self._places(campaign.name, self.own) if campaign else None,
            self._places("Not in the campaign until you go there" if campaign else "Your encounters", self.lone),
        ]
        return (
            self._party(),
            h("h3", "A new encounter"),
            h("div.somewhere-new", self.field("name"), self.field("same_map")),
            bool(unmet) and h("p.aside", f"{'Kept' if self.value.same_map else 'Left behind'}: {named(unmet)}."),
            self._is_long and h("div.row.sticky", box),
            places if any(places) else self.search and h("p.empty", "No encounter matches."),
        )

    def footer(self) -> Child:
        aside: Child
        if visit := self.page.controller.visit:
            is_due = not visit.has_the_party and bool(visit.campaign.party())
            aside = is_due and button("Bring them here", self.come_here), button("Party", self._show_party, "users")
        else:
            aside = button("Start a campaign", self.start_campaign, "book-marked")
        return aside, submit("Go on", autofocus=True, title="Go on to the new encounter")

    async def submit(self) -> None:
        """Go to the new encounter or, for Enter in the search box, to the first that it has found."""
        if dom.attribute(dom.document.activeElement, "id") != "search":
            asked = self.checked()
            await self.travel.go_to_new(asked.name, same_map=asked.same_map, rested=asked.rested)
        elif self.search and (found := matching([*self.own, *self.lone], self.search)):
            await self.choose(found[0].key)

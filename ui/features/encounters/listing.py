"""The list of encounters, by campaign."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from engine.kernel.game import TITLES
from engine.records.codec import checked
from engine.words import counted, listed
from ui.browser import device, files
from ui.features.encounters.filing import Filing
from ui.features.encounters.finding import matching
from ui.features.encounters.opening import Opening, copy_name
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.question import Question
from ui.kit.widgets import button, icon, icon_button, search_box
from ui.storage.campaigns import Heading
from ui.storage.encounters import Damaged, Entry, new_key, new_lineage

_SEARCHED_FROM = 5
# A section shows this many until all are asked for, so that a long campaign is listed as quickly as a short one.
_AT_A_TIME = 10


class EncounterList(Dialog):
    """The open encounter's campaign is listed first, and encounters in no campaign last."""

    page: GmPage
    title = "Encounters"
    look = "wide steady"
    stays = True
    help = "keeping"

    def __init__(self, opening: Opening, new_encounter: Callable[..., object]) -> None:
        """`new_encounter` may be given the id of a campaign."""
        super().__init__(opening.page)
        self.opening, self.encounter, self.stored = opening, opening.encounter, opening.encounter.stored
        self.new_encounter = new_encounter
        self.entries: list[Entry] = []
        self.headings: dict[str, Heading] = {}
        self.search = ""
        # The sections that show all their rows.
        self._whole: set[str] = set()
        # How many encounters have each identity and name. Opening a backup can leave two.
        self._versions: Counter[tuple[str, str]] = Counter()

    async def refresh(self) -> None:
        await self.encounter.saver.settled()
        entries = await self.stored.entries()
        self.entries, self.headings = entries, await self.encounter.campaigns.headings(entries)
        self._versions = Counter((e.identity, e.name) for e in entries if e.identity and not e.status)

    def searched(self, text: str) -> None:
        self.search = text

    def show_all(self, section: str) -> None:
        self._whole.add(section)

    def entry_of(self, key: str) -> Entry:
        return next((entry for entry in self.entries if entry.key == key), Entry(key))

    async def resume(self, key: str) -> None:
        async def go() -> None:
            try:
                await self.encounter.open_stored(key)
            except Damaged as fault:
                self.opening.rescues.offer_salvage(fault)
            finally:
                await self.refresh()

        if key == self.encounter.key:
            self.close()
        else:
            await self.opening.leave(go)

    def _ask_name(self, title: str, name: str, renamed: Callable[[str], object]) -> None:
        page = self.page
        question = Question(page, title, "Name", lambda text: page.run(partial(renamed, text)))
        question.back, question.text = self, name
        page.show(question)

    def rename(self, key: str) -> None:
        self._ask_name("Rename the encounter", self.entry_of(key).name, partial(self._renamed, key))

    async def _renamed(self, key: str, name: str) -> None:
        is_open = key == self.encounter.key
        try:
            async with self.encounter.alone_with(self.entry_of(key)):
                if not is_open:
                    await self.stored.rename(key, name)
            is_done = not is_open or self.page.controller.rename(name)
        finally:
            await self.refresh()
        if is_done:
            self.page.show(self)

    def file(self, key: str) -> None:
        filing = Filing(self.opening, self.entry_of(key), self.headings.values(), self.refresh)
        filing.back = self
        self.page.show(filing)

    def rename_campaign(self, key: str) -> None:
        self._ask_name("Rename the campaign", self.headings[key].name, partial(self._campaign_renamed, key))

    async def _campaign_renamed(self, key: str, name: str) -> None:
        await self.encounter.campaigns.change(key, lambda campaign: checked(campaign.but(name=name)))
        await self.refresh()
        self.page.show(self)

    def erase_campaign(self, key: str) -> None:
        async def really() -> None:
            await self.encounter.campaigns.erase(key)
            await self.refresh()

        self.page.tell(Notice("Its party and its journal go too. This cannot be undone.", (("Erase it", really),)))

    async def copy(self, key: str) -> None:
        await self.encounter.saver.settled()
        if found := await self.stored.load(key):
            await self.stored.store(
                Entry(new_key(), lineage=new_lineage(), revision=1), found[0].renamed(copy_name(found[0].state.name))
            )
        await self.refresh()

    async def delete(self, key: str) -> None:
        page = self.page
        await self.encounter.saver.settled()
        async with self.encounter.alone_with(self.entry_of(key)):
            await self.stored.mark(key, "deleted")
        if key == self.encounter.key:
            await self.opening.open_latest(but=key)
            page.show(self)
        await self.refresh()

    async def restore(self, key: str) -> None:
        await self.stored.mark(key, "")
        await self.refresh()

    def purge(self, key: str) -> None:
        async def really() -> None:
            async with self.encounter.alone_with(self.entry_of(key)):
                await self.stored.purge(key)
            identity = self.entry_of(key).identity
            if sum(entry.identity == identity for entry in self.entries) == 1:
                await self.encounter.journals.change(identity, lambda _: None)
            await self.refresh()

        self.page.tell(Notice("This cannot be undone.", (("Erase it", really),)))

    async def rescue(self, key: str) -> None:
        files.download("damaged encounter", ".inchmat.json", await self.stored.text(key))

    def row(self, entry: Entry) -> Html:
        key, name = entry.key, entry.name
        is_twin = self._versions[entry.identity, name] > 1 and not entry.status
        marks = ("changed in two places" if is_twin else "", "open" if key == self.encounter.key else "")
        summary = entry.summary if entry.status or entry.campaign not in self.headings else entry.progress
        note = " · ".join(filter(None, (summary, device.date_text(entry.updated) if entry.updated else "", *marks)))
        words = h("span.words", h("b", name), " ", h("small", note))
        if entry.status == "deleted":
            return h(
                "li",
                words,
                button("Restore", partial(self.restore, key), aria_label=f"Restore {name}"),
                icon_button(f"Erase {name} for good", partial(self.purge, key), "x"),
            )
        if entry.status:
            return h(
                "li",
                words,
                button("Try again", partial(self.resume, key)),
                icon_button(f"Export {name}", partial(self.rescue, key), "download"),
                icon_button(f"Delete {name}", partial(self.delete, key), "trash-2"),
            )
        tools = (("Rename", self.rename, "pencil"), ("Copy", self.copy, "copy"), ("Delete", self.delete, "trash-2"))
        return h(
            "li",
            h("button.item", words, type="button", on_press=partial(self.resume, key)),
            icon_button(f"Campaign for {name}", partial(self.file, key), "folder-input"),
            (icon_button(f"{verb} {name}", partial(do, key), symbol) for verb, do, symbol in tools),
        )

    def _rows(self, section: str, entries: Sequence[Entry]) -> Child:
        shown = entries if section in self._whole else entries[:_AT_A_TIME]
        more = button(f"Show all {len(entries):,}", partial(self.show_all, section))
        return h("ul.list", map(self.row, shown)), len(shown) < len(entries) and h("div.row.further", more)

    def _heading(self, campaign: Heading, size: int) -> Html:
        key, name = campaign.id, campaign.name
        heroes = listed(campaign.heroes) if len(campaign.heroes) < 7 else f"a party of {len(campaign.heroes):,}"
        about = " · ".join(filter(None, (TITLES[campaign.game], counted(size, "encounter"), heroes)))
        return h(
            "div.campaign",
            icon("book-marked"),
            h("div.words", h("h3", name), h("small", about)),
            icon_button(f"New encounter in {name}", partial(self.new_encounter, key), "plus"),
            icon_button(f"Rename the campaign {name}", partial(self.rename_campaign, key), "pencil"),
            not size and icon_button(f"Erase the campaign {name}", partial(self.erase_campaign, key), "x"),
        )

    def body(self) -> Child:
        own, headings = self.page.state.campaign, self.headings
        campaigns = sorted(headings.values(), key=lambda each: (each.id != own, each.name.casefold(), each.game))
        sizes = Counter(entry.campaign for entry in self.entries if not entry.status)
        inside: dict[str, list[Entry]] = {}
        for entry in matching(self.entries, self.search, headings):
            inside.setdefault(entry.status or (entry.campaign if entry.campaign in headings else ""), []).append(entry)
        titles: dict[str, Child] = {each.id: self._heading(each, sizes[each.id]) for each in campaigns}
        titles[""] = bool(campaigns) and h("div.campaign", h("h3", "In no campaign"))
        titles |= {"damaged": h("h3", "Set aside: could not be opened"), "deleted": h("h3", "Deleted")}
        sections = [
            h("section", title, key in inside and self._rows(key, inside[key]))
            for key, title in titles.items()
            if key in inside or (key in headings and not self.search)
        ]
        box = search_box(self.search, self.searched, "Search the encounters", "Search by name or campaign")
        return (
            bool(self.search or campaigns or len(self.entries) >= _SEARCHED_FROM) and h("div.row.sticky", box),
            h("div.campaigns", sections or (self.search and h("p.empty", "No encounter matches."))),
            h("p.aside", self.opening.rescues.last_backup()),
        )

    def footer(self) -> Child:
        return (
            button("Open a file", files.pick, symbol="upload"),
            button("Export everything", self.opening.rescues.export_all, symbol="download"),
            button("New encounter", self.new_encounter, look="primary"),
        )

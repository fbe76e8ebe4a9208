"""The list of encounters."""

from __future__ import annotations

from functools import partial

from ui.browser import device, files
from ui.features.encounters.opening import Opening, copy_name
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.question import Question
from ui.kit.widgets import button, icon_button
from ui.storage.encounters import Damaged, Entry, new_key

REMINDER = (
    "Fights are kept in this browser only, and a browser may clear them: Safari does after seven days "
    "without a visit. Export what matters."
)


class EncounterList(Dialog):
    title = "Encounters"
    look = "wide steady"
    stays = True
    help = "keeping"

    def __init__(self, opening: Opening, new_encounter: Action) -> None:
        super().__init__(opening.page)
        self.opening, self.encounter, self.new_encounter = opening, opening.encounter, new_encounter
        self.stored = opening.encounter.stored
        self.entries: list[Entry] = []

    async def refresh(self) -> None:
        await self.encounter.saver.settled()
        self.entries = await self.stored.entries()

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

    def _name(self, key: str) -> str:
        return next((entry.name for entry in self.entries if entry.key == key), "")

    def rename(self, key: str) -> None:
        page = self.page

        async def renamed(name: str) -> None:
            if key != self.encounter.key:
                async with self.encounter.alone_with(key, self._name(key)):
                    if found := await self.stored.load(key):
                        await self.stored.store(key, found[0].renamed(name), found[1].revision + 1)
            elif not page.controller.rename(name):
                return
            await self.refresh()
            page.show(self)

        question = Question(page, "Rename the encounter", "Name", lambda name: page.run(partial(renamed, name)))
        question.back, question.text = self, self._name(key)
        page.show(question)

    async def copy(self, key: str) -> None:
        await self.encounter.saver.settled()
        if found := await self.stored.load(key):
            await self.stored.store(new_key(), found[0].renamed(copy_name(found[0].state.name)))
        await self.refresh()

    async def delete(self, key: str) -> None:
        page = self.page
        await self.encounter.saver.settled()
        async with self.encounter.alone_with(key, self._name(key)):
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
            async with self.encounter.alone_with(key, self._name(key)):
                await self.stored.purge(key)
            await self.refresh()

        self.page.tell(Notice("This cannot be undone.", (("Erase it", really),)))

    async def rescue(self, key: str) -> None:
        files.download("damaged encounter", ".inchmat.json", await self.stored.text(key))

    def _row(self, entry: Entry) -> Html:
        key, name = entry.key, entry.name
        note = " · ".join(
            filter(
                None,
                (
                    entry.summary,
                    device.date_text(entry.updated) if entry.updated else "",
                    "open" if key == self.encounter.key else "",
                ),
            )
        )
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
            (icon_button(f"{verb} {name}", partial(do, key), symbol) for verb, do, symbol in tools),
        )

    def body(self) -> Child:
        lists = []
        for status, title in (("", ""), ("damaged", "Set aside: could not be opened"), ("deleted", "Deleted")):
            if rows := [self._row(entry) for entry in self.entries if entry.status == status]:
                lists.append((title and h("h3", title), h("ul.list", rows)))
        return h("div", lists), h("p.aside", REMINDER)

    def footer(self) -> Child:
        return (
            button("Open a file", files.pick, symbol="upload"),
            button("Export everything", self.opening.rescues.export_all, symbol="download"),
            button("New encounter", self.new_encounter, look="primary"),
        )

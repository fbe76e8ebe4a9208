"""The list of encounters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ui.browser import files
from ui.features.encounters.folders import Filing, Folders, note_on, spelt_as
from ui.features.encounters.opening import Opening, copy_name
from ui.kit.actions import Action
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.question import Question
from ui.kit.widgets import button, icon_button
from ui.storage.encounters import Damaged, Entry, new_key

REMINDER = (
    "Fights are kept in this browser only, and a browser may clear them: Safari does after seven days "
    "without a visit. Export what matters."
)


class EncounterList(Folders):
    title = "Encounters"
    look = "wide steady"
    stays = True
    help = "keeping"

    def __init__(self, opening: Opening, new_encounter: Action) -> None:
        super().__init__(opening)
        self.new_encounter = new_encounter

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

    async def _amend(self, key: str, name: str = "", folder: str | None = None) -> bool:
        if key == self.encounter.key:
            return self.page.controller.rename(name or self.page.state.name, folder)
        async with self.encounter.alone_with(key, self.name_of(key)):
            if found := await self.stored.load(key):
                fight, entry = found
                await self.stored.store(key, fight.renamed(name or fight.state.name, folder), entry.revision + 1)
        return True

    async def _amended(self, keys: Sequence[str], name: str = "", folder: str | None = None) -> None:
        try:
            done = [await self._amend(key, name, folder) for key in keys]
        finally:
            await self.refresh()
        if all(done):
            self.page.show(self)

    def rename(self, key: str) -> None:
        page = self.page
        question = Question(
            page, "Rename the encounter", "Name", lambda name: page.run(partial(self._amended, [key], name))
        )
        question.back, question.text = self, self.name_of(key)
        page.show(question)

    def file(self, key: str) -> None:
        self._ask_folder(f"A folder for “{self.name_of(key)}”", [entry for entry in self.entries if entry.key == key])

    def rename_folder(self, folder: str) -> None:
        inside = [entry for entry in self.entries if entry.folder == folder and not entry.status]
        self._ask_folder(f"Rename or merge “{folder}”", inside)

    def _ask_folder(self, title: str, entries: Sequence[Entry]) -> None:
        async def put_in(folder: str) -> None:
            others = (entry.folder for entry in self.entries if entry not in entries and not entry.status)
            await self._amended([entry.key for entry in entries], folder=spelt_as(folder, others))

        filing = Filing(self.page, title, entries[0].folder, self.folders(), put_in)
        filing.back = self
        self.page.show(filing)

    async def copy(self, key: str) -> None:
        await self.encounter.saver.settled()
        if found := await self.stored.load(key):
            await self.stored.store(new_key(), found[0].renamed(copy_name(found[0].state.name)))
        await self.refresh()

    async def delete(self, key: str) -> None:
        page = self.page
        await self.encounter.saver.settled()
        async with self.encounter.alone_with(key, self.name_of(key)):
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
            async with self.encounter.alone_with(key, self.name_of(key)):
                await self.stored.purge(key)
            await self.refresh()

        self.page.tell(Notice("This cannot be undone.", (("Erase it", really),)))

    async def rescue(self, key: str) -> None:
        files.download("damaged encounter", ".inchmat.json", await self.stored.text(key))

    def row(self, entry: Entry) -> Html:
        key, name = entry.key, entry.name
        words = h("span.words", h("b", name), " ", h("small", note_on(entry, key == self.encounter.key)))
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
            icon_button(f"Folder for {name}", partial(self.file, key), "folder-input"),
            (icon_button(f"{verb} {name}", partial(do, key), symbol) for verb, do, symbol in tools),
        )

    def folder_tools(self, folder: str) -> Child:
        return icon_button(f"Rename the folder {folder}", partial(self.rename_folder, folder), "folder-pen")

    def body(self) -> Child:
        lists = [self.sections([entry for entry in self.entries if not entry.status])]
        for status, title in (("damaged", "Set aside: could not be opened"), ("deleted", "Deleted")):
            if rows := [self.row(entry) for entry in self.found(self.entries) if entry.status == status]:
                lists.append((h("h3", title), h("ul.list", rows)))
        return self.search_row(), h("div.folders", lists), h("p.aside", REMINDER)

    def footer(self) -> Child:
        return (
            button("Open a file", files.pick, symbol="upload"),
            button("Export everything", self.opening.rescues.export_all, symbol="download"),
            button("New encounter", self.new_encounter, look="primary"),
        )

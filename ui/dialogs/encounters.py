"""The list of encounters, and the summary of one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.summary import condition, survivors, verdict
from engine.words import counted

from ..browser import device, files
from ..desk import Notice
from ..html import Child, Html, h
from ..keeping.shelf import Entry, new_key
from ..keeping.tabs import alone_with, copy_name
from ..opening import leave, open_latest, open_stored
from ..views.widgets import button, icon_button
from . import Dialog
from .question import Question

if TYPE_CHECKING:
    from ..app import App

_REMINDER = (
    "Fights are kept in this browser only, and a browser may clear them: Safari does after seven days "
    "without a visit. Export what matters."
)


class Encounters(Dialog):
    title = "Encounters"
    look = "wide steady"
    stays = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries: list[Entry] = []

    async def refresh(self) -> None:
        await self.app.keeper.settled()
        self.entries = await self.app.shelf.entries()

    async def resume(self, key: str) -> None:
        async def go() -> None:
            try:
                await open_stored(self.app, key)
            finally:
                await self.refresh()

        if key == self.app.keeper.key:
            self.close()
        else:
            await leave(self.app, go)

    def _name(self, key: str) -> str:
        return next((entry.name for entry in self.entries if entry.key == key), "")

    def rename(self, key: str) -> None:
        app = self.app

        async def renamed(name: str) -> None:
            if key != app.keeper.key:
                async with alone_with(app, key, self._name(key)):
                    if found := await app.shelf.load(key):
                        await app.shelf.store(key, found[0].renamed(name), found[1].revision + 1)
            elif not app.amend(app.fight.renamed(name)):
                return
            await self.refresh()
            app.show(self)

        question = Question(app, "Rename the encounter", "Name", lambda name: app.attempt(renamed, name))
        question.back, question.text = self, self._name(key)
        app.show(question)

    async def copy(self, key: str) -> None:
        await self.app.keeper.settled()
        if found := await self.app.shelf.load(key):
            await self.app.shelf.store(new_key(), found[0].renamed(copy_name(found[0].state.name)))
        await self.refresh()

    async def delete(self, key: str) -> None:
        app = self.app
        await app.keeper.settled()
        async with alone_with(app, key, self._name(key)):
            await app.shelf.mark(key, "deleted")
        if key == app.keeper.key:
            await open_latest(app, but=key)
            app.show(self)
        await self.refresh()

    async def restore(self, key: str) -> None:
        await self.app.shelf.mark(key, "")
        await self.refresh()

    def purge(self, key: str) -> None:
        async def really() -> None:
            async with alone_with(self.app, key, self._name(key)):
                await self.app.shelf.purge(key)
            await self.refresh()

        self.app.tell(Notice("This cannot be undone.", (("Erase it", really),)))

    async def rescue(self, key: str) -> None:
        files.download(
            "damaged encounter", ".inchmat.json", await self.app.shelf.database.get("encounters", key) or b""
        )

    def _row(self, entry: Entry) -> Html:
        key, name = entry.key, entry.name
        note = " · ".join(
            filter(
                None,
                (
                    entry.summary,
                    device.date_text(entry.updated) if entry.updated else "",
                    "open" * (key == self.app.keeper.key),
                ),
            )
        )
        words = h("span.words", h("b", name), " ", h("small", note))
        if entry.status == "deleted":
            return h(
                "li",
                words,
                button("Restore", ".restore", key, aria_label=f"Restore {name}"),
                icon_button(f"Erase {name} for good", ".purge", "x", key),
            )
        if entry.status:
            return h(
                "li",
                words,
                button("Try again", ".resume", key),
                icon_button(f"Export {name}", ".rescue", "download", key),
                icon_button(f"Delete {name}", ".delete", "trash-2", key),
            )
        tools = (("Rename", ".rename", "pencil"), ("Copy", ".copy", "copy"), ("Delete", ".delete", "trash-2"))
        return h(
            "li",
            h("button.item", words, type="button", data_do=".resume", data_arg=key),
            (icon_button(f"{verb} {name}", do, symbol, key) for verb, do, symbol in tools),
        )

    def body(self) -> Child:
        lists = []
        for status, title in (("", ""), ("damaged", "Set aside: could not be opened"), ("deleted", "Deleted")):
            if rows := [self._row(entry) for entry in self.entries if entry.status == status]:
                lists.append((title and h("h3", title), h("ul.list", rows)))
        return h("div", lists), h("p.aside", _REMINDER)

    def footer(self) -> Child:
        return (
            button("Open a file", "files.pick", symbol="upload"),
            button("Export everything", "files.export_all", symbol="download"),
            button("New encounter", "encounters.new", look="primary"),
        )


class Summary(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.title = verdict(app.state.outcome) if app.state.outcome else "The fight is over"

    def body(self) -> Child:
        state = self.app.state
        rows = (
            h(
                "tr",
                h("th", unit.name, scope="row"),
                h("td", f"{unit.hp}/{unit.sheet.hp}"),
                h("td", ", ".join([condition(unit), *(e.name for e in unit.effects)])),
            )
            for unit in sorted(state.fighters(), key=lambda unit: (unit.side != state.outcome, unit.side))
        )
        table = h("table", h("thead", h("tr", h("th", "Unit"), h("th", "HP"), h("th", "State"))), h("tbody", rows))
        return h("p", f"It took {counted(state.round, 'round')}. {survivors(state)}"), table, h("p.aside", _REMINDER)

    def footer(self) -> Child:
        return (
            button("Save the log", "files.save_log"),
            button("Export a copy", "files.export"),
            button("Next encounter", "encounters.next_one", look="primary"),
        )

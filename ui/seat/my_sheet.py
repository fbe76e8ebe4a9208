"""A player's own sheet, at any time: to read, to keep notes beside, and to propose a change to."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, NamedTuple

from engine.limits import BadInput
from engine.model.units import PARTY, Sheet, Unit
from engine.records.edits import joined
from engine.seats.known import KnownEncounter, known_encounter
from ui.browser import files
from ui.browser.database import Database
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.features.units.sheet_editor import SheetEditor, bench_for
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.widgets import button, choices, labelled, submit
from ui.mat.miniatures import token
from ui.remote.messages import LONGEST_NOTES, PORTRAIT_BYTES, OwnHero, Pictured, Proposed, Withdraw
from ui.seat.notes import Notes
from ui.seat.page import SeatPage
from ui.seat.panels import sheet_view
from ui.storage.images import Images
from ui.storage.sheets import StoredSheets

Tab = Literal["sheet", "notes"]
# A portrait is shrunk to each of these sides in turn, in pixels, until it fits in a message.
_PORTRAIT_SIDES = (384, 256, 192, 128)


class _Shown(NamedTuple):
    hero: OwnHero
    known: KnownEncounter
    unit: Unit


class MySheet(Dialog):
    title = "My sheet"
    look = "steady my-sheet"
    stays = True
    help = "my-sheet"

    def __init__(self, page: SeatPage, images: Images, notes: Notes) -> None:
        super().__init__(page)
        self._seat, self._guest, self._images, self._notes = page.seat, page.guest, images, notes
        self._hero = ""
        self._tab: Tab = "sheet"
        # By hero: the sheet that a proposal began from, and the proposal, until the GM has answered.
        self._proposed: dict[str, tuple[Sheet, Sheet]] = {}
        self._asked = (0, "")
        page.guest.changed.subscribe(self._forget_answered)

    def _forget_answered(self) -> None:
        """Drop the proposals once the GM has answered. After a reload of the GM's page they can be sent again."""
        if status := self._guest.status:
            (visit, asked), self._asked = self._asked, (status.serial[0], status.asked)
            if asked and not status.asked and visit == status.serial[0]:
                self._proposed.clear()

    def _all(self) -> list[_Shown]:
        status = self._guest.status
        away = known_encounter(status.sheets, ()) if status and status.sheets else None
        return [
            _Shown(hero, known, known.units[hero.unit])
            for hero in (status.heroes if status else ())
            if (known := away if hero.is_away else self._seat.known) and hero.unit in known.units
        ]

    def _chosen(self) -> _Shown:
        if not (heroes := self._all()):
            raise BadInput("You have no hero at this table now.")
        return next((each for each in heroes if each.hero.key == self._hero), heroes[0])

    def choose(self, hero: str) -> None:
        self._hero = hero

    def turn_to(self, tab: Tab) -> None:
        self._tab = tab

    def write(self, hero: str, text: str) -> None:
        self._notes.typed(hero, text)

    def withdraw(self) -> None:
        self._guest.ask(Withdraw)

    def close(self) -> None:
        self._notes.send()
        super().close()

    @property
    def take_image(self) -> Callable[[bytes], Awaitable[None]]:
        return self._send_portrait

    async def _send_portrait(self, data: bytes) -> None:
        for side in _PORTRAIT_SIDES:
            data = (await files.fitted(data, side))[0]
            if len(data) <= PORTRAIT_BYTES:
                self._guest.ask(Pictured, self._chosen().hero.key, b64encode(data).decode())
                return
        raise BadInput(f"That picture does not shrink to the limit of {PORTRAIT_BYTES // 1_000} kB. Try another.")

    def propose(self) -> None:
        hero, known, unit = self._chosen()
        if known.game != self.page.state.game:
            raise BadInput("The table is playing another game now. Propose it when the GM is back with your party.")
        earlier = self._proposed.get(hero.key)
        sheet = joined(*earlier, unit.sheet) if earlier else unit.sheet
        bench = bench_for(self.page, StoredSheets(Database(lambda: None), self._images))
        bench.over(Proposal(bench, sheet, partial(self._send, hero.key, unit.sheet)))

    def _send(self, hero: str, base: Sheet, sheet: Sheet) -> None:
        """Send a proposal, on top of whatever the GM has changed while it was being written."""
        latest = next((each.unit.sheet for each in self._all() if each.hero.key == hero), base)
        sheet = joined(base, sheet, latest)
        self._guest.ask(Proposed, hero, sheet)
        self._proposed[hero] = latest, sheet

    def body(self) -> Child:
        if not (heroes := self._all()):
            return h("p.empty", "You have no hero at this table now.")
        hero, known, unit = self._chosen()
        sheet, status = unit.sheet, self._guest.status
        face = token(sheet.name, PARTY, sheet.icon, self._images.address(sheet.portrait), colour=unit.colour)
        tabs: tuple[tuple[Tab, str], ...] = (("sheet", "Sheet"), ("notes", "Notes"))
        names = ((each.hero.key, each.unit.name) for each in heroes)
        waiting = h("span", "Your change waits for the GM."), button("Never mind", self.withdraw)
        return (
            len(heroes) > 1 and choices("Hero", names, hero.key, self.choose),
            h("div.heading", face, h("div.words", h("h3", sheet.name)), choices("Page", tabs, self._tab, self.turn_to)),
            bool(status and status.asked in ("sheet", "portrait")) and h("div.caution.row", waiting),
            sheet_view(known, unit) if self._tab == "sheet" else self._notes_view(hero),
        )

    def _notes_view(self, hero: OwnHero) -> Child:
        if (text := self._notes.of(hero)) is None:
            return h("progress", aria_label="Fetching your notes")
        typed = partial(self.write, hero.key)
        box = h("textarea", text, id=f"notes-{hero.key}", maxlength=LONGEST_NOTES, on_input=typed)
        where = "Saved with the GM." if text == hero.notes else "Saved on this device, and on its way to the GM."
        return labelled("Your notes", box, h("small", where, " Other players do not see them."), look="filling")

    def footer(self) -> Child:
        return bool(self._all()) and (
            button("Portrait", files.pick, "image", aria_label="Choose a portrait"),
            button("Propose a change", self.propose, "pencil"),
        )


class Proposal(SheetEditor):
    """The sheet editor, without what is the GM's. Its result goes to the GM as a request."""

    title = "Propose a change"
    help = "my-sheet"
    stays = True

    def __init__(self, bench: Bench, sheet: Sheet, send: TakeSheet) -> None:
        super().__init__(bench, sheet)
        self.send = send

    def footer(self) -> Child:
        return submit("Send to the GM")

    def submit(self) -> None:
        self.hand_over(self.send, self.checked())

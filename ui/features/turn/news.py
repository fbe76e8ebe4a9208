"""Tells what a command did, over the mat and aloud."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.commands.edit_units import Hide
from engine.history.reading import worth_telling
from engine.model.events import Event, GmNote, Sprung
from engine.visibility.fog import is_concealed
from ui.browser import dom
from ui.browser.regions import Region
from ui.controller.controller import Change
from ui.features.turn.reminders import Reminders
from ui.kit.html import h
from ui.kit.notice import Notice
from ui.kit.page import Page

_QUIET = ("round", "turn", "gm", "roll")


class News:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._region = Region(dom.by_id("news"), morph=False)
        page.controller.subscribe(self._changed)
        if page.is_gm:
            Reminders(page)

    def clear(self) -> None:
        self._region.show("")

    def _changed(self, change: Change) -> None:
        page, state, events = self.page, self.page.state, change.events
        if change.kind == "amended":
            return
        news = [event.text for event in worth_telling(events) if event.kind not in _QUIET and not event.is_routine]
        self._region.show(h("p", " ".join(news[-6:]), data_serial=state.clock) if news and not state.outcome else "")
        if change.kind == "played":
            page.speak(" ".join(event.text for event in events[-12:]))
            self._offer_to_show(events)
            self._tell_of_traps(events)

    def _tell_of_traps(self, events: Sequence[Event]) -> None:
        """Report sprung traps with their notes, in a notice that stays until the GM has read it."""
        if any(isinstance(event, Sprung) for event in events):
            told = (e.text for e in events if isinstance(e, Sprung) or (isinstance(e, GmNote) and e.rule == "X10"))
            self.page.tell(Notice("\n".join(told), alert=False))

    def _offer_to_show(self, events: Sequence[Event]) -> None:
        """Offer to reveal a hidden unit that has struck, as the players would see a blow land from nowhere."""
        page, units = self.page, self.page.state.units
        deeds = [event for event in events if event.kind == "deed" and event.units and event.units[0] in units]
        actor = units[deeds[0].units[0]] if deeds else None
        if (
            actor
            and is_concealed(page.state, actor)
            and any(event.flash and event.units[-1] != actor.id for event in deeds)
        ):
            show = ("Show them", partial(page.do, Hide((actor.id,), False)))
            page.inform(f"{actor.name} is still hidden from the players.", show)

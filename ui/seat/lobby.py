"""What covers the page until there is a table to show: connecting, choosing a unit, and waiting."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.limits import BadInput
from engine.model.units import PARTY
from engine.words import listed
from ui.browser import device, dom
from ui.browser.preferences import prefer, preference
from ui.browser.regions import Region
from ui.kit.actions import Action, action_of
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, labelled
from ui.mat.miniatures import token
from ui.remote.guest import Guest
from ui.remote.messages import AskedRoll, Claim, GuestStatus, Offered, Reply, Withdraw
from ui.remote.reach import Reach

if TYPE_CHECKING:
    from ui.seat.lobby_dice import LobbyDice

_ENDINGS = {
    "ended": ("The evening is over", "The GM has ended this invitation."),
    "removed": ("You have left the table", "The GM has removed this device."),
    "full": ("The table is full", "Ask the GM to make room."),
}
# In seconds: how long the card says that it is trying again.
_TRYING_TIME = 4


def _card(title: str, *parts: Child) -> Html:
    return h("div.lobby-card", h("h1", title), parts)


def _element() -> dom.Element:
    dom.document.title = "Inchmat"
    dom.document.body.insertAdjacentHTML("beforeend", str(h("section", id="lobby", aria_label="Joining the table")))
    return dom.by_id("lobby")


def show_refusal(text: str, title: str = "You cannot join") -> None:
    Region(_element()).show(_card(title, h("p", text, role="alert")))


def show_ending(status: str) -> None:
    title, text = _ENDINGS[status]
    show_refusal(text, title)


class Lobby:
    def __init__(self, guest: Guest, reach: Reach, redial: Action) -> None:
        self._guest, self._reach, self._redial = guest, reach, redial
        self._name, self._said = preference("player"), ""
        # Whether a seated player has come back to choose again, and whether the page has failed.
        self._choosing = self._failed = False
        self._dice: LobbyDice | None = None
        # The player's page under the lobby, once there is one, and what opens their sheet on it.
        self._under: tuple[Page, Action] | None = None
        element = _element()
        self._region = Region(element)
        dom.listen(element, "click", self._clicked)
        dom.listen(element, "input", self._typed)
        dom.listen(element, "keydown", self._pressed)
        guest.changed.subscribe(self.draw)
        guest.updated.subscribe(lambda _: None if element.hidden else self.draw())
        guest.replied.subscribe(self._replied)
        self.draw()

    def _clicked(self, event: dom.Event) -> None:
        event.stopPropagation()
        if action := action_of(dom.closest(event, "[data-do]")):
            self._run(action)

    def _pressed(self, event: dom.Event) -> None:
        if self._dice and getattr(event, "key", "") == "Enter" and dom.closest(event, "[data-asking]"):
            event.stopPropagation()
            self._run(self._dice.send)

    def _run(self, action: Action) -> None:
        try:
            self._said = ""
            action()
        except BadInput as error:
            self._said = str(error)
        self.draw()

    def _typed(self, event: dom.Event) -> None:
        if self._dice and dom.closest(event, "[data-asking]"):
            self._dice.text = event.target.value
            return
        self._name = event.target.value
        prefer("player", self._name)

    def _replied(self, reply: Reply) -> None:
        if not self._region.element.hidden:
            self._said = reply.text
            self.draw()

    def apologise(self) -> None:
        self._failed = True
        self.draw()

    def choose_again(self) -> None:
        self._choosing, self._said = True, ""
        self.draw()

    def back(self) -> None:
        self._choosing = False

    def toggle(self, unit: str) -> None:
        claimed = self._guest.status.claimed if self._guest.status else ()
        self._claim(tuple(name for name in claimed if name != unit) if unit in claimed else (*claimed, unit))

    def watch(self) -> None:
        self._claim(())

    def be_screen(self) -> None:
        self._claim((), screen=True)

    def _claim(self, units: tuple[str, ...], screen: bool = False) -> None:
        # A second tap on a unit that is still on its way is a slip.
        if not self._guest.sending:
            self._guest.ask(Claim, "" if screen else self._name[:40], units, screen)

    def withdraw(self) -> None:
        self._guest.ask(Withdraw)

    def my_sheet(self) -> None:
        if self._under:
            self._under[0].run(self._under[1])

    def cover(self, page: Page, show_sheet: Action) -> None:
        """Take the page that the lobby covers from now on."""
        self._under = page, show_sheet
        page.drawing.subscribe(self._shield)

    def _shield(self) -> None:
        """Keep input from the covered page, unless its dialog is open: that is above the lobby, and is modal."""
        has_dialog = self._under is not None and self._under[0].dialog is not None
        dom.by_id("app").toggleAttribute("inert", not (has_dialog or self._region.element.hidden))

    def retry(self) -> None:
        self._redial()

    def reload(self) -> None:
        device.reload()

    def draw(self) -> None:
        view = self._view()
        self._region.show(view)
        self._region.element.hidden = not view
        self._shield()

    def _view(self) -> Html:
        guest, status = self._guest, self._guest.status
        if self._failed:
            says = h("p", "Something went wrong on this device. The GM's table is not harmed.", role="alert")
            return _card("Sorry", says, button("Reload", self.reload, look="primary"))
        if status and status.admission in _ENDINGS:
            title, text = _ENDINGS[status.admission]
            return _card(title, h("p", text, role="alert"))
        if guest.link == "failed":
            return self._unreachable()
        if status is None:
            return _card(
                "Inchmat", h("p", "Finding the GM's table…", role="status"), h("progress", aria_label="Working")
            )
        if status.admission != "seated" or self._choosing:
            return self._choices(status)
        if status.rolls and not status.showing:
            return self._roll(status.rolls[0])
        if not (status.showing and guest.snapshot):
            waiting = "Fetching the table…" if status.showing else "The GM is setting the scene."
            if recap := status.recap:
                return _card(recap.title, h("p.notes.recap", recap.text), self._sheet_button())
            change = not status.screen and button("Play someone else", self.choose_again)
            return _card(f"Welcome, {status.name}", h("p", waiting, role="status"), self._sheet_button(), change)
        return Html()

    def _roll(self, roll: AskedRoll) -> Html:
        from ui.seat.lobby_dice import LobbyDice

        if self._dice is None or self._dice.roll != roll:
            self._dice, self._said = LobbyDice(self._guest, roll), ""
            device.buzz()
        return _card("Your roll", self._dice.view(), self._saying())

    def _unreachable(self) -> Html:
        reason, tips = self._reach.advice()
        says = h("div", h("p", reason), bool(tips) and h("ul.points", (h("li", tip) for tip in tips)), role="alert")
        trying = "Trying again…" if self._reach.seconds_dialling < _TRYING_TIME else "Inchmat keeps trying."
        return _card(
            "Cannot reach the GM", says, h("p.aside", trying), self._sheet_button(), button("Try again now", self.retry)
        )

    def _sheet_button(self) -> Child:
        status = self._guest.status
        return bool(status and status.heroes and self._under) and button(
            "My sheet", self.my_sheet, "scroll-text", "primary"
        )

    def _saying(self) -> Child:
        return self._said and h("p.caution", self._said, role="alert")

    def _choices(self, status: GuestStatus) -> Html:
        name = h("input", value=self._name, id="player-name", maxlength=40, autocomplete="nickname")
        waits, is_seated = status.asked == "seat", status.admission == "seated"
        return _card(
            "Your creatures" if is_seated else "Join the table",
            labelled("Your name", name),
            h("h2", "Who do you play?" if status.party else "The GM has no party on the table yet."),
            h("div.claims", (self._unit(unit, status) for unit in status.party)),
            self._saying(),
            h("p.waiting", waits and "Waiting for the GM to let you in…", role="status"),
            h(
                "div.row",
                waits and button("Cancel", self.withdraw),
                not (waits or is_seated) and button("Only watch", self.watch, "eye"),
                not (waits or is_seated) and button("Be the player screen", self.be_screen, "tv"),
                is_seated and button("Back to the table", self.back, look="primary"),
            ),
        )

    def _unit(self, unit: Offered, status: GuestStatus) -> Html:
        others = [name for name in unit.holders if name != status.name]
        return h(
            "button.button.claim",
            token(unit.name, PARTY, unit.icon, "", colour=unit.colour),
            h("span.words", h("b", unit.name), bool(others) and h("small", f" Played by {listed(others)}")),
            type="button",
            on_press=partial(self.toggle, unit.name),
            aria_pressed=unit.name in status.claimed,
            data_seat=unit.name,
        )

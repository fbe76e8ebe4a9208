"""The invitation, and who has taken it up."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.commands.configuring import Configure
from engine.seats.holding import claimable, key_of
from engine.words import listed
from ui.browser import files
from ui.features.players.consent import out_of_reach
from ui.features.players.hosting import Hosting
from ui.features.players.requests import requests_view
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.qr_code import qr_code
from ui.kit.widgets import button, checkbox, icon, icon_button
from ui.remote.seats import Seat


class Seating(Dialog):
    title = "Players"
    look = "wide seating"
    stays = True
    help = "players-on-their-phones"

    def __init__(self, hosting: Hosting, end: Action, show_code: Callable[[str], bool]) -> None:
        super().__init__(hosting.page)
        self.hosting, self.host, self._end, self._show_code = hosting, hosting.host, end, show_code
        self._is_on_screen = False
        # The number of the seat whose units are being changed.
        self._changing: int | None = None

    async def copy(self) -> None:
        copied = await files.copy_text(self.hosting.link)
        self.page.inform("The link is on the clipboard." if copied else "This browser did not let it be copied.")

    def toggle_screen(self) -> None:
        self._is_on_screen = self._show_code("" if self._is_on_screen else self.hosting.code) and not self._is_on_screen

    def close(self) -> None:
        self._show_code("")
        super().close()

    def pause(self, _: str) -> None:
        self.host.pause(not self.host.paused)

    def hide(self, _: str) -> None:
        self.hosting.hide(not self.hosting.invitation.hidden)

    def numbers(self, _: str) -> None:
        self.page.do(Configure(foe_numbers=not self.page.state.foe_numbers))

    def _seat(self, number: int) -> Seat:
        """Return the seat with this number. Markup names seats by number, as their keys are secret."""
        return next(seat for seat in self.host.seats if seat.number == number)

    def change(self, number: int) -> None:
        self._changing = None if number == self._changing else number

    def toggle_unit(self, number: int, hero: str) -> None:
        seat = self._seat(number)
        others = tuple(unit for unit in seat.units if unit != hero)
        self.host.hand_over(seat.key, others if hero in seat.units else (*others, hero))

    def remove(self, number: int) -> None:
        seat = self._seat(number)
        self.page.tell(Notice(f"Remove {seat.name} from the table?", (("Remove them", partial(self._remove, seat)),)))

    def _remove(self, seat: Seat) -> None:
        self.host.remove(seat.key)

    def end(self) -> None:
        self.page.tell(Notice("Every player leaves the table, and the link stops working.", (("End it", self._end),)))

    def _row(self, seat: Seat) -> Html:
        is_here, is_open = self.hosting.is_connected(seat.key), seat.number == self._changing
        role = "Shows the fight" if seat.screen else listed(self.host.heroes.names(seat.units)) or "Watching"
        units = (
            button(u.name, partial(self.toggle_unit, seat.number, key_of(u)), aria_pressed=key_of(u) in seat.units)
            for u in claimable(self.page.state)
        )
        change = partial(self.change, seat.number)
        return h(
            "li.seat",
            icon("tv" if seat.screen else "smartphone"),
            h("span.words", h("b", seat.name), h("small", role, " · ", "connected" if is_here else "not connected")),
            not seat.screen and icon_button(f"Creatures of {seat.name}", change, "users", aria_expanded=is_open),
            icon_button(f"Remove {seat.name}", partial(self.remove, seat.number), "user-x"),
            is_open and h("div.choices", units, role="group", aria_label=f"{seat.name} plays"),
            cls=not is_here and "away",
        )

    def _invitation(self) -> Child:
        link, code = self.hosting.link, self.hosting.code
        if not code:
            return h("div.invitation", h("progress", aria_label="Making the invitation"))
        return h(
            "div.invitation",
            qr_code(code),
            h("a", link, href=link, target="_blank", rel="noopener", data_invite=True),
            button("Copy the link", self.copy, "copy"),
            button("Show on the player screen", self.toggle_screen, "tv", aria_pressed=self._is_on_screen),
        )

    def body(self) -> Child:
        hosting, seated = self.hosting, self.host.seats.seated
        table = h(
            "div.seats",
            h("div", requests_view(self.host), role="status"),
            h("ul.list", map(self._row, seated))
            if seated
            else h("p.empty", "Players scan the code, or open the link."),
            hosting.unshown and h("p.aside", hosting.unshown),
            checkbox("Pause the players", self.host.paused, on_input=self.pause),
            checkbox("Hide the table from them", hosting.invitation.hidden, on_input=self.hide),
            checkbox("Show foes' numbers, and so the odds", self.page.state.foe_numbers, on_input=self.numbers),
        )
        trouble = hosting.trouble and h("p.caution", hosting.trouble, role="alert")
        return trouble, out_of_reach(), h("div.two", self._invitation(), table)

    def footer(self) -> Child:
        return button("End the invitation", self.end), button("Done", self.close, look="primary")

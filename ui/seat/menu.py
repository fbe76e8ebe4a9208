"""A player's menu."""

from __future__ import annotations

from typing import NamedTuple

from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.widgets import button, checkbox
from ui.remote.messages import OwnDice
from ui.seat.page import SeatPage


class Ways(NamedTuple):
    change_units: Action
    rulebook: Action
    keys: Action


class SeatMenu(Dialog):
    title = "Menu"
    help = "on-a-players-phone"

    def __init__(self, page: SeatPage, ways: Ways) -> None:
        super().__init__(page)
        self._seat, self._guest, self._ways = page.seat, page.guest, ways

    @property
    def _has_real_dice(self) -> bool:
        known = self._seat.known
        return known.real_dice or any(known.units[key].real_dice for key in known.own)

    def toggle_dice(self, _: str) -> None:
        self._guest.ask(OwnDice, not self._has_real_dice)
        self.close()

    def change_units(self) -> None:
        self.close()
        self._ways.change_units()

    def body(self) -> Child:
        known = self._seat.known
        dice = checkbox("I roll real dice", self._has_real_dice, on_input=self.toggle_dice, disabled=known.real_dice)
        return bool(known.own) and dice, h(
            "div.grid",
            button("Play someone else", self.change_units, "users"),
            button("Rulebook", self._ways.rulebook, "book-open"),
            button("Keys", self._ways.keys, "keyboard"),
        )

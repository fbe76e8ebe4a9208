"""The card on which the totals of real dice are typed."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from engine import dice
from engine.analysis.real_dice import Totals, Wanted
from engine.kernel.command import Command
from engine.kernel.step import cannot_show, totals_of
from engine.limits import BadInput
from engine.records.codec import BadValue
from engine.records.typed import read_number
from ui.browser import dom
from ui.controller.controller import Change
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button, submit


def how_to_roll(notation: str) -> str:
    if not notation:
        return "Type the amount, or 0 for a miss"
    if both := re.fullmatch(r"(2d[0-9]+)k([hl])1", notation):
        return f"The {'higher' if both[2] == 'h' else 'lower'} of {both[1]}"
    roll = dice.parse(notation)
    if not isinstance(roll, dice.Successes):
        return notation
    again = f", and roll any {roll.again} again" if roll.again else ""
    best = roll.sides - (roll.again == roll.sides)
    return f"Successes on {roll.count}d{roll.sides}: count each {roll.least} to {best}{again}"


def read_total(text: str, notation: str) -> int:
    """Parse a typed total. Raise `BadInput` unless it is a whole number that the dice can show."""
    try:
        total = read_number(text)
    except BadValue:
        raise BadInput("Type a number.") from None
    if not isinstance(total, int):
        raise BadInput("Dice show whole numbers.")
    if not (roll := totals_of(notation)).can_show(total):
        raise BadInput(cannot_show(roll, notation, total))
    return total


def _could_go_on(text: str, roll: dice.Dice) -> bool:
    """Return whether a further digit could still make a total that the dice can show."""
    return text != "0" and any(roll.low <= int(text + digit) <= roll.high for digit in "09")


class DiceCard(Dialog):
    """A dialog for typing real dice. Rows that a miss makes needless stay, so that nothing moves under a finger."""

    title = "Roll the dice"
    look = "dice-card"
    help = "real-dice"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.texts: dict[Wanted, str] = {}
        self.rows: list[Wanted] = []
        self.needed: list[Wanted] = []
        # The row that the keypad types into, and whether its next digit starts the number afresh.
        self.current, self._afresh = 0, True
        self.look_ahead()
        self.name_the_card()

    def name_the_card(self) -> None:
        has_dice = any(wanted.dice for wanted in self.rows)
        self.title, self.help = (DiceCard.title, DiceCard.help) if has_dice else ("How much?", "any-game")

    def _known(self) -> dict[Wanted, int]:
        known = {}
        for wanted, text in self.texts.items():
            with suppress(BadInput):
                known[wanted] = read_total(text, wanted.dice)
        return known

    def foresee(self, known: Totals) -> list[Wanted]:
        """Return the rolls that the card needs, given the totals that have been typed."""
        raise NotImplementedError

    def finish(self, known: Totals) -> None:
        """Take the typed totals. Any other roll is left to the app."""
        raise NotImplementedError

    def look_ahead(self) -> None:
        self.needed = self.foresee(self._known())
        self.rows = list(dict.fromkeys([*self.rows, *self.needed]))
        if self.needed and self.rows[self.current] not in self.needed:
            self._move_on()

    def typed(self, row: int, text: str) -> None:
        self.current, self._afresh = row, False
        self.texts[self.rows[row]] = text
        self.page.dismiss_notice()
        self.look_ahead()

    def choose_row(self, row: int) -> None:
        self.current, self._afresh = row, True

    def tap_row(self, row: int) -> None:
        self.choose_row(row)
        dom.focus(f"#roll-{row}")

    def press(self, key: str) -> None:
        if dom.is_typing():
            # Safari leaves the focus in a field, whose value is then not redrawn.
            dom.focus("#dialog .body")
        wanted = self.rows[self.current]
        old, roll = self.texts.get(wanted, ""), totals_of(wanted.dice)
        text = old[:-1] if not key else key if self._afresh else old + key
        self.typed(self.current, text)
        if key.isdigit() and wanted in self._known() and not _could_go_on(text, roll):
            self._move_on()

    def _move_on(self) -> bool:
        """Move to the next roll that still needs a total, and return whether there is one."""
        known, needed = self._known(), set(self.needed)
        after = [*range(self.current + 1, len(self.rows)), *range(self.current + 1)]
        row = next((row for row in after if self.rows[row] in needed and self.rows[row] not in known), None)
        self.choose_row(self.current if row is None else row)
        return row is not None

    def _check(self) -> None:
        for wanted in self.needed:
            if text := self.texts.get(wanted, "").strip():
                self.choose_row(self.rows.index(wanted))
                read_total(text, wanted.dice)

    def submit(self) -> None:
        row = self.current
        self._check()
        self.current = row
        if self._move_on():
            self.page.redraw()
            dom.focus("#dialog [data-asking]")
        else:
            self.roll_the_rest()

    def roll_the_rest(self) -> None:
        self._check()
        self.finish(self._known())

    def label(self, wanted: Wanted) -> str:
        whose = self.page.state.units.get(wanted.unit)
        return f"{whose.name if whose else 'A newcomer' if wanted.unit else 'The GM'}: {wanted.purpose}"

    def others(self) -> Child:
        """Return list items for the rolls that are not typed on this card."""
        return None

    def _row(self, row: int, wanted: Wanted, is_needed: bool) -> Html:
        label = self.label(wanted)
        entry = h(
            "input",
            value=self.texts.get(wanted, ""),
            id=f"roll-{row}",
            # The card's own keypad takes the place of the device's.
            inputmode="none",
            autofocus=row == self.current,
            disabled=not is_needed,
            data_asking=row == self.current,
            on_input=partial(self.typed, row),
        )
        words = h("span.words", h("b", label), " ", h("small", how_to_roll(wanted.dice) if is_needed else "Not needed"))
        return h(
            "li",
            h("label", words, entry, on_press=partial(self.tap_row, row) if is_needed else None),
            cls=not is_needed and "spent",
        )

    def body(self) -> Child:
        needed = set(self.needed)
        signed = any(totals_of(wanted.dice).low < 0 for wanted in self.rows)
        keys = [button(digit, partial(self.press, digit)) for digit in "1234567890"]
        keys.insert(9, button("−", partial(self.press, "-"), disabled=not signed, aria_label="Minus"))
        keys.append(icon_button("Delete", partial(self.press, ""), "delete"))
        rows = (self._row(row, wanted, wanted in needed) for row, wanted in enumerate(self.rows))
        return (
            h("ul.rolls", rows, self.others()),
            h("div.keypad", keys, role="group", aria_label="Keypad"),
        )

    def footer(self) -> Child:
        known = self._known()
        is_last = all(wanted in known for wanted in self.needed)
        return button("Roll the rest for me", self.roll_the_rest, symbol="dices", disabled=is_last), submit(
            "Done" if is_last else "Next"
        )


class CommandDice(DiceCard):
    """A single card for all the real dice that a command may need."""

    def __init__(self, page: Page, command: Command) -> None:
        self.command = command
        super().__init__(page)

    def outlasts(self, change: Change) -> bool:
        """Return whether the card still applies and, if so, refresh its rows: the change may alter the rolls needed."""
        if not super().outlasts(change) or change.new_turn or self.command.plan(self.page.state).final:
            return False
        self.look_ahead()
        return True

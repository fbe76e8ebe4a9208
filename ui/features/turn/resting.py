"""The dialogs of a rest: choosing it, with what each hero will get back, and then what each did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from engine.commands.exploring import Rest
from engine.kernel.plan import FREE
from engine.kernel.step import QuietStep
from engine.model.events import Event, Rested
from engine.model.units import Unit
from engine.rules.resting import (
    came_back,
    gains_in_words,
    hit_dice,
    hit_dice_in_words,
    left_to_gm_in_a_short_rest,
    usual_dice,
)
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h
from ui.kit.widgets import button, choices, icon_button, submit

_KINDS = ((True, "Short rest"), (False, "Long rest"))


def _row(unit: Unit, hp: str, *lines: str, control: Child = None) -> Html:
    name = h("span", h("b", unit.name), " ", h("small", f"{hp}/{unit.full_hp} HP"))
    return h("li", h("span.words", name, (h("small.sentence", line) for line in lines if line)), control)


class ChooseRest(Dialog):
    title = "Rest"
    look = "rest"
    help = "resting"

    def __init__(self, page: GmPage) -> None:
        super().__init__(page)
        game, party = page.game, page.state.party()
        # The hit dice that the GM has chosen, by unit.
        self._dice: dict[str, int] = {}
        # A short rest is the usual one, unless it would do nothing for anybody.
        after = self._after(short=True)
        self._short = any(usual_dice(game, unit) or any(came_back(unit, after[unit.id])) for unit in party)

    def _after(self, short: bool) -> dict[str, Unit]:
        """Return the units as this rest would leave them, before any hit die is rolled."""
        step = QuietStep(self.page.state)
        Rest(short, {unit.id: 0 for unit in self.page.state.party()}).resolve(step, FREE)
        return dict(step.state.units)

    def _spends(self, unit: Unit) -> int:
        game = self.page.game
        return min(self._dice.get(unit.id, usual_dice(game, unit)), len(hit_dice(game, unit)))

    def choose(self, short: bool) -> None:
        self._short = short

    def spend(self, unit: str, by: int) -> None:
        self._dice[unit] = max(0, self._spends(self.page.state.units[unit]) + by)

    def submit(self) -> None:
        state = self.page.state
        rest = Rest(self._short, {unit.id: self._spends(unit) for unit in state.party()} if self._short else {})
        # This dialog has said all that the warning would.
        self.page.do(rest, warned=rest.plan(state).warning)

    def _hero(self, unit: Unit, after: Unit) -> Html:
        gains = gains_in_words(after.hp - unit.hp, came_back(unit, after))
        dice = hit_dice(self.page.game, unit) if self._short and unit.hp < unit.full_hp else []
        if not dice:
            return _row(unit, str(unit.hp), f"Gets back {gains}." if gains else "Gets nothing back.")
        count = self._spends(unit)
        stepper = h(
            "span.stepper",
            icon_button(
                f"Fewer hit dice for {unit.name}", partial(self.spend, unit.id, -1), "minus", disabled=not count
            ),
            h("output", count, aria_label=f"Hit dice for {unit.name}"),
            icon_button(
                f"More hit dice for {unit.name}", partial(self.spend, unit.id, 1), "plus", disabled=count == len(dice)
            ),
        )
        spends = f"Spends {count} of {hit_dice_in_words(len(dice))} ({dice[0].heals})."
        return _row(unit, str(unit.hp), spends, gains and f"Gets back {gains}.", control=stepper)

    def body(self) -> Child:
        after = self._after(self._short)
        heroes = (self._hero(unit, after[unit.id]) for unit in self.page.state.party())
        cautions = (h("p.caution", words) for words in self._reminders())
        return choices("Rest", _KINDS, self._short, self.choose), cautions, h("ul.list", heroes)

    def _reminders(self) -> Iterator[str]:
        """Yield what the rest leaves to the GM."""
        for unit in self.page.state.party():
            if not unit.hp and self.page.game.forms.fate(unit).word == "dying":
                yield f"{unit.name} is still dying, and a rest rolls no death saves. Settle that first, if in doubt."
            for power in left_to_gm_in_a_short_rest(unit) if self._short else ():
                yield f"{unit.name} has {power.name}. {power.by_hand}"

    def footer(self) -> Child:
        return submit(f"Take a {'short' if self._short else 'long'} rest")


class RestTaken(Dialog):
    """What a rest did for each hero, from its `events`."""

    look = "rest"

    def __init__(self, page: GmPage, short: bool, events: Sequence[Event]) -> None:
        super().__init__(page)
        self.title, self._controller = f"After a {'short' if short else 'long'} rest", page.controller
        self._state = page.state
        self._rested = {event.unit: event for event in events if isinstance(event, Rested)}

    def undo(self) -> None:
        self._controller.undo()

    def submit(self) -> None:
        self.close()

    def _hero(self, unit: Unit) -> Html:
        if (told := self._rested.get(unit.id)) is None:
            return _row(unit, str(unit.hp), "Nothing came back.")
        spent = f"Spent {hit_dice_in_words(told.spent)}: {told.detail}." if told.spent else ""
        gains = gains_in_words(told.hp, told.back)
        hp = f"{unit.hp - told.hp} → {unit.hp}" if told.hp else str(unit.hp)
        return _row(unit, hp, gains and f"Got back {gains}.", spent)

    def body(self) -> Child:
        return h("ul.list", map(self._hero, self._state.party()))

    def footer(self) -> Child:
        # After a player's step, Undo would take that back instead.
        return self.page.state is self._state and button("Undo", self.undo, "undo-2"), submit("Done", autofocus=True)

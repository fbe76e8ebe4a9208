"""The details that an offer asks for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.history.fight import checked_plan
from engine.kernel.offers import Ask, Offer
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, checkbox, choices, labelled, rule_link, select, submit

_MOST_BUTTONS = 6


class Asking(Dialog):
    """The dialog that fills in an offer's command, showing its price as it changes."""

    of_the_turn = True

    def __init__(self, page: Page, offer: Offer, take: Callable[[Offer], None]) -> None:
        super().__init__(page)
        self.take, self.offer, self.title = take, offer, offer.label
        firsts = {ask.field: ask.choices[0][0] for ask in offer.asks if ask.kind == "one"}
        self.command = offer.command.but(**firsts)

    def _ask(self, key: str) -> tuple[Ask, Any, int]:
        field, _, index = key.partition(" ")
        return next(ask for ask in self.offer.asks if ask.field == field), getattr(self.command, field), int(index or 0)

    def pick(self, key: str, _: str = "") -> None:
        ask, now, index = self._ask(key)
        value = ask.choices[index][0]
        if ask.kind == "many" and value in now:
            value = tuple(other for other in now if other != value)
        elif ask.kind != "one":
            value = (*now, value)
        self.command = self.command.but(**{ask.field: value})

    def selected(self, field: str, index: str) -> None:
        self.pick(f"{field} {index}")

    def unpick(self, key: str) -> None:
        ask, now, index = self._ask(key)
        self.command = self.command.but(**{ask.field: now[:index] + now[index + 1 :]})

    def typed(self, field: str, text: str) -> None:
        self.command = self.command.but(**{field: text})

    def _question(self, ask: Ask) -> Child:
        now = getattr(self.command, ask.field)
        keyed = [(f"{ask.field} {i}", *choice) for i, choice in enumerate(ask.choices)]
        if ask.kind == "text":
            return labelled(
                ask.label, h("input", value=now, id=ask.field, maxlength=200, on_input=partial(self.typed, ask.field))
            )
        if ask.kind == "many":
            return h(
                "fieldset",
                h("legend", ask.label),
                (checkbox(label, value in now, on_input=partial(self.pick, key)) for key, value, label in keyed),
            )
        if ask.kind == "list":
            names = dict(ask.choices)
            so_far = [
                button(
                    names[value],
                    partial(self.unpick, f"{ask.field} {i}"),
                    "x",
                    "primary",
                    aria_label=f"Take out {names[value]}",
                )
                for i, value in enumerate(now)
            ]
            more = (button(label, partial(self.pick, key), "plus") for key, _, label in keyed)
            return (
                h("h3", ask.label),
                h("div.row.tray", so_far or h("small", "Tap each thing, as often as it is described.")),
                h("div.row", more),
            )
        index = next(i for i, (value, _) in enumerate(ask.choices) if value == now)
        if len(keyed) > _MOST_BUTTONS:
            return labelled(
                ask.label,
                select(enumerate(label for _, label in ask.choices), index, on_input=partial(self.selected, ask.field)),
            )
        return h("h3", ask.label), choices(
            ask.label, ((key, label) for key, _, label in keyed), keyed[index][0], self.pick
        )

    def body(self) -> Child:
        return map(self._question, self.offer.asks)

    def footer(self) -> Child:
        plan = checked_plan(self.page.state, self.command)
        says = h("span.says", plan.warning or plan.explained, rule_link(plan.rule), cls=plan.warning and "warning")
        return says, submit({"": "Do it", "square": "Choose a square"}.get(self.offer.aim, "Choose a target"))

    def submit(self) -> None:
        if self.offer.aim:
            self.take(self.offer.but(command=self.command, asks=()))
        else:
            # The footer has shown the warning, so it is not repeated, unless an empty list suggests a slip.
            slip = any(ask.kind == "list" and not getattr(self.command, ask.field) for ask in self.offer.asks)
            self.page.do(self.command, warned="" if slip else checked_plan(self.page.state, self.command).warning)

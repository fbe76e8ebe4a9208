"""The order along the top."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from engine.kernel.game import time_elapsed
from engine.model.state import Encounter
from engine.model.units import Unit
from ui.browser import dom
from ui.browser.regions import Region, Rows
from ui.controller.hand import Hand
from ui.kit.actions import Action
from ui.kit.html import Html, classes, h, join
from ui.kit.page import Page
from ui.kit.widgets import icon, icon_button
from ui.mat.miniatures import shortenable, unit_token
from ui.storage.images import Images


class Chip(NamedTuple):
    """`standing` is "active", "due", "done", "waiting", "later" (where a waiter will act) or "bench"."""

    unit: Unit
    standing: str
    selected: bool
    portrait: str


Row = tuple[Hashable, tuple[Chip, ...]]

_SAID = {
    "active": "acting now",
    "done": "done",
    "waiting": "waiting",
    "later": "acts here",
    "bench": "not in the order",
}


class OrderStrip:
    def __init__(self, page: Page, images: Images, choose: Callable[[str], object], explore: Action) -> None:
        self._page, self._images, self._choose, self._explore = page, images, choose, explore
        self._slots, self._round = Rows(dom.by_id("order")), Region(dom.by_id("round"))
        page.drawing.subscribe(self._draw)
        page.controller.subscribe(
            lambda change: dom.after_paint(_reveal_actor) if change.new_turn or change.kind == "opened" else None
        )
        dom.on_resize(dom.by_id("strip"), _reveal_actor)

    def _draw(self) -> None:
        state, hand = self._page.state, self._page.hand
        self._slots.draw(self._show, id(state), state, hand.selected, hand.actor, len(self._images.held))

    def _show(self) -> None:
        state = self._page.state
        self._slots.show(_rows(state, self._page.hand, self._images.address), partial(_slot, self._choose))
        if state.phase == "exploring":
            self._round.show(h("b.exploring", icon("compass"), "Exploring"))
        elif state.phase == "setup":
            self._round.show("")
        else:
            clock = h("span.clock", h("b", f"Round {state.round}"), " ", h("small", time_elapsed(state)))
            leaves = state.active and state.has_more_to_explore
            self._round.show(
                join(clock, bool(leaves) and icon_button("Stop and explore", self._explore, "compass", word="Explore"))
            )


def _reveal_actor() -> None:
    dom.scroll_to("#order .active")
    dom.scroll_to("#cards .active")


def _rows(state: Encounter, hand: Hand, address: Callable[[str], str]) -> list[Row]:
    units, active, due, selected = state.units, state.active or (hand.actor,), set(state.due), hand.selected
    waiting = {unit for slot in state.order for unit in slot.waiters}
    fighting = state.phase == "fight"

    def chip(key: str, standing: str = "") -> Chip:
        unit = units[key]
        if not standing:
            standing = (
                "active"
                if key in active
                else "waiting"
                if key in waiting
                else "due"
                if key in due or not fighting
                else "done"
            )
        return Chip(unit, standing, key in selected, address(unit.sheet.portrait))

    found: list[Row] = []
    for slot in state.order:
        if slot.units:
            found.append((slot.id, tuple([chip(unit) for unit in slot.units])))
        if slot.waiters:
            found += [(("later", unit), (chip(unit, "later"),)) for unit in slot.waiters]
    seated = {unit for slot in state.order for unit in slot.units}
    if state.phase == "exploring":
        return [(unit.id, (chip(unit.id),)) for unit in state.party()]
    # Those who wait elsewhere on the map, and the dead of earlier fights, would crowd the order.
    bench = (
        key
        for key, unit in units.items()
        if key not in seated and (state.phase == "setup" or not (unit.waits or (unit.group and not unit.hp)))
    )
    return found + [(key, (chip(key, "bench" if fighting else "due"),)) for key in bench]


def _slot(choose: Callable[[str], object], chips: tuple[Chip, ...]) -> Html:
    shared = len(chips) > 1
    return h(
        "li.slot",
        (_chip(chip, choose) for chip in chips),
        cls=shared and "shared",
        title="These act at the same time" if shared else None,
    )


def _chip(chip: Chip, choose: Callable[[str], object]) -> Html:
    unit = chip.unit
    said = "left" if unit.left else "down" if not unit.hp else _SAID.get(chip.standing, "")
    note = said if said in ("left", "down", "waiting", "acts here") else f"{unit.hp}/{unit.sheet.hp}"
    return h(
        "button.chip",
        unit_token(unit, chip.portrait),
        h("span.words", h("b", shortenable(unit.name)), " ", h("small", note)),
        said != note and said and h("span.unseen", f", {said}"),
        cls=classes(chip.standing, down=unit.left or not unit.hp, secret=unit.secret),
        type="button",
        aria_pressed=chip.selected,
        on_press=partial(choose, unit.id),
    )

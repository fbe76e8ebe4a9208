"""The GM's last word on a unit: effects, numbers and its place in the order."""

from __future__ import annotations

from functools import partial

from engine.board import Template
from engine.commands.edit_map import AddZone
from engine.commands.edit_units import AddEffect, Edit
from engine.commands.order import Seat
from engine.model.effects import Effect
from engine.model.state import Zone
from engine.model.summary import describe, named
from engine.model.units import Unit
from engine.rules.order import Relation
from ui.kit.dialog import Dialog
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button, submit
from ui.mat.miniatures import unit_token
from ui.storage.images import Images


class Effects(Form[Effect]):
    """For the selected units or, given a template, for a zone."""

    def __init__(self, page: Page, template: Template | None) -> None:
        super().__init__(page, page.game.effect("Marked", "turns"))
        self.template, self.making = template, False
        self.title = (
            "A lasting zone" if template else f"An effect on {named(page.state.units[u] for u in page.hand.selected)}"
        )
        self.usual = [effect for effect in page.game.usual_effects if effect.ticks or not template]

    def _put(self, effect: Effect) -> None:
        zone = self.template and AddZone(Zone(self.template, effect.but(lasts="always")))
        self.page.do(zone or AddEffect(self.page.hand.selected, effect))

    def pick(self, index: int) -> None:
        self._put(self.usual[index])

    def make(self) -> None:
        self.making = True

    def submit(self) -> None:
        self._put(self.checked())

    def body(self) -> Child:
        if self.making:
            return self.fields(only=("name", *self.value.TICKING) if self.template else None)
        shown = (effect.but(lasts="always") if self.template else effect for effect in self.usual)
        items = (
            h(
                "button.item",
                h("span.words", h("b", e.name), " ", h("small", describe(e))),
                type="button",
                on_press=partial(self.pick, i),
            )
            for i, e in enumerate(shown)
        )
        return h("div.grid", items)

    def footer(self) -> Child:
        return submit("Add it") if self.making else button("Make one up", self.make, symbol="pencil")


class StateEditor(Form[Edit]):
    def __init__(self, page: Page, unit: Unit) -> None:
        super().__init__(page, Edit.of(unit).but(status=unit.status, turn=page.state.turns.get(unit.id)))
        self.title = unit.name

    def body(self) -> Child:
        return (
            self.fields(),
            self.fields("status"),
            bool(self.value.turn) and (h("h3", "This turn"), self.fields("turn")),
        )

    def footer(self) -> Child:
        return submit("Save")

    def submit(self) -> None:
        self.page.do(self.checked())


class Reordering(Dialog):
    def __init__(self, page: Page, images: Images, unit: Unit) -> None:
        super().__init__(page)
        self.images = images
        self.unit, self.title = unit, f"{unit.name} acts…"

    def seat(self, relation: Relation, other: str = "") -> None:
        self.page.do(Seat(self.unit.id, relation, other))

    def body(self) -> Child:
        page = self.page
        relations: tuple[Relation, ...] = ("before", "with", "after") if page.game.shares_slots else ("before", "after")
        rows = (
            h(
                "li",
                unit_token(other, self.images.address(other.sheet.portrait)),
                h("span.words", h("b", other.name)),
                (
                    button(how.title(), partial(self.seat, how, other.id), aria_label=f"{how.title()} {other.name}")
                    for how in relations
                ),
            )
            for other in page.state.fighters()
            if other.id != self.unit.id
        )
        return h("ul.list", rows)

    def footer(self) -> Child:
        return bool(self.page.state.slot_of(self.unit.id)) and button(
            "Take out of the order", partial(self.seat, "out")
        ), button("Roll for it", partial(self.seat, "roll"), "dices")

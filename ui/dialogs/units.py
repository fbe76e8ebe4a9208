"""The GM's last word on a unit: effects, numbers and its place in the order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from engine.board import Template
from engine.core.editing import AddEffect, Edit
from engine.core.effects import describe
from engine.core.mapping import AddZone
from engine.core.order import Seat
from engine.core.state import Zone
from engine.core.summary import named
from engine.core.units import Effect, Unit

from ..html import Child, h
from ..views.miniatures import unit_token
from ..views.widgets import button, submit
from . import Dialog
from .forms import Form

if TYPE_CHECKING:
    from ..app import App


class Effects(Form[Effect]):
    """For the selected units or, given a template, for a zone."""

    def __init__(self, app: App, template: Template | None) -> None:
        super().__init__(app, app.game.effect("Marked", "turns"))
        self.template, self.making = template, False
        self.title = (
            "A lasting zone" if template else f"An effect on {named(app.state.units[u] for u in app.desk.selected)}"
        )
        self.usual = [effect for effect in app.game.usual_effects if effect.ticks or not template]

    def _put(self, effect: Effect) -> None:
        zone = self.template and AddZone(Zone(self.template, effect.but(lasts="always")))
        self.app.do(zone or AddEffect(self.app.desk.selected, effect))

    def pick(self, index: str) -> None:
        self._put(self.usual[int(index)])

    def make(self, _: str) -> None:
        self.making = True

    def submit(self, _: str) -> None:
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
                data_do=".pick",
                data_arg=i,
            )
            for i, e in enumerate(shown)
        )
        return h("div.grid", items)

    def footer(self) -> Child:
        return submit("Add it") if self.making else button("Make one up", ".make", symbol="pencil")


class StateEditor(Form[Edit]):
    def __init__(self, app: App, unit: Unit) -> None:
        super().__init__(app, Edit.of(unit).but(status=unit.status, turn=app.state.turns.get(unit.id)))
        self.title = unit.name

    def body(self) -> Child:
        return (
            self.fields(),
            self.fields("status"),
            bool(self.value.turn) and (h("h3", "This turn"), self.fields("turn")),
        )

    def footer(self) -> Child:
        return submit("Save")

    def submit(self, _: str) -> None:
        self.app.do(self.checked())


class Reordering(Dialog):
    def __init__(self, app: App, unit: Unit) -> None:
        super().__init__(app)
        self.unit, self.title = unit, f"{unit.name} acts…"

    def seat(self, place: str) -> None:
        relation, _, other = place.partition(" ")
        self.app.do(Seat(self.unit.id, cast(Any, relation), other))

    def body(self) -> Child:
        app = self.app
        relations = ("before", "with", "after") if app.game.shares_slots else ("before", "after")
        rows = (
            h(
                "li",
                unit_token(other, app.shelf.images.address(other.sheet.portrait)),
                h("span.words", h("b", other.name)),
                (
                    button(how.title(), ".seat", f"{how} {other.id}", aria_label=f"{how.title()} {other.name}")
                    for how in relations
                ),
            )
            for other in app.state.fighters()
            if other.id != self.unit.id
        )
        return h("ul.list", rows)

    def footer(self) -> Child:
        return bool(self.app.state.slot_of(self.unit.id)) and button("Take out of the order", ".seat", "out"), button(
            "Roll for it", ".seat", "roll", "dices"
        )

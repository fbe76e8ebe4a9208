"""The GM's last word on a unit: effects, numbers and its place in the order."""

from __future__ import annotations

from functools import partial

from engine.board import Template
from engine.commands.edit_map import AddZone
from engine.commands.edit_units import AddEffect, Edit, LiftEffect
from engine.commands.order import Seat
from engine.kernel.game import conditions_of
from engine.model.effects import Effect
from engine.model.state import Zone
from engine.model.summary import describe, named, workings
from engine.model.units import Unit
from engine.rules.order import Relation
from engine.rules.powers.patterns import banner, light
from engine.visibility.badges import effect_icon
from ui.controller.controller import Change
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.forms import Form
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, icon, submit
from ui.mat.miniatures import unit_token
from ui.storage.images import Images
from ui.storage.sheets import StoredSheets


class Effects(Dialog):
    """The dialog that puts an effect on the selected units or, given a template, on a zone."""

    look = "wide"

    def __init__(self, page: Page, template: Template | None, sheets: StoredSheets) -> None:
        super().__init__(page)
        self.sheets, self.template, game = sheets, template, page.game
        self.units = [] if template else [page.state.units[unit] for unit in page.hand.selected]
        self.title = "A lasting zone" if template else f"An effect on {named(self.units)}"
        self.conditions = () if template else conditions_of(page.state)
        usual = (effect for effect in game.forms.usual_effects if effect not in self.conditions)
        self.usual = [effect.but(lasts="always") for effect in usual if effect.ticks] if template else list(usual)
        if template:
            rough, smoke = game.effect("Rough ground", "always"), game.effect("Smoke", "always")
            self.usual += [rough.but(difficult=True), smoke.but(obscures=True)]
        else:
            self.usual += [light(game), banner(game)]

    def _put(self, effect: Effect) -> None:
        zone = self.template and AddZone(Zone(self.template, effect, secret=self.page.hand.secret))
        self.page.do(zone or AddEffect(self.page.hand.selected, effect))

    def pick(self, index: int) -> None:
        self._put(self.usual[index])

    def _lifting(self, condition: Effect) -> LiftEffect | None:
        """Return the command that lifts a condition, if exactly one unit is selected and it bears that condition.

        One that has levels is never lifted here: a tap adds the next.
        """
        effects = self.units[0].effects if len(self.units) == 1 and not condition.has_doses else ()
        own = (index for index, each in enumerate(effects) if each.name == condition.name and not each.lent_by)
        return next((LiftEffect(self.units[0].id, index) for index in own), None)

    def switch(self, index: int) -> None:
        if lifting := self._lifting(self.conditions[index]):
            self.page.do(lifting)
        else:
            self._put(self.conditions[index])

    def make(self) -> None:
        from ui.features.units.making_up import MadeUpEffect
        from ui.features.units.sheet_editor import bench_for

        making = MadeUpEffect(bench_for(self.page, self.sheets), self.title, bool(self.template), self._put)
        making.back = self
        self.page.show(making)

    def body(self) -> Child:
        def item(effect: Effect, words: str, do: Action, **more: object) -> Html:
            lines = h("span.words", h("b", effect.name), " ", h("small", words))
            return h("button.item", icon(effect_icon(effect) or "sparkles"), lines, type="button", on_press=do, **more)

        conditions = [
            item(
                each,
                "Tap to end it" if on else ", ".join(workings(each, self.page.game.scale)),
                partial(self.switch, i),
                aria_pressed=on,
            )
            for i, each in enumerate(self.conditions)
            for on in [bool(self._lifting(each))]
        ]
        usual = [
            item(effect, describe(effect, self.page.game.scale), partial(self.pick, i))
            for i, effect in enumerate(self.usual)
        ]
        headed = bool(conditions) and (
            h("h3", "Conditions"),
            h("div.grid.effects", conditions),
            h("h3", "Other effects"),
        )
        return headed, h("div.grid.effects", usual)

    def footer(self) -> Child:
        return button("Make one up", self.make, symbol="pencil")


class StateEditor(Form[Edit]):
    look = "unit-state"

    def __init__(self, page: Page, unit: Unit) -> None:
        super().__init__(page, Edit.of(unit).but(status=unit.status, turn=page.state.turns.get(unit.id)))
        self.title = unit.name

    def outlasts(self, change: Change) -> bool:
        """Return whether the unit and its turn are unchanged. Otherwise saving would undo a player's change."""
        was, now = (
            (s.units.get(self.value.unit), s.turns.get(self.value.unit)) for s in (change.before, self.page.state)
        )
        return was == now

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

"""A unit's sheet in the drawer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.commands.edit_units import LiftEffect, Place
from engine.kernel.game import game_of
from engine.limits import BadInput
from engine.model.state import Encounter
from engine.model.summary import describe
from engine.model.units import Unit
from engine.rules.placing import FreeSquares, gathering_square
from engine.words import square_name, titled
from ui.features.units.dialogs import Reordering, StateEditor
from ui.features.units.sheet_editor import UnitSheet
from ui.kit.html import Html, h, join
from ui.kit.numbers import vitals
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button
from ui.mat.miniatures import unit_token
from ui.storage.sheets import StoredSheets


class SheetPanel:
    def __init__(self, page: Page, sheets: StoredSheets, take_ruling: Callable[[str, str], None]) -> None:
        self.page, self.sheets, self.take_ruling = page, sheets, take_ruling

    def view(self) -> Html:
        unit = self.page.hand.subject(self.page.state)
        if unit is None:
            return h("p.empty", "Choose a miniature to see its sheet.")
        return _sheet(self, self.page.state, unit, self.sheets.images.address(unit.sheet.portrait))

    @property
    def _unit(self) -> Unit:
        unit = self.page.hand.subject(self.page.state)
        if unit is None:
            raise BadInput("Select one unit first.")
        return unit

    def lift_effect(self, index: int) -> None:
        self.page.do(LiftEffect(self._unit.id, index))

    def lift(self) -> None:
        unit, board, units = self._unit, self.page.state.board, self.page.state.units.values()
        at = None if unit.at else FreeSquares(board, units).take(gathering_square(board, units, unit.side), unit.size)
        if at == unit.at:
            raise BadInput(f"The mat has no free square for {unit.name}.")
        self.page.do(Place({unit.id: at}))

    def edit_sheet(self) -> None:
        self.page.show(UnitSheet(self.page, self.sheets.images, self._unit))

    def edit_state(self) -> None:
        self.page.show(StateEditor(self.page, self._unit))

    def reorder(self) -> None:
        self.page.show(Reordering(self.page, self.sheets.images, self._unit))

    async def keep(self) -> None:
        sheet = await self.sheets.keep(self._unit.sheet)
        self.page.inform(f"{sheet.name} is in your library.")


def _sheet(panel: SheetPanel, state: Encounter, unit: Unit, portrait: str) -> Html:
    game = game_of(state)
    where = square_name(unit.at) if unit.at else "left the fight" if unit.left else "off the mat"
    numbers = vitals(state, unit)
    effects = [
        h(
            "li",
            h("span.words", h("b", effect.name), h("small", describe(effect))),
            icon_button(f"Lift {effect.name}", partial(panel.lift_effect, index), "x"),
        )
        for index, effect in enumerate(unit.effects)
    ]
    badges = [
        h("li", h("span.words", h("b", badge.text), h("small", badge.detail))) for badge in game.badges(state, unit)
    ]
    offers = (offer for offer in game.offers(state, unit) if offer.role and offer.usual)
    return join(
        h(
            "div.heading",
            unit_token(unit, portrait),
            h(
                "div.words",
                h("h2", unit.name),
                h("small", f"{titled(unit.side)} · {where}", unit.hidden and " · hidden"),
            ),
        ),
        h("dl.stats", (h("div", h("dt", label), h("dd", value)) for label, value in numbers)),
        h("ul.facts", (h("li", fact) for fact in game.facts(unit.sheet, state.settings))),
        bool(effects or badges) and h("ul.list", badges, effects),
        unit.sheet.notes and h("p.notes", unit.sheet.notes),
        h("dl.repertoire", ((h("dt", offer.label), h("dd", offer.note)) for offer in offers)),
        h("h3", "The GM's hand"),
        h(
            "div.grid",
            (
                button(offer.label, partial(panel.take_ruling, offer.key, unit.id), offer.icon)
                for offer in game.rulings(state, unit)
            ),
            button("Edit sheet", panel.edit_sheet, symbol="pencil"),
            button("Side, HP, budget", panel.edit_state, symbol="sliders-horizontal"),
            state.phase == "fight" and button("Place in order", panel.reorder, symbol="list-ordered"),
            state.mat and button("Lift off the mat" if unit.at else "Put on the mat", panel.lift, symbol="move"),
            button("Save to library", panel.keep, symbol="bookmark"),
        ),
    )

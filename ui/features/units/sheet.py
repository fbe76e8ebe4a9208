"""A unit's sheet in the drawer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.commands.edit_units import Edit, LiftEffect, Place
from engine.kernel.game import game_of
from engine.limits import BadInput
from engine.model.effects import Effect, listed_effects
from engine.model.powers import MOST_COUNT, Power
from engine.model.state import Encounter
from engine.model.summary import describe, resistances
from engine.model.units import PARTY, Unit, colour_for
from engine.rules.placing import FreeSquares, gathering_square
from engine.rules.powers.sentences import whole_sentence
from engine.visibility.fog import is_concealed
from engine.words import capitalised, counted, listed, square_name, titled
from ui.features.units.card import gear_of, row, traits_and_routines
from ui.features.units.dialogs import Reordering, StateEditor
from ui.kit.html import Child, Html, h, join
from ui.kit.numbers import vitals
from ui.kit.page import Page
from ui.kit.widgets import button, icon_button
from ui.mat.miniatures import token, unit_token
from ui.storage.sheets import StoredSheets

if TYPE_CHECKING:
    from ui.features.units.unit_editing import UnitEditing

# The heroes' colours, in the order of `.livery-1` and the rest in miniatures.css.
_COLOURS = ("Blue", "Yellow", "Purple", "Turquoise", "Green", "Pink", "Black", "White")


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
            raise BadInput("Select one creature first.")
        return unit

    def lift_effect(self, index: int) -> None:
        self.page.do(LiftEffect(self._unit.id, index))

    def lift(self) -> None:
        unit, board, units = self._unit, self.page.state.board, self.page.state.units.values()
        at = None if unit.at else FreeSquares(board, units).take(gathering_square(board, units, unit.side), unit.size)
        if at == unit.at:
            raise BadInput(f"The mat has no free square for {unit.name}.")
        self.page.do(Place({unit.id: at}))

    def count(self, counter: str, by: int) -> None:
        unit = self._unit
        count = max(0, min(MOST_COUNT, unit.counters.get(counter, 0) + by))
        self.page.do(Edit(unit.id, stock={**unit.stock, counter: count}))

    def set_colour(self, colour: int) -> None:
        if colour != self._unit.colour:
            self.page.do(Edit(self._unit.id, colour=colour))

    def end_cooldown(self, power: str) -> None:
        self.page.do(Edit(self._unit.id, cooldowns={**self._unit.cooldowns, power: 0}))

    def restore_uses(self, power: str) -> None:
        self.page.do(Edit(self._unit.id, used={name: n for name, n in self._unit.used.items() if name != power}))

    def _editor(self) -> UnitEditing:
        from ui.features.units.unit_editing import UnitEditing

        return UnitEditing(self.page, self.sheets, self._unit)

    def edit_sheet(self) -> None:
        self._editor().sheet()

    async def edit_hero(self) -> None:
        from ui.features.units.hero_form import UnitHeroForm
        from ui.kit.bestiary_file import fetch_bestiary

        unit = self._unit.id
        spells = (await fetch_bestiary()).spells
        if unit in self.page.state.units:
            self.page.show(UnitHeroForm(self.page, spells, self.page.state.units[unit]))

    def edit_gear(self, path: str) -> None:
        self._editor().gear(path)

    def edit_power(self, index: int) -> None:
        self._editor().power(index)

    def edit_trait_or_routine(self, path: str) -> None:
        self._editor().trait_or_routine(path)

    async def add_power(self) -> None:
        await self._editor().new_power()

    def edit_state(self) -> None:
        self.page.show(StateEditor(self.page, self._unit))

    def reorder(self) -> None:
        self.page.show(Reordering(self.page, self.sheets.images, self._unit))

    async def keep(self) -> None:
        sheet = await self.sheets.keep(self._unit.sheet)
        self.page.inform(f"{sheet.name} is in your library.")


def _listed(unit: Unit) -> list[tuple[int, Effect]]:
    """Return the effects that count, each with its index in `unit.effects`."""
    found, place = [], len(unit.effects)
    for effect in reversed(listed_effects(unit.effects)):
        place = next(index for index in reversed(range(place)) if unit.effects[index] is effect)
        found.append((place, effect))
    return found[::-1]


def _lender(state: Encounter, effect: Effect) -> str:
    return f" of {state.units[effect.lent_by].name}" if effect.lent_by in state.units else ""


def _availability(panel: SheetPanel, unit: Unit, power: Power) -> Child:
    """Draw a power's running cooldown and the uses that it has left."""
    name, lines = power.name, []
    if left := unit.cooldowns.get(name):
        end = button("End", partial(panel.end_cooldown, name), aria_label=f"End the cooldown of {name}")
        lines.append((h("span", f"Ready in {counted(left, 'round')}"), end))
    if power.uses:
        used = min(power.uses, unit.used.get(name, 0))
        restore = button("Restore", partial(panel.restore_uses, name), aria_label=f"Restore the uses of {name}")
        lines.append(
            (h("span", f"{power.uses - used} of {counted(power.uses, 'use')} left"), restore if used else Html())
        )
    return [h("div.availability", line) for line in lines]


def _card(panel: SheetPanel, unit: Unit) -> Child:
    sheet, game = unit.sheet, panel.page.game
    counters = [
        h(
            "li.stock",
            h("span.words", h("b", name)),
            icon_button(f"Fewer {name}", partial(panel.count, name, -1), "minus", disabled=not count),
            h("output", f"{count:,}", aria_label=name),
            icon_button(f"More {name}", partial(panel.count, name, 1), "plus"),
        )
        for name, count in unit.counters.items()
    ]
    gear = (
        row(each.title, at.noun, each.sentence, partial(panel.edit_gear, path)) for path, at, each in gear_of(sheet)
    )
    powers = (
        row(
            power.name,
            "",
            whole_sentence(game, power),
            partial(panel.edit_power, index),
            _availability(panel, unit, power),
        )
        for index, power in enumerate(sheet.repertoire)
    )
    others = (
        row(name, kind, does, partial(panel.edit_trait_or_routine, path))
        for path, name, kind, does in traits_and_routines(game, sheet)
    )
    editing = button("Add a power", panel.add_power, "sparkles"), button("Edit sheet", panel.edit_sheet, "pencil")
    hero = getattr(sheet, "hero", None) and button("Level and picks", panel.edit_hero, "chevrons-up")
    return h("div.grid", hero, editing), h("ul.list.rows", counters, gear, powers, others)


def _colours(panel: SheetPanel, state: Encounter, unit: Unit, portrait: str) -> Child:
    """Draw the hero's miniature in each colour, to choose from. One that another hero wears says so."""
    heroes = [each for each in state.units.values() if each.side == PARTY]
    swatches = []
    for colour, name in enumerate(_COLOURS, 1):
        wearers = [each for each in heroes if (each.colour or colour_for(each.name)) == colour]
        others = listed([each.name for each in wearers if each.id != unit.id])
        swatch = h(
            "button.button.bare",
            token(unit.name, PARTY, unit.sheet.icon, portrait, colour=colour),
            type="button",
            on_press=partial(panel.set_colour, colour),
            aria_label=name,
            aria_pressed=unit in wearers,
            title=f"{name}, as worn by {others}" if others else name,
            cls=others and "worn",
        )
        swatches.append(swatch)
    return h("h3", "Colour"), h("div.liveries", swatches, role="group", aria_label="Colour")


def _sheet(panel: SheetPanel, state: Encounter, unit: Unit, portrait: str) -> Html:
    game = game_of(state)
    where = square_name(unit.at) if unit.at else "left the fight" if unit.left else "off the mat"
    numbers = vitals(state, unit)
    effects = [
        h(
            "li",
            h("span.words", h("b", effect.name), h("small", describe(effect, game.scale), _lender(state, effect))),
            not effect.lent_by and icon_button(f"End {effect.name}", partial(panel.lift_effect, index), "x"),
        )
        for index, effect in _listed(unit)
        if effect.lent_by or not effect.trait
    ]
    badges = [
        h("li", h("span.words", h("b", badge.text), h("small", badge.detail)))
        for badge in game.forms.badges(state, unit)
    ]
    slots = unit.sheet.slots
    facts = (
        *game.forms.facts(unit.sheet, state.settings),
        *map(capitalised, resistances(unit.sheet.resists, game.scale)),
        capitalised(", ".join(unit.sheet.tags)),
        f"Immune to {listed(unit.sheet.immune)}" if unit.sheet.immune else "",
        "" if slots is None else f"{len(unit.cooldowns)} of {counted(slots, 'cooldown slot')} in use",
    )
    return join(
        h(
            "div.heading",
            unit_token(unit, portrait),
            h(
                "div.words",
                h("h2", unit.name),
                h("small", f"{titled(unit.side)} · {where}", is_concealed(state, unit) and " · hidden"),
            ),
        ),
        h("dl.stats", (h("div", h("dt", label), h("dd", value)) for label, value in numbers)),
        h("ul.facts", (h("li", fact) for fact in facts if fact)),
        bool(effects or badges) and h("ul.list", badges, effects),
        unit.sheet.notes and h("p.notes", unit.sheet.notes),
        _card(panel, unit),
        h("h3", "Your call"),
        h(
            "div.grid",
            (
                button(offer.label, partial(panel.take_ruling, offer.key, unit.id), offer.icon)
                for offer in game.forms.rulings(state, unit)
            ),
            button("Side, HP, actions", panel.edit_state, symbol="sliders-horizontal"),
            state.phase == "fight" and button("Place in order", panel.reorder, symbol="list-ordered"),
            state.mat and button("Take off the mat" if unit.at else "Put on the mat", panel.lift, symbol="move"),
            button("Save to library", panel.keep, symbol="bookmark"),
        ),
        unit.side == PARTY and _colours(panel, state, unit, portrait),
    )

"""A unit's sheet in the drawer."""

from __future__ import annotations

from engine.core.effects import describe
from engine.core.game import game_of
from engine.core.state import Encounter
from engine.core.units import Unit
from engine.words import square_name, titled

from ..html import Html, h, join
from .miniatures import unit_token
from .numbers import vitals
from .widgets import button, icon_button


def sheet(state: Encounter, unit: Unit | None, portrait: str) -> Html:
    if unit is None:
        return h("p.empty", "Choose a miniature to see its sheet.")
    game = game_of(state)
    where = square_name(unit.at) if unit.at else "left the fight" if unit.left else "off the mat"
    numbers = vitals(state, unit)
    effects = [
        h(
            "li",
            h("span.words", h("b", effect.name), h("small", describe(effect))),
            icon_button(f"Lift {effect.name}", "units.lift_effect", "x", index),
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
            h("div.words", h("h2", unit.name), h("small", f"{titled(unit.side)} · {where}", " · hidden" * unit.hidden)),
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
                button(offer.label, "play.ruling", f"{offer.key}@{unit.id}", offer.icon)
                for offer in game.rulings(state, unit)
            ),
            button("Edit sheet", "units.edit_sheet", symbol="pencil"),
            button("Side, HP, budget", "units.edit_state", symbol="sliders-horizontal"),
            state.phase == "fight" and button("Place in order", "units.reorder", symbol="list-ordered"),
            state.mat and button("Lift off the mat" if unit.at else "Put on the mat", "units.lift", symbol="move"),
            button("Save to library", "units.keep", symbol="bookmark"),
        ),
    )

"""A power's own text on its button, and the mark of one that leaves a part to the GM."""

from __future__ import annotations

from engine.kernel.offers import Offer
from engine.model.powers import Power
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.rules.powers.paying import power_of
from ui.kit.html import Child, h
from ui.kit.widgets import icon


def power_behind(state: Encounter, unit: Unit, offer: Offer) -> Power | None:
    """Return the power that an offer uses, which its label names. A plain attack may be one too."""
    return power_of(state, unit, offer.label)


def by_hand_mark(power: Power | None) -> Child:
    return bool(power and power.by_hand) and h(
        "span.by-hand-mark", icon("hand"), h("span.unseen", " (partly left to the GM)")
    )


def with_text(says: str, power: Power) -> str:
    """Return what a button says, followed by its power's text and by the part that is left to the GM."""
    is_all = power.by_hand == power.text
    left = power.by_hand and ("All of it is left to the GM." if is_all else f"Left to the GM: {power.by_hand}")
    return "\n\n".join(filter(None, (says, power.text, left)))

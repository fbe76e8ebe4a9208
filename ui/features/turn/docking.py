"""Chooses the offers that the dock shows, for a unit that has more than fit. "More" always lists them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine.kernel.offers import Offer
from engine.model.units import Unit

# On a phone, these fill four rows and three, beside the switches, "More" and the end of the turn.
_MOST, _MOST_ON_A_PHONE = 11, 7
# A caster's many attacks must leave room for the rest.
_FIRST_ATTACKS, _FIRST_OTHERS = 3, 2


class Docked(NamedTuple):
    """An offer on the dock. A `spare` one is left out on a phone."""

    offer: Offer
    spare: bool = False


def docked(unit: Unit, offers: Sequence[Offer], recent: Sequence[str]) -> list[Docked]:
    """Return all the offers if they fit, or else the likeliest, attacks first. `recent` has the keys last taken."""
    if len(offers) <= _MOST:
        return list(map(Docked, offers))
    attacks = [offer for offer in offers if offer.role == "attack"]
    others = [offer for offer in offers if offer.role != "attack"]
    # What is not on the sheet is there for the moment, such as the way out of a web.
    passing = [offer for offer in others if not unit.sheet.power_named(offer.label)]
    taken = [offer for key in recent for offer in offers if offer.key == key]
    own = [offer for offer in others if unit.sheet.power_named(offer.label)]
    likely = (*attacks[:_FIRST_ATTACKS], *passing, *taken, *own[:_FIRST_OTHERS], *attacks, *own)
    keys = list(dict.fromkeys(offer.key for offer in likely))
    shown = (offer for offer in (*attacks, *others) if offer.key in keys[:_MOST])
    return [Docked(offer, offer.key not in keys[:_MOST_ON_A_PHONE]) for offer in shown]

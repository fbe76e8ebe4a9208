"""Chooses the offers that the dock shows, for a unit that has more than fit. "More" always lists them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine import dice
from engine.kernel.offers import Offer
from engine.model.powers import Power
from engine.model.units import Unit
from engine.rules.powers.results import Damage, Heal
from engine.rules.powers.supplies import is_ready

# With the switches, "More" and the end of the turn, this many fill a phone's dock.
_MOST = 11
# Of more than that, one is shown for each digit key, and a row fewer on a phone.
_SHOWN, _SHOWN_ON_A_PHONE = 9, 7
# A caster's many attacks must leave room for the rest.
_FIRST_OF_EACH = 2


class Docked(NamedTuple):
    """An offer on the dock. A `spare` one is left out on a phone."""

    offer: Offer
    spare: bool = False


def _mean_damage(power: Power) -> float:
    once = sum(dice.parse(each.dice).mean for each in power.all_results if isinstance(each, Damage))
    return once * power.count


def _idleness(power: Power) -> tuple[bool, ...]:
    """Return a sort key for powers that are no attacks. Healing comes first, and tricks and rituals last."""
    return not power.results, not power.has(Heal), power.meant_for != "foe", bool(power.by_hand), not power.is_limited


def _likeliest_first(unit: Unit, offers: Sequence[Offer], recent: Sequence[str]) -> list[str]:
    """Return the offers' keys, from the one most likely to be wanted in a fight to the least."""
    own = {offer.key: power for offer in offers if (power := unit.sheet.power_named(offer.label))}
    ready = [offer for offer in offers if offer.key in own and is_ready(unit, own[offer.key])]
    attacks = sorted((each.key for each in ready if each.role == "attack"), key=lambda key: -_mean_damage(own[key]))
    aids = sorted((each.key for each in ready if each.role != "attack"), key=lambda key: _idleness(own[key]))
    at_will = [key for key in attacks if not own[key].is_limited]
    limited = [key for key in attacks if own[key].is_limited]
    # What is not on the sheet is there for the moment, such as the way out of a web.
    passing = [offer.key for offer in offers if offer.key not in own]
    keys = [offer.key for offer in offers]
    firsts = (*keys[:1], *at_will[:1], *passing, *recent[:_FIRST_OF_EACH], *limited[:_FIRST_OF_EACH])
    likely = dict.fromkeys((*firsts, *aids[:_FIRST_OF_EACH], *recent, *attacks, *aids, *keys))
    return [key for key in likely if key in keys]


def docked(unit: Unit, offers: Sequence[Offer], recent: Sequence[str]) -> list[Docked]:
    """Return all the offers if they fit, or else the likeliest, attacks first. `recent` has the keys last taken."""
    if len(offers) <= _MOST:
        return list(map(Docked, offers))
    keys = _likeliest_first(unit, offers, recent)
    shown = sorted((offer for offer in offers if offer.key in keys[:_SHOWN]), key=lambda offer: offer.role != "attack")
    return [Docked(offer, offer.key not in keys[:_SHOWN_ON_A_PHONE]) for offer in shown]

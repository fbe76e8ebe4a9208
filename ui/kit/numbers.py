"""A unit's numbers and a deed's odds, in words."""

from __future__ import annotations

from engine.analysis.odds import Odds
from engine.kernel.game import game_of
from engine.kernel.plan import Refusal
from engine.model.state import Encounter
from engine.model.units import Unit
from engine.words import signed

_HINDRANCES = {
    "barred": "can't",
    "no-slot": "no free slot",
    "no-magic": "no magic",
    "no-weapon": "no weapon",
    "no-line": "no line of sight",
}


def vitals(state: Encounter, unit: Unit) -> list[tuple[str, str]]:
    forms = game_of(state).forms
    numbers = ((name, signed(value) if forms.is_a_bonus(name) else str(value)) for name, value in forms.numbers(unit))
    return [("HP", f"{unit.hp}/{unit.full_hp}"), *numbers]


def hindrance(refusal: Refusal | None) -> str:
    """Return why an offer is refused, for its button, or "" where its price or its supply shows that already."""
    return _HINDRANCES.get(refusal.code, "") if refusal else ""


def percent(share: float) -> str:
    """Format a chance as a percentage, never rounding an uncertain one to 0% or 100%."""
    if 1e-9 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def chance_text(odds: Odds) -> str:
    """Return the chance of success as text, or "" for a deed that cannot fail."""
    return percent(odds.hit) if odds.hit < 1 - 1e-9 else ""


def brief_odds(odds: Odds, save: bool = False) -> str:
    chance = chance_text(odds)
    return (chance and f"{chance}{' to fail' * save} · ") + f"{odds.damage:.1f} damage"


def odds_text(odds: Odds, save: bool = False, helps: bool = False) -> str:
    """Return the odds in words. With `save`, the chance is that of the target failing its save.

    A deed that `helps` its target can hurt it only by backfiring, which is left out.
    """
    harms = odds.damage > 0 and not helps
    chance = chance_text(odds)
    parts = (
        chance and f"{chance} {'to fail' if save else 'hit' if harms else 'to succeed'}",
        f"{odds.damage:.1f} damage" if harms else f"{-odds.damage:.1f} healed" if odds.damage < 0 else "",
        f"{percent(odds.fell)} to drop" if odds.fell and not helps else "",
    )
    return " · ".join(filter(None, parts))

"""What an area does, in one word. The mat colours it by that, and no rule reads it."""

from __future__ import annotations

from collections.abc import Iterable

from .effects import Effect
from .powers import Nature, Power

# The starts of words that tell a nature, in a type of damage or else in a name.
_TELLING: dict[Nature, tuple[str, ...]] = {
    "fire": ("fire", "flam", "burn", "lava", "blaz"),
    "cold": ("cold", "ice", "frost", "sleet", "snow", "water"),
    "poison": ("poison", "acid", "venom", "stink"),
    "storm": ("lightning", "thunder", "shock", "wind"),
    "radiance": ("radian", "holy", "positive"),
    "shadow": ("necro", "dark", "shadow", "negative"),
    "magic": ("force", "psychic", "arcane"),
}
# A power has the first of these that any of its results has, unless one has a more particular nature.
_GENERAL: tuple[Nature, ...] = ("harm", "healing", "hindrance", "boon", "")


def nature_named(text: str) -> Nature:
    """Return the nature that a type of damage or a name tells, such as "fire" for "Wall of flame", or else ""."""
    words = text.casefold().split()
    return next((nature for nature, starts in _TELLING.items() if any(w.startswith(starts) for w in words)), "")


def _foremost(natures: Iterable[Nature], name: str) -> Nature:
    ranked = sorted(natures, key=lambda nature: _GENERAL.index(nature) if nature in _GENERAL else -1)
    found: Nature = ranked[0] if ranked else ""
    return (nature_named(name) or found) if found in ("harm", "hindrance", "") else found


def nature_of_power(power: Power) -> Nature:
    return _foremost((result.nature for result in power.all_results if result.to != "user"), power.name)


def nature_of_effect(effect: Effect) -> Nature:
    """Return what an effect does to its bearer, or to those inside its zone or aura."""
    leaning = effect.but(aura=0).leaning
    natures: list[Nature] = ["boon" if leaning > 0 else "hindrance" if leaning or effect.difficult else ""]
    if effect.harms or effect.heals:
        natures.append(nature_named(effect.damage_type) or "harm" if effect.harms else "healing")
    natures += map(nature_of_power, effect.powers)
    return _foremost(natures, effect.name) or ("mist" if effect.obscures else "")

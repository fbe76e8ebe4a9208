"""All that a hero can pick, and the search of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...searching import Searchable, ranked, searches_for
from ..spells import Spell, Spellbook
from .drafts import Draft
from .features import FEATURES
from .weapons import WEAPONS, Weapon

_ENCHANTMENT = re.compile(r"\s*\+\s*([1-3])\b")


class Pick(NamedTuple):
    """Something to pick, with a few words `about` it. `level` and `classes` are a spell's."""

    name: str
    kind: Literal["weapon", "feature", "spell"]
    about: str
    level: int = 0
    classes: str = ""


def catalogue(book: Spellbook) -> dict[str, Pick]:
    picks = (
        *(Pick(name, "weapon", _about_weapon(weapon)) for name, weapon in WEAPONS.items()),
        *(Pick(name, "feature", feature.about) for name, feature in FEATURES.items()),
        *(Pick(spell.name, "spell", _about_spell(spell), spell.level, spell.classes) for spell in book),
    )
    return {pick.name: pick for pick in picks}


def _about_weapon(weapon: Weapon) -> str:
    words = (word for word in weapon.properties.split() if word != "monk")
    return ", ".join([f"{weapon.dice} {weapon.damage_type}", *words])


def _about_spell(spell: Spell) -> str:
    level = f"Level {spell.level} spell" if spell.level else "Cantrip"
    return ", ".join([level, spell.time.removeprefix("1 "), *["concentration"] * spell.concentration])


def suggested(picks: Iterable[Pick], hero: Draft, search: str) -> list[Pick]:
    """Return what the hero could add for a search, best first. "sword +1" finds magic weapons."""
    magic = _ENCHANTMENT.search(search)
    if magic:
        bonus = f" +{magic[1]}"
        picks = (each._replace(name=each.name + bonus) for each in picks if each.kind == "weapon")
    most = len(hero.rules.slots(hero.level))

    def is_beyond(pick: Pick) -> bool:
        return pick.kind == "spell" and (pick.level > most or hero.calling not in pick.classes)

    left = sorted((each for each in picks if each.name not in hero.picks), key=is_beyond)
    searches = searches_for(_ENCHANTMENT.sub(" ", search), plurals=False)
    return [pick for _, pick in ranked(((Searchable(each.name, each.about), each) for each in left), searches)]

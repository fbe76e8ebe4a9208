"""Reads the header's lines of resistances, weaknesses and immunities."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...model.effects import ALL_TYPES, Resistance
from ...model.triggers import Circumstance
from ...systems.any_game.fifth_edition import CONDITIONS, DAMAGE_TYPES
from .model import Span

PERCENTS = {
    "Damage Vulnerabilities": -100,
    "Damage Resistances": 50,
    "Damage Immunities": 100,
    "Immunities": 100,
    "Condition Immunities": 100,
}
_CONDITIONS = {each.name.lower(): each.name for each in CONDITIONS} | {
    "exhausted": "Exhaustion",
    "paralysed": "Paralyzed",
}
_PHYSICAL = DAMAGE_TYPES[:3]
_NAMES = re.compile(rf"(?:[\s,]|\b(?:and|or|damage|none|{'|'.join((*DAMAGE_TYPES, *_CONDITIONS))})\b|[—–.-])*", re.I)
_NONMAGICAL = re.compile(r"(?:from|by) non-? ?magical(?: attacks| weapons)?(?: damage)?", re.IGNORECASE)
_SPELLS = re.compile(r"from spells", re.IGNORECASE)


class Defences(NamedTuple):
    resists: list[Resistance]
    immune: list[str]
    unread: list[Span]


def read_defences(text: str, percent: int) -> Defences:
    """Read one line. A type whose circumstance is not understood is left to the GM, and not made to hold always."""
    found = Defences([], [], [])
    for clause in re.finditer(r"[^;]+", text):
        names = _NAMES.match(text, *clause.span())
        assert names
        words, rest = re.findall(r"[a-z]+", names[0].lower()), text[names.end() : clause.end()].rstrip(" .")
        types = [word for word in words if word in DAMAGE_TYPES]
        immune = [_CONDITIONS[word] for word in words if word in _CONDITIONS]
        nonmagical = _NONMAGICAL.match(rest)
        if nonmagical and types and "(" not in rest:
            # Where commas alone part a list, its last words are still about the weapons' three types only.
            only_if = (Circumstance("magical", negated=True),)
            found.resists.extend(Resistance(each, percent, only_if * (each in _PHYSICAL)) for each in types)
            if rest[nonmagical.end() :]:
                found.unread.append((names.end() + nonmagical.end(), clause.end()))
        elif _SPELLS.fullmatch(rest) and not types:
            found.resists.append(Resistance(ALL_TYPES, percent, (Circumstance("spell"),)))
        elif rest or (immune and percent != 100):
            found.unread.append(clause.span())
        else:
            found.resists.extend(Resistance(each, percent) for each in types)
            found.immune.extend(immune)
    return found

"""What GMs call their columns."""

from __future__ import annotations

import re
from functools import partial
from typing import NamedTuple

from ...kernel.game import AnyGame
from ...model.units import FOES, PARTY
from ...records.typed import slug
from ..tables import Heading, Table, read_table
from .fields import FULL_HP, NAME, column_named

_HP = "(?:hps?|hitpoints?|hitpts|health(?:points?)?|life(?:points?)?|hits|stamina|pv|pg)"
_MAX, _NOW = "(?:max|maximum|full|total|base|starting)", "(?:current|curr?|now|left|remaining)"
_MEAN = "(?:avg|average|mean)"
_HEROES = "(?:character|char|pc|hero|heroe|adventurer|partymember|playercharacter)"
_OTHERS = "(?:monster|creature|enemy|enemie|foe|npc|mob|beast|adversary|opponent|unit|combatant|model|token|actor)"
_BONUS = "(?:bonus|mod|modifier)"
_ARMOUR = "(?:ac|armou?rclass)"
_SPEED = "(?:speeds?|spd|move|movement|mv|mov|pace)"
_UNIT = "(?:in)?(?:ft|feet|m|met(?:er|re)s|yds?|yards|sq|squares)?"

_INITIATIVE_BONUS = "initiative-bonus"

# A heading's letters, and the word that a game knows it by. Of two columns for one field, the earlier here is taken.
_USUAL = [
    (re.compile(pattern), word)
    for pattern, word in (
        (f"{_HEROES}s?(?:name)?", "name"),
        (f"{_OTHERS}s?(?:name)?|nameof{_OTHERS}", "name"),
        ("names|(?:full|display)name|who|nom|nombre|nome|naam|navn|namn", "name"),
        (f"(?:{_HEROES}|{_OTHERS}|player|name)s?(?:{_HEROES}|{_OTHERS}|player)s?(?:name)?", "name"),
        ("players?(?:name)?|party", "name"),
        (f"{_MEAN}{_HP}|{_HP}{_MEAN}", "mean-hp"),
        (f"{_MAX}{_HP}|{_HP}{_MAX}|mhp", "max-hp"),
        (f"{_HP}(?:value|{_NOW}{_MAX}|{_MAX}{_NOW}|{_MAX}{_HP})?|(?:{_NOW}{_MAX}|{_MAX}{_NOW}){_HP}", "hp"),
        (f"{_OTHERS}{_HP}|{_HEROES}{_HP}|player{_HP}", "hp"),
        (f"{_NOW}{_HP}|{_HP}{_NOW}|chp", "current-hp"),
        (f"hd|hitdi[c]?e|{_HP}(?:dice|roll|formula)", "hit-dice"),
        (f"(?:base|total|{_OTHERS})?{_ARMOUR}(?:value|total|{_ARMOUR})?|ca", "ac"),
        ("def|defen[cs]e", "defence"),
        ("armou?r", "armour"),
        (f"(?:ini|init|initiative){_BONUS}", _INITIATIVE_BONUS),
        ("ini|init|initiative", "initiative"),
        (f"(?:base|walk|walking|land|ground)?{_SPEED}(?:walk|land|speed|rate)?{_UNIT}|walk{_UNIT}", "speed"),
        (f"{_OTHERS}?size(?:category)?|space", "size"),
        (f"amount|howmany|copies|(?:number|num|no)of{_OTHERS}s", "count"),
        ("weapons", "weapon"),
        ("dmg|damage(?:dice|roll)?", "damage"),
        (f"tohit|(?:attack|atk|hit){_BONUS}|atk", "attack"),
    )
]
# These all fill the full HP, unless another column does so better.
_OF_HP = ("mean-hp", "max-hp", "hp", "hit-dice")
_LONGEST_HEADING = 80


class Meaning(NamedTuple):
    """`rank` is 0 for a field's own heading, and higher the looser the match. `word` is what it is usually called."""

    key: str
    rank: int
    word: str


def letters(heading: str) -> str:
    return slug(heading).replace("-", "")


def meaning_of(heading: str, game: AnyGame) -> Meaning | None:
    if len(heading) > _LONGEST_HEADING:
        return None
    # A remark in brackets may be part of the heading, as in "HP (max)", or not, as in "AC (with shield)".
    spellings = dict.fromkeys((letters(heading), letters(re.sub(r"[(\[].*", "", heading))))
    usual = (
        (rank, word)
        for spelling in spellings
        for rank, (pattern, word) in enumerate(_USUAL, 1)
        if pattern.fullmatch(spelling)
    )
    rank, word = next(usual, (0, ""))
    if own := column_named(heading, game):
        return Meaning(own.key, 0, word)
    if word == _INITIATIVE_BONUS:
        # Beside it, "Initiative" is what was rolled.
        rank, word = -1, "initiative"
    column = column_named("hp" if word in _OF_HP else word, game)
    return column and Meaning(column.key, rank, word)


def side_under(heading: str) -> str:
    """Names under "Players" are of the party."""
    return PARTY if re.fullmatch(f"(?:{_HEROES}|player|party)s?(?:name)?", letters(heading)) else FOES


def is_full_hp_first(heading: str) -> bool:
    return bool(re.search(f"{_MAX}.*{_NOW}", letters(heading)))


def _heading(game: AnyGame, cell: str) -> Heading | None:
    meaning = meaning_of(cell, game)
    if meaning is None:
        return None
    # A looser word, such as "Life", could be a unit's name.
    of_hp = meaning.key == FULL_HP and bool(re.search("hp|point|health", letters(cell)))
    return Heading(meaning.key, slug(cell) == "name", meaning.key == NAME, of_hp)


def table_in(data: bytes | str, game: AnyGame) -> Table:
    """Raises `BadInput`."""
    return read_table(data, partial(_heading, game))

"""Makes powers of the spells that a block names."""

from __future__ import annotations

from ...model.powers import Cost, Power
from ...systems.any_game.fifth_edition import ACTION, slot
from ...systems.any_game.sheet import Sheet
from ...words import capitalised
from ..spells import Caster, Spellbook
from .draft import Casting
from .spell_lists import Listed

# A spell's difficulty is this, plus the caster's proficiency bonus and modifier.
_BASE_DIFFICULTY = 8


def caster_of(casting: Casting, sheet: Sheet, challenge: str, slots: tuple[int, ...] = ()) -> Caster:
    """Return the caster that an entry describes. What it leaves out follows from its scores and its challenge."""
    scores = sheet.scores
    assert scores
    rating = int(challenge) if challenge.isdigit() else 0
    proficiency = 2 + max(0, rating - 1) // 4
    modifier = scores.modifier(casting.score) if casting.score else max(map(scores.modifier, ("int", "wis", "cha")))
    difficulty = casting.difficulty or _BASE_DIFFICULTY + proficiency + modifier
    attack = difficulty - _BASE_DIFFICULTY if casting.attack is None else casting.attack
    return Caster(
        attack=attack, difficulty=difficulty, modifier=modifier, level=casting.level or max(1, rating), slots=slots
    )


def spell_power(book: Spellbook | None, caster: Caster, listed: Listed) -> Power:
    """Return a spell as a power. One that the book lacks still pays its cost, and is left to the GM."""
    cast = listed.cast
    if book and book.find(cast.name):
        at_will = not (listed.uses or listed.level)
        power = book.power(cast.name, caster, level=cast.level or listed.level, uses=listed.uses, at_will=at_will)
    else:
        name = capitalised(cast.name)[:60].strip()
        level = f", at level {cast.level}" if cast.level else ""
        higher = [slot(each) for each, count in enumerate(caster.slots, 1) if count and each > listed.level > 0]
        power = Power(name, (), "spell", ACTION, aim="self", by_hand=f"The spell {name}{level}.")
        power = power.but(costs=(Cost(slot(listed.level)),) * bool(listed.level), higher=tuple(higher))
        power = power.but(uses=listed.uses, per="day") if listed.uses else power
    if cast.on_itself and power.aim == "unit" and power.area == "none":
        power = power.but(aim="self", count=1, range=None, higher_targets=0)
    power = power.but(shares=listed.pool) if listed.pool else power
    return power.but(by_hand=f"{power.by_hand} ({listed.note})".strip()) if listed.note else power

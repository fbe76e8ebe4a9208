"""The six ability scores, and the numbers that follow from them (F1)."""

from __future__ import annotations

from typing import Annotated

from ...records import Field, Public, Record

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SAVES = tuple(score[:3] for score in SCORES)
_SKILLS = {
    "strength": "athletics",
    "dexterity": "acrobatics sleight_of_hand stealth",
    "intelligence": "arcana history investigation nature religion",
    "wisdom": "animal_handling insight medicine perception survival",
    "charisma": "deception intimidation performance persuasion",
}
SKILLS = {skill: score for score, skills in _SKILLS.items() for skill in skills.split()}
# The score behind each number. A score's own name is a plain check, and its first three letters are its save.
SCORE_OF = {**dict(zip(SCORES + SAVES, SCORES * 2, strict=True)), **SKILLS}


class Scores(Record):
    strength: Public[Annotated[int, Field("Str", 1, 30, rule="F1")]] = 10
    dexterity: Public[Annotated[int, Field("Dex", 1, 30)]] = 10
    constitution: Public[Annotated[int, Field("Con", 1, 30)]] = 10
    intelligence: Public[Annotated[int, Field("Int", 1, 30)]] = 10
    wisdom: Public[Annotated[int, Field("Wis", 1, 30)]] = 10
    charisma: Public[Annotated[int, Field("Cha", 1, 30)]] = 10

    def modifier(self, stat: str) -> int:
        """Return the modifier behind a score, a save or a skill, such as "dexterity", "dex" or "stealth"."""
        score: int = getattr(self, SCORE_OF[stat])
        return (score - 10) // 2

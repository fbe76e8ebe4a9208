"""What the form of a hero holds, and how its fields follow a change of class, level or score."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated

from ...model import units
from ...model.fields import MOST_HP, Name
from ...records import Field, Record
from ...systems.any_game.scores import SCORES, Scores
from ...systems.any_game.sheet import Sheet
from .callings import CALLINGS, Calling, proficiency

MOST_PICKS = 70
_IMPROVEMENTS = (4, 8, 12, 16, 19)


class Draft(Record):
    """All that a hero's sheet is made from. Its `speed` is in feet, and `casting` names a score."""

    name: Name
    calling: Annotated[str, Field("Class", 1, 40)]
    level: Annotated[int, Field("Level", 1, 20)]
    scores: Scores
    defence: Annotated[int, Field("AC", 1, 40)]
    hp: Annotated[int, Field("HP", 1, MOST_HP)]
    speed: Annotated[int, Field("Speed", 0, 1_000, "In feet.")]
    casting: Annotated[str, Field("Casts with", high=40)] = ""
    picks: Annotated[tuple[Name, ...], Field("Picks", high=MOST_PICKS)] = ()
    icon: Annotated[str, Field("Icon", high=60, kind="icon")] = ""

    @property
    def rules(self) -> Calling:
        return CALLINGS.get(self.calling) or CALLINGS["Fighter"]

    @property
    def proficiency(self) -> int:
        return proficiency(self.level)

    def modifier(self, stat: str) -> int:
        return self.scores.modifier(stat)

    @property
    def casting_modifier(self) -> int:
        """The modifier of its casting score or, if it has none, of the best that it could cast with."""
        return max(map(self.modifier, [self.casting] if self.casting in SCORES else SCORES[3:]))

    @property
    def difficulty(self) -> int:
        """What a save against its spells must reach."""
        return 8 + self.proficiency + self.casting_modifier


def usual_draft(calling: str, level: int = 1, worn: Collection[str] = ()) -> Draft:
    """Return the usual hero of a class and a level, with an icon that is not already `worn`."""
    rules = CALLINGS[calling]
    scores = _usual_scores(rules, level)
    icons = [*rules.icons.split(), *(icon for each in CALLINGS.values() for icon in each.icons.split())]
    icon = next((each for each in icons if each not in worn), "")
    numbers = _usual_numbers(rules, level, scores)
    picks = rules.usual_picks(level)
    return Draft(calling, calling, level, scores, casting=rules.casting, picks=picks, icon=icon, **numbers)


def _usual_scores(rules: Calling, level: int) -> Scores:
    scores = list(rules.scores)
    for _ in range(2 * sum(level >= each for each in _IMPROVEMENTS)):
        scores[scores.index(max(score for score in scores if score < 20))] += 1
    return Scores(*scores)


def _usual_numbers(rules: Calling, level: int, scores: Scores) -> dict[str, int]:
    unarmoured = {"Barbarian": "con", "Monk": "wis"}.get(rules.name)
    defence = rules.armour + (min(rules.nimble, scores.modifier("dex")) if rules.nimble else 0)
    defence += scores.modifier(unarmoured) if unarmoured else 0
    hardiness = scores.modifier("con")
    hp = rules.hit_die + hardiness + (level - 1) * max(1, rules.hit_die // 2 + 1 + hardiness)
    swift = {"Barbarian": 10 * (level >= 5), "Monk": (10 + 5 * ((level - 2) // 4)) * (level >= 2)}
    return {"defence": max(1, defence), "hp": max(1, hp), "speed": 30 + swift.get(rules.name, 0)}


def following(first: Draft, now: Draft, typed: Collection[str], is_new: bool, worn: Collection[str] = ()) -> Draft:
    """Return the form with each field that has not been `typed` following its class, level and scores.

    `first` is the form as it opened. A path in `typed` is a field's name, "scores.strength", or "picks.Bless" for a
    pick that was added or removed. A hero that is not new keeps its name, icon and scores, and gains only features.
    """
    usual = usual_draft(now.rules.name, now.level, worn)
    changes: dict[str, object] = {}
    if is_new:
        own = {score: getattr(now.scores, score) for score in SCORES if f"scores.{score}" in typed}
        now = now.but(scores=usual.scores.but(**own))
        changes = {"name": usual.name, "icon": usual.icon}
    was, rises_to = (_usual_numbers(each.rules, each.level, each.scores) for each in (first, now))
    changes |= {name: max(1, getattr(first, name) + rises_to[name] - was[name]) for name in was}
    changes["casting"] = first.casting if now.calling == first.calling else usual.casting
    picks = usual.picks if is_new else _with_new_features(first, now)
    kept = [name for name in picks if f"picks.{name}" not in typed or name in now.picks]
    added = [name for name in now.picks if f"picks.{name}" in typed]
    changes["picks"] = tuple(dict.fromkeys([*kept, *added]))[:MOST_PICKS]
    return now.but(**{name: value for name, value in changes.items() if name not in typed})


def _with_new_features(first: Draft, now: Draft) -> tuple[str, ...]:
    had, has = (each.rules.usual_features(each.level) for each in (first, now))
    return (*(name for name in first.picks if name in has or name not in had), *(n for n in has if n not in had))


def facts(hero: Draft, casts: bool) -> list[str]:
    """Return, in a few words each, the numbers that follow from the form."""
    slots = [f"{count} of level {level}" for level, count in enumerate(hero.rules.slots(hero.level), 1) if count]
    found = [f"Proficiency {hero.proficiency:+}", f"Hit dice {hero.level}d{hero.rules.hit_die}"]
    if casts:
        found += [f"Spell attack {hero.proficiency + hero.casting_modifier:+}", f"Spell DC {hero.difficulty}"]
    return [*found, f"Slots: {', '.join(slots)}"] if slots else found


def draft_of(sheet: units.Sheet) -> Draft | None:
    """Return the form of a hero's sheet, or None for any other sheet."""
    if not (isinstance(sheet, Sheet) and sheet.hero):
        return None
    hero, feet = sheet.hero, (sheet.scale.feet / sheet.scale.size if sheet.scale and sheet.scale.feet else 1)
    speed = 30 if sheet.speed is None else round(sheet.speed * (5 if sheet.unit == "squares" else feet))
    numbers = sheet.defence, sheet.hp, speed
    return Draft(
        sheet.name, hero.calling, hero.level, sheet.scores or Scores(), *numbers, hero.casting, hero.picks, sheet.icon
    )

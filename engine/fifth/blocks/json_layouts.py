"""Adapters for the JSON of 5e-bits and of Improved Initiative. Each hands over the words that a book would print."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from .header import SCORE_NAMES, SCORES, SCORES_LABEL
from .markup import lines_of, tidied
from .model import RawBlock, RawEntry, Section

Json = Mapping[str, Any]

_BITS_SECTIONS: dict[str, Section] = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
}
_TRACKER_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary action",
    "MythicActions": "other",
}
# One line with no markup, as most entries are.
_IS_PLAIN = re.compile(r"[A-Za-z](?: ?[A-Za-z0-9.,;:()'+/-])*+")
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


def blocks_in_json(data: object) -> Iterator[RawBlock]:
    """Yield the monsters of one record, or of lists and tables of records at any depth."""
    if isinstance(data, dict) and "hit_points" in data and "armor_class" in data:
        yield _from_bits(data)
    elif isinstance(data, dict) and "HP" in data and "AC" in data:
        yield _from_tracker(data)
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from blocks_in_json(each)


def _words(value: object, between: str = ", ") -> str:
    """Return a value as one line of text. A list is joined, and a record gives its name."""
    if not value:
        return "0" if value == 0 else ""
    if isinstance(value, list):
        return between.join(filter(None, map(_words, value)))
    if isinstance(value, dict):
        return _words(value.get("name"))
    return " ".join(tidied(str(value)).split())


def _prose(value: object) -> str:
    text = "\n".join(map(_words, value)) if isinstance(value, list) else value if isinstance(value, str) else ""
    return text if _IS_PLAIN.fullmatch(text) else "\n".join(line.text for line in lines_of(text) if line.text)


def _record(value: object, key: str = "value") -> Json:
    return value if isinstance(value, dict) else {key: value}


def _records(value: object) -> list[Json]:
    return [_record(each) for each in (value if isinstance(value, list) else [value] if value else [])]


def _bracketed(value: object) -> str:
    words = _words(value).strip("()")
    return f" ({words})" if words else ""


def _bonus(name: str, value: object) -> str:
    return f"{name} {_words(value) if _words(value).startswith(('-', '+')) else '+' + _words(value)}"


def _from_bits(monster: Json) -> RawBlock:
    def said(key: str, between: str = ", ") -> str:
        return _words(monster.get(key), between)

    def measures(key: str) -> str:
        named = _record(monster.get(key), "walk").items()
        return _words([f"{name.replace('_', ' ').removeprefix('walk')} {_words(far)}" for name, far in named if far])

    bonuses = [
        _bonus(_words(each.get("proficiency")), each.get("value")) for each in _records(monster.get("proficiencies"))
    ]
    lines = {
        "Armor Class": _armour_class(_records(monster["armor_class"])),
        "Hit Points": said("hit_points") + _bracketed(monster.get("hit_points_roll")),
        "Speed": measures("speed").replace("hover True", "(hover)"),
        SCORES_LABEL: " ".join(
            f"{key} {said(name)}" for key, name in zip(SCORES, SCORE_NAMES, strict=True) if said(name)
        ),
        "Saving Throws": ", ".join(each.partition(": ")[2] for each in bonuses if each.startswith("Saving")),
        "Skills": ", ".join(each.partition(": ")[2] for each in bonuses if each.startswith("Skill")),
        "Damage Vulnerabilities": said("damage_vulnerabilities", "; "),
        "Damage Resistances": said("damage_resistances", "; "),
        "Damage Immunities": said("damage_immunities", "; "),
        "Condition Immunities": said("condition_immunities"),
        "Senses": measures("senses"),
        "Languages": said("languages"),
        "Challenge": _FRACTIONS.get(said("challenge_rating"), said("challenge_rating")),
    }
    entries = [
        RawEntry(section, _words(each.get("name")) + _bracketed(_usage(each)), _prose(each.get("desc")))
        for key, section in _BITS_SECTIONS.items()
        for each in _records(monster.get(key))
    ]
    descriptor = _words([f"{said('size')} {said('type')}{_bracketed(monster.get('subtype'))}", said("alignment")])
    # A shapechanger's own form needs no second name: "Vampire, Vampire Form".
    kind, _, form = said("name").partition(", ")
    return RawBlock(
        kind if form == f"{kind} Form" else said("name"), descriptor, lines, entries, said("legendary_desc")
    )


def _armour_class(classes: list[Json]) -> str:
    """Return the usual armour class, which is with any armour on, and then the others in brackets."""
    worn = sorted(classes, key=lambda each: each.get("type") != "armor")
    others = (
        f"{_words(each.get('value'))} with {_words([each.get('spell'), each.get('condition')])}"
        for each in worn[1:]
        if each.get("spell") or each.get("condition")
    )
    return _words(worn[0].get("value")) + _bracketed([worn[0].get("armor"), *others]) if worn else ""


def _usage(entry: Json) -> str:
    """Return what a book prints after an entry's name. An entry that casts one spell keeps that with the spell."""
    spells = _records(_record(entry.get("spellcasting")).get("spells"))
    record = _record(entry.get("usage") or (spells[0].get("usage") if len(spells) == 1 else None), "type")
    match record.get("type"):
        case "recharge on roll":
            return f"Recharge {_words(record.get('min_value'))}–6".replace("6–6", "6")
        case "per day":
            return f"{_words(record.get('times'))}/Day"
        case "recharge after rest":
            return f"Recharges after a {_words(record.get('rest_types'), ' or ').title().replace('Or', 'or')} Rest"
    return _words(record.get("type")).replace("at will", "")


def _from_tracker(monster: Json) -> RawBlock:
    def said(key: str, between: str = ", ") -> str:
        return _words(monster.get(key), between)

    def noted(key: str) -> str:
        record = _record(monster[key], "Value")
        return _words(record.get("Value")) + _bracketed(record.get("Notes"))

    def bonuses(key: str) -> str:
        return ", ".join(_bonus(_words(each.get("Name")), each.get("Modifier")) for each in _records(monster.get(key)))

    scores = _record(monster.get("Abilities"))
    lines = {
        "Armor Class": noted("AC"),
        "Hit Points": noted("HP"),
        "Speed": said("Speed"),
        SCORES_LABEL: " ".join(f"{key} {_words(scores[key])}" for key in SCORES if key in scores),
        "Saving Throws": bonuses("Saves"),
        "Skills": bonuses("Skills"),
        "Damage Vulnerabilities": said("DamageVulnerabilities"),
        "Damage Resistances": said("DamageResistances"),
        "Damage Immunities": said("DamageImmunities"),
        "Condition Immunities": said("ConditionImmunities"),
        "Senses": said("Senses"),
        "Languages": said("Languages"),
        "Challenge": said("Challenge"),
    }
    # That tracker adds its modifier to the one for Dexterity.
    dexterity, more = scores.get("Dex"), monster.get("InitiativeModifier")
    if more and isinstance(more, int) and isinstance(dexterity, int) and abs(more) + abs(dexterity) < 10_000:
        lines["Initiative"] = f"{dexterity // 2 - 5 + more:+}"
    entries = [
        RawEntry(section, _words(each.get("Name")) + _bracketed(each.get("Usage")), _prose(each.get("Content")))
        for key, section in _TRACKER_SECTIONS.items()
        for each in _records(monster.get(key))
    ]
    return RawBlock(said("Name"), said("Type"), lines, entries)

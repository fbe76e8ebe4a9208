"""Reads the lines above a block's entries: size, type, armour, HP, speeds, scores, saves, skills and senses."""

from __future__ import annotations

import re

from ...limits import MAT, BadInput
from ...systems.any_game.scores import Scores
from ...systems.any_game.sheet import Number, Sheet
from .model import RawBlock

FEET = 5
SIZES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
KINDS = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid"),
    *("monstrosity", "ooze", "plant", "undead"),
)
SCORES_LABEL = "Scores"
# Each line's label, and the ways that it is written.
LABELS = {
    "Armor Class": r"(?:armou?r class|ac)(?=[:. ]*\d)",
    "Hit Points": r"(?:hit points|hp)(?=[:. ]*\d)",
    "Speed": r"speed",
    "Initiative": r"initiative|init",
    "Saving Throws": r"saving throws|saves",
    "Skills": r"skills?",
    "Damage Vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)|vulnerable",
    "Damage Resistances": r"(?:damage )?resistances?|resist",
    "Condition Immunities": r"condition immunit(?:y|ies)",
    "Damage Immunities": r"damage immunit(?:y|ies)",
    "Immunities": r"immunit(?:y|ies)|immune",
    "Gear": r"gear",
    "Senses": r"senses",
    "Languages": r"languages?",
    "Challenge": r"(?:challenge(?: rating)?|cr)(?=[:. ]*(?:[\d—–-]|none))",
    "Proficiency Bonus": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
}
_LABEL = re.compile(rf"(?:{'|'.join(f'({each})' for each in LABELS.values())})(?: ?: ?| |$|(?=\d))", re.IGNORECASE)
_LABEL_NAMES = ("", *LABELS)
_MOST_SKILLS, _MOST_TAGS, _HIGHEST_SCORE = 30, 10, 30
_METAL = re.compile(r"mail|plate|splint|chain", re.IGNORECASE)
_LIGHT_ARMOUR = re.compile(r"leather|padded|hide armou?r", re.IGNORECASE)
_MINUSES = str.maketrans("−–—‒‑", "-----")
_BONUS = re.compile(r"\b([a-z][a-z ]{1,30}?):? ?([+-]) ?(\d{1,3})\b")
_MEASURE = re.compile(r"(?:\b([a-z]{3,12})(?: speed)?:? )?\b(\d{1,4}) ?(?:ft|feet|foot|'|’|(?=,|$))")


def label_of(line: str) -> tuple[str, str]:
    """Return the label that a line of a header begins with, and the rest of it. The label is "" if there is none."""
    match = _LABEL.match(line)
    return (_LABEL_NAMES[match.lastindex or 0], line[match.end() :]) if match else ("", line)


def squares(feet: str | int) -> int:
    return min(MAT, int(feet) // FEET)


def modifier(score: int) -> int:
    return score // 2 - 5


def kind_of(raw: RawBlock) -> str:
    """Return the block's type, such as "undead", or "" if it names none."""
    words = [word.removesuffix("s") for word in re.findall(r"[a-z]+", raw.descriptor.lower().replace("ies", "y"))]
    return next((word for word in words if word in KINDS), "")


def challenge_of(raw: RawBlock) -> str:
    match = re.match(r"1 ?/ ?[248]|\d{1,2}\b", raw.lines.get("Challenge", ""))
    return match[0].replace(" ", "") if match else ""


def bare_sheet(raw: RawBlock) -> Sheet:
    """Return a sheet with the header's numbers, and no powers or resistances yet."""
    lines = {label: text.lower().translate(_MINUSES) for label, text in raw.lines.items()}
    scores, saves = _scores(raw, lines.get(SCORES_LABEL, ""))
    saves |= {name[:3]: value for name, value in _bonuses(lines.get("Saving Throws", "")).items() if name[:3] in SCORES}
    skills = dict(list(_bonuses(lines.get("Skills", "")).items())[:_MOST_SKILLS])
    speeds, senses = _measures(lines.get("Speed", "")), _measures(lines.get("Senses", ""))
    plain = dict(zip(SCORES, map(modifier, scores), strict=True))
    numbers = {
        name: value
        for name, value in (saves | skills).items()
        if value != plain.get(name) or max(scores) > _HIGHEST_SCORE
    }
    initiative = re.match(r"([+-]?) ?(\d{1,2})\b", lines.get("Initiative", ""))
    words = re.findall(r"[a-z]+", raw.descriptor.lower())
    return Sheet(
        raw.name[:80].strip() or "Monster",
        hp=_first_number(raw, "Hit Points", 1, 999_999),
        size=next((SIZES[word] for word in words if word in SIZES), 1),
        defence=_first_number(raw, "Armor Class", 0, 999),
        speed=speeds.get("", speeds.get("walk", 0)) if speeds else None,
        flying=squares(speeds.get("fly", 0)),
        climbing=squares(speeds.get("climb", 0)),
        swimming=squares(speeds.get("swim", 0)),
        darkvision=squares(max(senses.get("darkvision", 0), senses.get("truesight", 0))),
        blindsight=squares(max(senses.get("blindsight", 0), senses.get("truesight", 0))),
        scores=Scores(*(max(1, min(_HIGHEST_SCORE, score)) for score in scores)),
        initiative=int(initiative[1] + initiative[2]) if initiative else modifier(scores[1]),
        numbers=tuple([Number(name, value) for name, value in numbers.items()]),
        tags=_tags(raw),
        unit="feet",
        square=FEET,
    )


def _first_number(raw: RawBlock, label: str, low: int, high: int) -> int:
    match = re.match(r"[:. ]*(\d{1,9})\b", raw.lines.get(label, "").replace(",", ""))
    if not match or not low <= int(match[1]) <= high:
        raise BadInput(f"{raw.name[:80] or 'A block'} needs a number from {low} to {high:,} for its {label}.")
    return int(match[1])


def _scores(raw: RawBlock, text: str) -> tuple[tuple[int, ...], dict[str, int]]:
    """Return the six scores, and the saves by name. A table of 2024 has a modifier and a save after each score."""
    names = [word.title() for word in re.findall(r"\b(str|dex|con|int|wis|cha)", text)]
    numbers = re.findall(r"[+-]?\d{1,3}", re.sub(r"\([^()]{0,9}\)", " ", text).replace("+ ", "+").replace("- ", "-"))
    if not (names or numbers):
        names, numbers = list(SCORES), ["10"] * 6
    each = len(numbers) // 6
    if sorted(names) != sorted(SCORES) or len(numbers) not in (6, 12, 18) or not "".join(numbers[::each]).isdigit():
        raise BadInput(
            f"{raw.name[:80] or 'A block'} needs six scores, under or after STR, DEX, CON, INT, WIS and CHA."
        )
    scores = dict(zip(names, map(int, numbers[::each]), strict=True))
    saves = dict(zip(names, map(int, numbers[2::3]), strict=True)) if each == 3 else {}
    return tuple([scores[name] for name in SCORES]), {name: saves.get(name, modifier(scores[name])) for name in SCORES}


def _bonuses(text: str) -> dict[str, int]:
    return {name.title().replace(" Of ", " of "): int(sign + size) for name, sign, size in _BONUS.findall(text)}


def _measures(text: str) -> dict[str, int]:
    """Return distances in feet by the word before each. Those in brackets hold only sometimes, and so are left out."""
    found = _MEASURE.findall(re.sub(r"\([^()]*\)", "", text))
    return {name.removesuffix("ing").replace("mm", "m"): int(feet) for name, feet in reversed(found)}


def _tags(raw: RawBlock) -> tuple[str, ...]:
    """Return the type and what stands in brackets after it, which riders such as "other than an elf" ask for."""
    subtypes = re.search(r"\(([^()]{1,80})\)", raw.descriptor.lower())
    tags = [kind_of(raw), *(each.strip() for each in (subtypes[1] if subtypes else "").split(","))]
    tags += ["swarm"] * ("swarm" in raw.descriptor.lower())
    tags += [f"CR {challenge_of(raw)}"] * bool(challenge_of(raw))
    tags += ["metal armor"] * bool(_METAL.search(raw.lines.get("Armor Class", "")))
    tags += ["light armor"] * bool(_LIGHT_ARMOUR.search(raw.lines.get("Armor Class", "")))
    tags += ["truesight"] * ("truesight" in raw.lines.get("Senses", "").lower())
    return tuple(dict.fromkeys(tag for tag in tags if tag and not tag.startswith("any ")))[:_MOST_TAGS]

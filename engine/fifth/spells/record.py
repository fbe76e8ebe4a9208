"""A spell's facts, as read from a record of the System Reference Document in the JSON of 5e-bits."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

FEET_IN_A_SQUARE = 5
_FARTHEST = 1_000
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_SHAPES = {"sphere": "circle", "cylinder": "circle", "cone": "cone", "line": "line", "cube": "cube"}
_MORE_DICE = re.compile(r"(?:increases? by|an additional|you gain) (?:an additional )?([0-9]+(?:d[0-9]+)?) (?!feet)")
_MORE_TARGETS = re.compile(r"(?:one|an) (?:additional|more) (?:creature|humanoid|ray|bolt|dart)")


class Spell(NamedTuple):
    """A spell as its record states it. Distances are in squares, and a `range` of 0 is the caster itself.

    `rounds` is 0 for an instant and None for a spell with no set end. `dice` are its damage or healing at its own
    level, where "MOD" stands for the caster's modifier. `more_dice` and `more_targets` are what a higher slot adds.
    """

    name: str
    level: int
    time: str
    range: int | None
    rounds: int | None
    concentration: bool
    text: str
    classes: str = ""
    school: str = ""
    area: str = "none"
    area_size: int = 0
    attack: str = ""
    save: str = ""
    half: bool = False
    dice: str = ""
    damage_type: str = ""
    more_dice: str = ""
    more_targets: bool = False

    @property
    def is_lengthy(self) -> bool:
        """True if it takes too long to cast in a fight."""
        return not self.time.endswith("action")


def read_spell(record: Mapping[str, Any]) -> Spell:
    area, save, damage = (record.get(key) or {} for key in ("area_of_effect", "dc", "damage"))
    damage = damage[0] if isinstance(damage, list) else damage
    by_level = (
        damage.get("damage_at_slot_level")
        or damage.get("damage_at_character_level")
        or record.get("heal_at_slot_level")
    )
    higher = " ".join(record.get("higher_level", ()))
    more_dice = _MORE_DICE.search(higher)
    return Spell(
        name=record["name"],
        level=record["level"],
        time=record["casting_time"],
        range=_squares(record["range"]),
        rounds=_rounds(record["duration"]),
        concentration=record["concentration"],
        text="\n".join([*record["desc"], higher]).replace("*", "").strip(),
        classes=" ".join(each["name"] for each in record.get("classes", ())),
        school=record.get("school", {}).get("index", ""),
        area=_SHAPES.get(area.get("type", ""), "none"),
        area_size=min(100, area.get("size", 0) // FEET_IN_A_SQUARE),
        attack=record.get("attack_type", ""),
        save=save.get("dc_type", {}).get("index", ""),
        half=save.get("dc_success") == "half",
        dice=by_level[min(by_level, key=int)].replace(" ", "") if by_level else "",
        damage_type=damage.get("damage_type", {}).get("index", ""),
        more_dice=more_dice[1] if more_dice else "",
        more_targets=bool(_MORE_TARGETS.search(higher)),
    )


def _squares(written: str) -> int | None:
    """Return a range in squares, or None if it is longer than any mat."""
    if feet := re.fullmatch(r"([0-9]+) feet", written):
        return min(_FARTHEST, int(feet[1]) // FEET_IN_A_SQUARE)
    return {"Self": 0, "Touch": 1}.get(written)


def _rounds(written: str) -> int | None:
    if span := re.search(r"([0-9]+) (round|minute|hour|day)", written):
        return int(span[1]) * _ROUNDS[span[2]]
    return 0 if written == "Instantaneous" else None

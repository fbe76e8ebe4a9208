"""A Mage Wars sheet, and the game's settings."""

from __future__ import annotations

from typing import Annotated, Literal

from ...model import state, units
from ...model.effects import Effect
from ...model.fields import Name
from ...model.summary import leaving, sentence_of
from ...records import Field
from ...words import titled

Size = Literal["small", "medium", "large", "very-large"]
MOST_CARRIED = 20


class Weapon(units.Gear):
    name: Name = "Sword"
    size: Annotated[Size, Field("Size", rule="M9")] = "medium"
    dice: Annotated[str, Field("Damage", low=1, kind="dice")] = "2d6"
    range: Annotated[int, Field("Range", 1, 1_000)] = 1

    @property
    def sentence(self) -> str:
        return sentence_of(f"{titled(self.size)} weapon", f"{self.dice} damage", f"range {self.range}")


class Spell(units.Gear):
    OFFERED = False

    name: Name = "Spell"
    cast: Annotated[Literal["fast", "memory", "spellbook"], Field("Cast", rule="M15")] = "fast"
    does: Annotated[Literal["damage", "heal", "effect", "weave"], Field("Does", rule="M19")] = "damage"
    dice: Annotated[str, Field("Dice", kind="dice")] = "2d6"
    range: Annotated[int, Field("Range", 0, 1_000, "Empty for anything in line.")] | None = None
    attack_roll: Annotated[bool, Field("Makes an attack roll")] = False
    area: Annotated[Literal["none", "circle", "cone", "line", "square"], Field("Area")] = "none"
    area_size: Annotated[int, Field("Area size", 0, 100, "Its radius, or its length.")] = 2
    effect: Annotated[Effect, Field("Effect")] | None = None

    @property
    def meant_for(self) -> Literal["foe", "friend", "anyone"]:
        effect = self.effect
        if self.does in ("damage", "heal"):
            return "foe" if self.does == "damage" else "friend"
        if effect and (effect.hp < 0 or effect.damage or effect.by < 0 or effect.leaning < 0):
            return "foe"
        return "friend" if effect and (effect.hp or effect.by or effect.leaning) else "anyone"

    @property
    def sentence(self) -> str:
        casts = {"fast": "Fast cast", "memory": "Slow cast from memory", "spellbook": "Slow cast from a spellbook"}
        return sentence_of(
            "Weave" if self.does == "weave" else casts[self.cast],
            "" if self.range is None else f"range {self.range}",
            "attack roll" if self.attack_roll else "",
            "" if self.area == "none" else f"a {self.area} of {self.area_size}",
            {"damage": f"{self.dice} damage", "heal": f"heals {self.dice}"}.get(self.does, "") if self.dice else "",
            leaving(self.effect),
        )


class Ability(units.Gear):
    OFFERED = False

    name: Name = "Ability"
    kind: Annotated[
        Literal["plain", "attack", "magic"],
        Field("Kind", help="Used by itself, with a melee attack, or on the next spell."),
    ] = "plain"
    dice: Annotated[str, Field("Extra dice", kind="dice", help="Added to the attack or the spell.")] = ""
    effect: Annotated[Effect, Field("Effect", help="On the target; a plain ability's is on its user.")] | None = None

    @property
    def sentence(self) -> str:
        kinds = {"plain": "Ability", "attack": "Ability with an attack", "magic": "Ability on the next spell"}
        return sentence_of(kinds[self.kind], self.dice and f"{self.dice} more", leaving(self.effect))


class Sheet(units.Sheet, tag="mage-wars/sheet"):
    speed: Annotated[int, Field("Speed", 0, 1_000)] = 10
    av: Annotated[int, Field("AV", -10_000, 10_000, "Attack value.")] = 0
    dv: Annotated[int, Field("DV", 0, 10_000, "Base defence value.")] = 0
    ac: Annotated[int, Field("AC", 0, 100, "Armour class: the percentage of damage stopped.")] = 0
    attack_dice: Annotated[str, Field("Attack dice", low=1, kind="dice")] = "1d20"
    defence_dice: Annotated[str, Field("Defence dice", low=1, kind="dice")] = "1d20"
    main: Annotated[Weapon, Field("Main hand")] = Weapon()
    off: Annotated[Weapon, Field("Off hand")] | None = None
    spells: Annotated[tuple[Spell, ...], Field("Spells", high=50)] = ()
    abilities: Annotated[tuple[Ability, ...], Field("Abilities", high=50)] = ()
    carried: Annotated[tuple[Weapon, ...], Field("Carried weapons", high=MOST_CARRIED, kind="alike", rule="P17")] = ()


class Settings(state.Settings, tag="mage-wars/settings"):
    natural_20: Annotated[
        Literal["all", "party"],
        Field("Natural 20", help="Who gets an extra action a round for a 20 on the initiative die.", rule="M3"),
    ] = "all"
    round_seconds: Annotated[
        int, Field("Seconds a round", 6, 10, "How long a round counts for on the clock.", rule="M4")
    ] = 6
    speed_divisor: Annotated[
        Literal[5, 10], Field("Speed an action", help="A turn has one action for this much Speed.", rule="M6")
    ] = 5
    movement: Annotated[
        Literal["per-turn", "per-move"],
        Field("Movement", help="A turn's moves share Speed squares, or each move has that many.", rule="M7"),
    ] = "per-turn"
    free_off_hand: Annotated[
        Literal["matched", "up-to-medium"],
        Field(
            "Free off-hand attack",
            help="A large off-hand weapon gets it beside one at least as big, or never does.",
            rule="M11",
        ),
    ] = "matched"
    dv_drop: Annotated[
        Literal["after", "before"],
        Field("DV drops", help="An attack lowers DV after its own roll, or before it.", rule="M12"),
    ] = "after"
    interrupt: Annotated[
        Literal["damage", "gm"],
        Field("Interrupts", help="Losing HP cancels a slow cast, or only the GM does.", rule="M17"),
    ] = "damage"
    hit_roll: Annotated[
        Literal["d20", "pools"],
        Field("Attack rolls", help="A d20 on top of AV and DV, or pools of one d12 for each 10.", rule="M26"),
    ] = "d20"
    criticals: Annotated[
        bool, Field("Criticals", help="With pools, a hit against no successes multiplies its damage.", rule="M27")
    ] = False

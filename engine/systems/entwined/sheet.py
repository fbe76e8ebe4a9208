"""An Entwined sheet, and the game's settings."""

from __future__ import annotations

from typing import Annotated, Literal

from ...model import effects, state, units
from ...model.effects import Modifier
from ...model.fields import Name, UnitId
from ...model.summary import describe, sentence_of
from ...records import Field, Own, Public
from ...words import signed

Upkeep = Literal["potions", "areas", "curses"]
# The five attack skills come first, as other modules take `SKILLS[:5]`.
SKILLS = ("melee", "ranged", "power", "magic", "combat_magic", "clarity", "disarm", "dodge", "unnerve", "aggro")
_HOSTILE_MARKS = ("disarmed", "prone", "frightened", "provoked", "dominated", "read")


class Effect(effects.Effect, tag="entwined/effect"):
    """An Entwined effect. `mark` identifies one that a listed action left, and `about` is the other unit involved."""

    TICKING = (*effects.Effect.TICKING, "sanity")

    sanity: Public[Annotated[int, Field("Sanity each turn", -10_000, 10_000)]] = 0
    step: Public[Annotated[Upkeep, Field("Upkeep step", rule="E6")]] = "potions"
    mark: Public[str] = ""
    about: Public[UnitId] = ""

    @property
    def leaning(self) -> int:
        return super().leaning or (self.sanity > 0) - (self.sanity < 0) or -(self.mark in _HOSTILE_MARKS)

    def each_turn(self) -> list[str]:
        changes = super().each_turn()
        return [*changes, f"{signed(self.sanity)} sanity"] if self.sanity else changes


class Weapon(units.Gear):
    name: Own[Name] = "Sword"
    skill: Own[Annotated[Literal["melee", "ranged", "power", "magic"], Field("Skill")]] = "melee"
    dice: Own[Annotated[int, Field("Damage (d6s)", 1, 1_000, kind="d6")]] = 2
    range: Own[Annotated[int, Field("Range", 1, 1_000)]] = 1
    magic: Own[Annotated[Effect, Field("Weapon magic", help="What activating it does to its wielder.")] | None] = None

    @property
    def sentence(self) -> str:
        magic = f"its magic is {self.magic.name} ({describe(self.magic)})" if self.magic else ""
        return sentence_of(f"{self.skill} weapon", f"{self.dice}d6 damage", f"range {self.range}", magic)


class Power(units.Gear):
    """A power of the unit's armour."""

    effect: Own[Annotated[Effect, Field("Effect")]] = Effect("Warded", modifiers=(Modifier("armour", 2),))
    activated: Own[Annotated[bool, Field("Takes an action", help="If not, it is switched on and off for free.")]] = (
        False
    )

    @property
    def title(self) -> str:
        return self.effect.name

    @property
    def sentence(self) -> str:
        return sentence_of("Takes an action" if self.activated else "Switched for free", describe(self.effect))


class Sheet(units.Sheet, tag="entwined/sheet"):
    sanity: Public[Annotated[int, Field("Sanity", 0, 10_000)]] = 20
    armour: Public[Annotated[int, Field("Armour", 0, 10_000)]] = 0
    move: Public[Annotated[int, Field("Move", 0, 1_000, "Squares a turn.")]] = 6
    bonus_minors: Public[Annotated[int, Field("Bonus minors", 0, 100)]] = 0
    damage: Public[Annotated[int, Field("Damage bonus", -10_000, 10_000)]] = 0
    heal_dice: Public[Annotated[int, Field("Healing (d6s)", 1, 1_000, kind="d6")]] = 1
    heal_range: Public[Annotated[int, Field("Healing range", 1, 1_000)]] = 1
    melee: Public[Annotated[int, Field("Melee", -1_000, 1_000)]] = 0
    ranged: Public[Annotated[int, Field("Ranged", -1_000, 1_000)]] = 0
    power: Public[Annotated[int, Field("Power", -1_000, 1_000)]] = 0
    magic: Public[Annotated[int, Field("Magic", -1_000, 1_000)]] = 0
    combat_magic: Public[Annotated[int, Field("Combat magic", -1_000, 1_000)]] = 0
    clarity: Public[Annotated[int, Field("Clarity", -1_000, 1_000)]] = 0
    disarm: Public[Annotated[int, Field("Disarm", -1_000, 1_000)]] = 0
    dodge: Public[Annotated[int, Field("Dodge", -1_000, 1_000)]] = 0
    unnerve: Public[Annotated[int, Field("Unnerve", -1_000, 1_000)]] = 0
    aggro: Public[Annotated[int, Field("Aggro", -1_000, 1_000)]] = 0
    weapons: Own[Annotated[tuple[Weapon, ...], Field("Weapons", high=20)]] = (Weapon(),)
    powers: Own[Annotated[tuple[Power, ...], Field("Armour powers", high=20)]] = ()


class Settings(state.Settings, tag="entwined/settings"):
    upkeep: Public[
        Annotated[
            tuple[Upkeep, ...],
            Field("Order of upkeep", help="The order of steps 2 to 4 of a turn.", kind="order", rule="E6"),
        ]
    ] = ("potions", "areas", "curses")
    move_after_action: Public[
        Annotated[bool, Field("Move after acting", help="Movement and armour need not come before actions.", rule="E6")]
    ] = False
    wait_breaks: Public[
        Annotated[
            Literal["waiter", "slot"],
            Field(
                "Waiting breaks",
                help="A wait breaks the entwinement for the waiter, or for all who share its turn.",
                rule="E17",
            ),
        ]
    ] = "waiter"
    entwine_factor: Public[
        Annotated[int, Field("Entwine factor", 1, 100, "What an entwined cast is multiplied by.", rule="E20")]
    ] = 2
    difficulty: Public[
        Annotated[int, Field("Difficulty", 0, 1_000, "What 1d30 and skill must reach when nobody opposes.", rule="E21")]
    ] = 10
    consequences: Annotated[
        tuple[Annotated[str, Field(low=1, high=300)], ...],
        Field("Consequences", 1, 100, "The table to roll on after an entwinement, one to a line.", rule="E20"),
    ] = (
        "Nothing more happens.",
        "The wands grow too hot to hold until the next round.",
        "A thunderclap draws whatever lives nearby.",
        "The casters swap places.",
        "The ground between the casters cracks and becomes difficult.",
        "Each caster hears the other's thoughts, and loses 1 sanity.",
    )

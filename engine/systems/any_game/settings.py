"""The one form that says how a group's game is played."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Literal, Self

from ... import dice
from ...model import state
from ...model.fields import DamageType, keyed
from ...model.scale import SQUARES, Scale
from ...records import Field, Public, Record
from ...words import amount_of, capitalised, counted, listed

MOST_BUDGETS = 4
DistanceUnit = Literal["feet", "metres", "yards", "inches", "squares"]
_USUAL_SQUARE = {"feet": 5, "metres": 1.5, "yards": 1, "inches": 1, "squares": 1}
_ONE = {"feet": "foot", "metres": "metre", "yards": "yard", "inches": "inch"}


class Budget(Record):
    """A resource that each turn has a count of, such as actions. If `moves` is set, it can buy a move."""

    name: Public[Annotated[str, Field("Name", 1, 30)]] = "Action"
    count: Public[Annotated[int, Field("Count", 1, 20)]] = 1
    moves: Public[Annotated[bool, Field("Pays for a move")]] = False
    out_of_turn: Public[Annotated[bool, Field("Out of turn")]] = False

    @property
    def key(self) -> str:
        return budget_key(self.name)

    def words(self, count: int) -> str:
        """Return an amount in words, such as "1 action", "2 actions" or "2 AP"."""
        if self.name.isupper():
            return f"{count} {self.name}"
        name = self.name.lower()
        return amount_of(count, name) if name.endswith("s") else counted(count, name)


def budget_key(name: str) -> str:
    """Return the key by which budget names are compared, ignoring case and a plural "s"."""
    return name.strip().casefold().removesuffix("s")


@lru_cache(maxsize=16, typed=True)
def scale_of(square: float, unit: DistanceUnit) -> Scale:
    return SQUARES if unit == "squares" else Scale(square, _ONE[unit], unit)


REACTION = Budget("Reaction", out_of_turn=True)


class Settings(state.Settings, tag="any-game/settings"):
    order: Public[
        Annotated[
            Literal["highest", "lowest", "sides", "hand"], Field("Order", help="How the order is found.", rule="A1")
        ]
    ] = "highest"
    initiative_dice: Public[
        Annotated[str, Field("Initiative dice", 1, help="A sheet's Initiative is added.", kind="dice", rule="A1")]
    ] = "1d20"
    ties: Public[
        Annotated[
            Literal["bonus", "party", "foes", "coin"],
            Field("Ties", help="Who goes first on the same total.", rule="A4"),
        ]
    ] = "bonus"
    each_round: Public[Annotated[bool, Field("Roll again each round", help="If not, once a fight.", rule="A3")]] = False
    shared_roll: Public[
        Annotated[bool, Field("Identical foes share a roll", help="Such as Goblin 1 to Goblin 6.", rule="A5")]
    ] = True
    budgets: Public[
        Annotated[
            tuple[Budget, ...], Field("Action types", high=MOST_BUDGETS, help="The first pays for attacks.", rule="A6")
        ]
    ] = (Budget("Action", moves=True), Budget("Bonus action"), REACTION)
    movement: Public[
        Annotated[Literal["free", "paid"], Field("Moving", help="Whether each move costs an action.", rule="A7")]
    ] = "free"
    square: Public[Annotated[float, Field("Square size", 0.1, 1_000, "How long one square is.", rule="A9")]] = 5
    unit: Public[
        Annotated[
            DistanceUnit,
            Field("Measured in", help="Speeds and ranges are converted.", rule="A9"),
        ]
    ] = "feet"
    attacks: Public[
        Annotated[Literal["bonus", "under", "typed"], Field("To hit", help="How an attack is settled.", rule="A11")]
    ] = "bonus"
    dice: Public[Annotated[str, Field("Dice", 1, help="For attacks and saves.", kind="dice", rule="A11")]] = "1d20"
    defence: Public[Annotated[str, Field("Defence name", 1, 20, "Its name on sheets.", rule="A11")]] = "AC"
    repeat_penalty: Public[
        Annotated[
            int,
            Field("Repeat penalty", 0, 100, "Taken off a turn's second attack, and twice off later ones.", rule="A10"),
        ]
    ] = 0
    criticals: Public[
        Annotated[
            bool,
            Field("The best roll doubles the dice", help="It always hits, and the worst always misses.", rule="A14"),
        ]
    ] = True
    at_zero: Public[
        Annotated[Literal["out", "party", "down"], Field("At 0 HP", help="Who is still given a turn.", rule="A17")]
    ] = "party"
    flanking: Public[
        Annotated[
            Literal["off", "bonus", "advantage"],
            Field("Flanking", help="What an attacker gains with an ally across its target.", rule="C5"),
        ]
    ] = "off"
    concentration: Public[
        Annotated[str, Field("Concentration save", high=40, help="Such as Con.", tidy=keyed, rule="R10")]
    ] = ""

    death_saves: Public[
        Annotated[bool, Field("Death saves", help="A member of the party at 0 HP is dying, and rolls.", rule="F7")]
    ] = False
    one_slot: Public[
        Annotated[
            bool,
            Field("A quick spell allows only cantrips", help="Quick means a bonus action, or the like.", rule="F8"),
        ]
    ] = False
    resists_to_zero: Public[
        Annotated[bool, Field("Resistance can leave 0", help="If not, half of 1 damage is still 1.", rule="F2")]
    ] = False
    cover_save: Public[
        Annotated[str, Field("Cover helps the save", high=40, help="Its name, if any.", tidy=keyed, rule="F3")]
    ] = ""
    fall_condition: Public[
        Annotated[str, Field("A fall leaves it", high=80, help="A condition's name, if any.", rule="F3")]
    ] = ""

    # The types of damage that forms suggest, in place of the usual ones.
    damage_types: Public[Annotated[tuple[DamageType, ...], Field(high=40)]] = ()

    FORM = {
        "Initiative": ("order", "initiative_dice", "ties", "each_round", "shared_roll"),
        "The turn": ("budgets", "movement", "one_slot"),
        "Distance": ("square", "unit", "diagonals"),
        "Attacks": ("attacks", "dice", "defence", "repeat_penalty", "criticals", "concentration"),
        "Damage": ("at_zero", "death_saves", "resists_to_zero"),
        "Positions": ("cover", "cover_save", "flanking", "fall_condition"),
    }
    WORDS = {
        "order highest": "Highest roll first",
        "order lowest": "Lowest roll first",
        "order sides": "By side",
        "order hand": "By hand",
        "ties bonus": "Better Initiative",
        "ties party": "The party first",
        "ties foes": "Foes first",
        "ties coin": "A coin",
        "movement free": "Free within the speed",
        "movement paid": "Each move costs 1",
        "diagonals equal": "1 square",
        "diagonals alternating": "1, then 2",
        "diagonals exact": "Exact: √2",
        "diagonals none": "Not allowed",
        "attacks bonus": "Dice + bonus against a defence",
        "attacks under": "Dice under a skill",
        "attacks typed": "No roll: I type the damage",
        "flanking off": "Off",
        "flanking bonus": "A bonus",
        "flanking advantage": "Advantage",
        "at_zero out": "Out",
        "at_zero party": "The party is down, with a turn",
        "at_zero down": "Anyone is down, with a turn",
    }

    def with_rules_of(self, other: state.Settings) -> Self:
        return super().with_rules_of(other).but(damage_types=vars(other)["damage_types"])

    def following(self, before: state.Settings) -> Settings:
        """Return these settings with `square` converted if the unit has changed, so that a square keeps its length."""
        if not isinstance(before, Settings) or before.unit == self.unit:
            return self
        feet, one = before.scale.feet, scale_of(1, self.unit).feet
        square = round(feet / one, 3) if feet and one else _USUAL_SQUARE[self.unit]
        return self.but(square=max(0.1, min(1_000, square)))

    def matters(self, name: str) -> bool:
        if name in ("initiative_dice", "ties", "each_round"):
            return self.order != "hand"
        if name in ("criticals", "repeat_penalty"):
            return self.attacks != "typed"
        return {
            "shared_roll": self.order in ("highest", "lowest"),
            "death_saves": self.at_zero != "out",
            "cover_save": self.cover,
            "movement": bool(self.budgets),
            "square": self.unit != "squares",
            "defence": self.attacks != "under",
        }.get(name, True)

    @property
    def scale(self) -> Scale:
        return scale_of(self.square, self.unit)

    @property
    def boost(self) -> int:
        """A modest change to a roll: a tenth of the most that the dice can show (A21)."""
        return max(1, min(100, dice.parse(self.dice).high // 10))

    @property
    def pays_to_move(self) -> bool:
        return self.movement == "paid" and bool(self.budgets)

    @property
    def sells_a_second_move(self) -> bool:
        return not self.pays_to_move and any(budget.moves for budget in self.budgets)

    @property
    def sentence(self) -> str:
        order = {"sides": "initiative by side", "hand": "you set the order"}
        attacks = {
            "bonus": f"{self.dice} against {self.defence}",
            "under": f"{self.dice} under a skill",
            "typed": "you type the damage",
        }
        parts = (
            listed(budget.words(budget.count) for budget in self.budgets) or "no limit on actions",
            "each move costs 1" if self.pays_to_move else "",
            order.get(self.order, ""),
            attacks[self.attacks],
            "" if self.scale.is_squares else f"squares of {self.scale.words(1)}",
        )
        return capitalised(" · ".join(filter(None, parts)))

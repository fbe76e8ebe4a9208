"""The Fifth edition preset: its settings, conditions and common actions, all as data (F2-F7).

Its facts are those of the System Reference Document 5.1.
"""

from __future__ import annotations

from typing import Any

from ...model.effects import ALL_TYPES, Effect, Modifier, Resistance
from ...model.powers import Power
from ...model.triggers import Circumstance, RollModifier, Trigger
from ...rules.powers.results import BreakFree, Give, Lift, Pace, Push
from .settings import Budget, Settings

ACTION, BONUS_ACTION, REACTION = "1 action", "1 bonus action", "1 reaction"
DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force", "lightning"),
    *("necrotic", "poison", "psychic", "radiant", "thunder"),
)
# The numbers with which a unit resists or escapes a grapple. It uses the better.
WRIGGLING = "athletics_or_acrobatics"
# The common actions that can replace one attack of a hero's Attack action.
WRESTLING = ("Grapple", "Shove", "Shove away")

_NEAR, _FAR = Circumstance("adjacent"), Circumstance("adjacent", negated=True)
_EXPOSED = RollModifier("against", edge="advantage")
_CLUMSY = RollModifier(edge="disadvantage")
_INEPT = RollModifier("checks", edge="disadvantage")
_INERT = (_EXPOSED, RollModifier("saves", edge="fails", stat="str"), RollModifier("saves", edge="fails", stat="dex"))
_HELPLESS = (*_INERT, RollModifier("against", edge="critical", only_if=(_NEAR,)))
_FEARFUL = tuple(each.but(only_if=(Circumstance("sees-giver"),)) for each in (_CLUMSY, _INEPT))
_PRONE = (_CLUMSY, _EXPOSED.but(only_if=(_NEAR,)), RollModifier("against", edge="disadvantage", only_if=(_FAR,)))
_EXHAUSTION = Effect(
    "Exhaustion",
    "always",
    rolls=(_INEPT.but(dose=1), _CLUMSY.but(dose=3), RollModifier("saves", edge="disadvantage", dose=3)),
    modifiers=(
        Modifier("speed", percent=-50, dose=2),
        Modifier("hp", percent=-50, dose=4),
        Modifier("speed", percent=-100, dose=5),
        Modifier("hp", percent=-100, dose=6),
    ),
)


def _plain(name: str, **rules: Any) -> Effect:
    return Effect(name, stacks=False, **rules)


# Being unseen or unseeing changes attacks through the `SITUATIONS`, so that blindsight can make up for it.
CONDITIONS = (
    _plain("Prone", states=("crawling",), rolls=_PRONE),
    _plain("Grappled", bars=("move",)),
    _plain(
        "Restrained", bars=("move",), rolls=(_CLUMSY, _EXPOSED, RollModifier("saves", edge="disadvantage", stat="dex"))
    ),
    _plain("Poisoned", rolls=(_CLUMSY, _INEPT)),
    _plain("Frightened", states=("afraid",), rolls=_FEARFUL),
    _plain("Blinded", states=("blind",)),
    _plain("Invisible", states=("invisible",)),
    _plain("Charmed", states=("charmed",)),
    _plain("Incapacitated", bars=("action",)),
    _plain("Stunned", bars=("act",), rolls=_INERT),
    _plain("Paralyzed", bars=("act",), rolls=_HELPLESS),
    _plain("Unconscious", bars=("act",), rolls=_HELPLESS),
    _plain("Petrified", bars=("act",), rolls=_INERT, resists=(Resistance(ALL_TYPES), Resistance("poison", 100))),
    _plain("Deafened"),
    _EXHAUSTION,
)
_BY_NAME = {each.name.casefold(): each for each in CONDITIONS}


def condition(name: str, **ending: Any) -> Effect:
    """Return one of the fifteen conditions, with the fields that say how it ends. By default it lasts the fight."""
    return _BY_NAME[name.casefold()].but(**ending)


def grapple(difficulty: int = 0) -> Effect:
    """Return Grappled as a hold, escaped against this difficulty or else in a contest.

    A condition that lasts as long is `condition("Restrained", ends_with="Grappled")`, given after this one.
    """
    return condition("Grappled", hold=True, escape=WRIGGLING, difficulty=difficulty)


def slot(level: int) -> str:
    """Return the name of the counter that holds the spell slots of a level."""
    return f"level {level} slots"


_SEES_IT = Circumstance("unseeing", negated=True)
_DODGING = _plain(
    "Dodging",
    lasts="next-turn",
    rolls=(
        RollModifier("against", edge="disadvantage", only_if=(_SEES_IT,)),
        RollModifier("saves", edge="advantage", stat="dex"),
    ),
)
_DISTRACTED = _plain(
    "Distracted",
    lasts="giver-turn",
    until_attacked=True,
    rolls=(_EXPOSED.but(only_if=(Circumstance("giver", of="other", negated=True),)),),
)
_WRESTLE = Power(
    "Grapple",
    (Give(grapple()),),
    price=ACTION,
    range=1,
    check=True,
    contest="rolled",
    skill="athletics",
    against=WRIGGLING,
    needs=(Circumstance("far-larger", of="other", negated=True),),
)

DASH = Power("Dash", (Pace(100),), price=ACTION, aim="self")
DISENGAGE = DASH.but(name="Disengage", results=(Give(_plain("Disengaged", lasts="next-turn", boons=("slips-away",))),))
DODGE = DASH.but(name="Dodge", results=(Give(_DODGING),))
HIDE = DASH.but(
    name="Hide",
    results=(Give(_plain("Hiding", states=("invisible",), until_attack=True)),),
    check=True,
    contest="passive",
    skill="stealth",
    against="perception",
)
ACTIONS = (
    DASH,
    DISENGAGE,
    DODGE,
    Power("Help", (Give(_DISTRACTED),), price=ACTION, range=1),
    HIDE,
    _WRESTLE,
    _WRESTLE.but(name="Shove", results=(Give(condition("Prone")),)),
    _WRESTLE.but(name="Shove away", results=(Push(1),)),
    DASH.but(name="Escape", results=(BreakFree("athletics"),), needs=(Circumstance("held"),)),
    Power("Stand up", (Lift("Prone"), Pace(-50)), price="free", aim="self", needs=(Circumstance("has", "Prone"),)),
    Power("Opportunity attack", price=REACTION, strikes=True, trigger=Trigger("leaves-reach", offered=True)),
)
SITUATIONS = (
    Effect("Enemy in reach", rolls=(_CLUMSY.but(only_if=(Circumstance("ranged"), Circumstance("threatened"))),)),
    Effect("Unseen target", rolls=(_CLUMSY.but(only_if=(Circumstance("unseeing"),)),)),
    Effect("Unseen attacker", rolls=(RollModifier(edge="advantage", only_if=(Circumstance("unseeing", of="other"),)),)),
)

FIFTH_EDITION = Settings(
    budgets=(Budget("Action"), Budget("Bonus action"), Budget("Reaction", out_of_turn=True)),
    concentration="con",
    one_slot=True,
    cover=True,
    cover_save="dex",
    fall_condition="Prone",
    death_saves=True,
    resists_to_zero=True,
    damage_types=DAMAGE_TYPES,
    conditions=CONDITIONS,
    actions=ACTIONS,
    situations=SITUATIONS,
)


def is_fifth_edition(settings: Settings) -> bool:
    """Return whether these are the Fifth edition's rules, or a table's own variant of them.

    A variant is known by having most of the preset's conditions, which no other preset has.
    """
    own, preset = ({each.name for each in rules.conditions or ()} for rules in (settings, FIFTH_EDITION))
    return 2 * len(own & preset) > len(preset)

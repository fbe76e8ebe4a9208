"""Finds what could run but would not do what it seems to, so that it can be refused as it is entered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...kernel.fitness import unfit
from ...kernel.game import AnyGame
from ...limits import BadInput
from ...model import trigger_words
from ...model.effects import Effect, Resistance
from ...model.fields import keyed
from ...model.powers import Power, Result, Routine
from ...model.triggers import FACTS_OF_A_UNIT, IN_ZONES, NAMED_FACTS, Circumstance, RollModifier, Trigger
from ...model.units import Sheet
from ...records import Record
from .patterns import routine_choices
from .raising import has_dice_to_raise
from .results import AnyResult, Damage, ExtraDice, Give, Heal, LayZone, Save, Summon, Wall, results_of

Holder = Trigger | RollModifier | Result | Resistance | Power
# The facts that need no deed: those about the bearer alone, and those about how two units stand.
_BETWEEN_TWO = (
    "adjacent",
    "ally-beside",
    "flanking",
    "higher",
    "unseeing",
    "charged",
    "far-larger",
    "holding",
    "marked",
)
_OF_THE_BEARER = (*(fact for fact in FACTS_OF_A_UNIT if fact not in _BETWEEN_TWO), "took", "once", "sees-giver")
_OF_TWO_UNITS = (*_OF_THE_BEARER, *_BETWEEN_TWO)


def nonsense(game: AnyGame, power: Power, given: bool = False) -> str:
    """Return what is wrong with the power, or "". A `given` power is an effect's or a common action, not a sheet's."""
    return _first(game, power, power.name, _power_faults(game, power, given))


def effect_nonsense(game: AnyGame, effect: Effect) -> str:
    return _first(game, effect, effect.name, _effect_faults(game, effect))


def routine_nonsense(game: AnyGame, sheet: Sheet, routine: Routine) -> str:
    known = (*routine_choices(game, sheet), *game.powers.in_place_of_attacks)
    if name := next((name for part in routine.parts for name in part.powers if name not in known), ""):
        return f"{routine.name}: {sheet.name} has no attack or power called “{name}” to use in its turn."
    return f"{routine.name}: a routine needs at least two uses." if routine.size < 2 else ""


def sheet_nonsense(game: AnyGame, sheet: Sheet) -> str:
    """Return what is wrong with the sheet's routines, traits or resistances, or "" if nothing is."""
    faults = (
        *(routine_nonsense(game, sheet, each) for each in sheet.routines),
        *(effect_nonsense(game, each) for each in sheet.traits),
        *(f"{sheet.name}: {fault}." for fault in _resistance_faults(game, sheet.resists)),
    )
    return next(filter(None, faults), "")


def playable(game: AnyGame, sheet: Sheet) -> Sheet:
    """Return a sheet that someone has written, or raise `BadInput` with the first thing that is wrong with it."""
    if twice := sheet.repeated_name():
        raise BadInput(f"Two things on this sheet are called “{twice}”. Give each a name of its own.")
    if (wrong := unfit(game, sheet)) and wrong.refusal:
        raise BadInput(wrong.refusal.message)
    if fault := sheet_nonsense(game, sheet):
        raise BadInput(fault)
    return sheet


def can_hold(game: AnyGame, each: Circumstance, holder: Holder) -> bool:
    """Return whether this circumstance could ever be told where it is listed."""
    when = holder.when if isinstance(holder, Trigger) else None
    if each.fact == "save-against":
        return when == "fails-save" or (isinstance(holder, RollModifier) and holder.rolls in ("saves", "all"))
    if each.fact in ("giver", "sees-giver") and isinstance(holder, (Result, Power)):
        return False
    if isinstance(holder, Power):
        return each.fact in _OF_TWO_UNITS and each.fact != "once"
    if when in ("turn-starts", "turn-ends"):
        return each.fact in _OF_THE_BEARER and (each.of == "self" or each.fact not in FACTS_OF_A_UNIT)
    if when in ("after-turn", "leaves-reach", "enters"):
        return each.fact in _OF_TWO_UNITS
    return not each.fact.endswith("advantage") or game.powers.has_advantage


def _first(game: AnyGame, record: Record, name: str, faults: Iterator[str]) -> str:
    if (plan := unfit(game, record)) and plan.refusal:
        return plan.refusal.message
    return next((f"{name}: {fault}." for fault in faults), "")


def _power_faults(game: AnyGame, power: Power, given: bool) -> Iterator[str]:
    paid = [*(cost.counter for cost in power.costs), *power.higher]
    yield from (f"it costs {name} twice" for index, name in enumerate(paid) if name in paid[:index])
    kinds = {type(each) for each in power.all_results}
    if power.trigger:
        yield from _circumstance_faults(game, power.trigger)
    yield from _circumstance_faults(game, power)
    if power.concentration and not power.by_hand and not kinds & {Give, LayZone, Wall, Summon}:
        yield "it leaves no effect, zone, wall or summon to concentrate on"
    if power.long_range and (power.range is None or power.long_range <= power.range):
        yield "its long range must be beyond a range"
    if power.bonus and (power.save or not power.check):
        yield "its user makes no roll for the bonus to be added to"
    if power.higher_dice and not has_dice_to_raise(power):
        yield "it has no damage or healing of its own for more dice to join"
    if power.higher_targets and power.aim != "unit":
        yield "it must be aimed at a creature to have more targets"
    if given and (power.recharge or (power.uses and power.per == "short-rest")):
        yield "only a power on a sheet recharges, or is counted for a short rest"
    for result in results_of(power):
        yield from _result_faults(game, power, result, power)


def _result_faults(game: AnyGame, power: Power, result: AnyResult, whole: Power) -> Iterator[str]:
    """Yield a result's faults. For a save's result, `power` is the save as a power and `whole` is the save's own."""
    if fault := result.nonsense(power):
        yield fault
    if not result.suits(game, power):
        is_extra = isinstance(result, ExtraDice)
        yield f"“{result.TITLE}” does nothing in a power of this kind{': it has no hit to join' * is_extra}"
    if result.on == "miss" and not (power.check or power.strikes):
        yield "it makes no check, so it never misses"
    if result.to == "others" and power.area == "none" and not result.ONCE:
        yield "it has no area, so there are no others"
    yield from _circumstance_faults(game, result)
    amounts = [result.plus] if isinstance(result, (Damage, Heal, Save)) else []
    if effect := result.given_effect:
        amounts += [each.damage_from for each in effect.rolls] + [each.less for each in effect.modifiers]
        yield from _effect_faults(game, effect)
    if "paid" in amounts and not costs_hp(whole):
        yield "it costs no HP, so none is paid"
    if "dealt" in amounts and not has_damage_dealt(game, whole, result):
        yield "it deals no other damage, so none is dealt"
    if isinstance(result, LayZone) and any(
        not p.trigger or p.trigger.when not in IN_ZONES for p in result.effect.powers
    ):
        yield "a zone's power must go off when a creature enters it, or starts or ends a turn there"
    if isinstance(result, Save):
        if result.half and not any(isinstance(each, Damage) for each in result.failed):
            yield "a failed save deals no damage, so there is none to halve"
        inner = result.as_power(power)
        for each in results_of(inner):
            yield from _result_faults(game, inner, each, whole)


def costs_hp(power: Power) -> bool:
    return bool(power.hp_cost or power.hp_share)


def has_damage_dealt(game: AnyGame, power: Power, result: Result) -> bool:
    """Return whether "the damage dealt" can be more than 0 for this result of the power."""
    follows_damage = power.trigger is not None and power.trigger.when in ("is-hurt", "would-fall", "falls")
    harms = sum(isinstance(each, Damage) for each in power.all_results) > isinstance(result, Damage)
    is_a_blow = power.strikes or game.powers.kind_of(power) in game.powers.joining
    return follows_damage or harms or is_a_blow


def _effect_faults(game: AnyGame, effect: Effect) -> Iterator[str]:
    for each in effect.rolls:
        yield from _roll_faults(game, each)
    yield from _resistance_faults(game, effect.resists)
    names = [power.name for power in effect.powers]
    yield from (f"it gives two powers called “{name}”" for index, name in enumerate(names) if name in names[:index])
    for power in effect.powers:
        yield from _power_faults(game, power, given=True)


def _roll_faults(game: AnyGame, each: RollModifier) -> Iterator[str]:
    if not trigger_words.change(each):
        yield "a change to a roll needs a number, dice or something else to do"
    if each.rolls == "saves" and (each.damage or each.damage_from or each.edge == "critical"):
        yield "a save has no hit to add damage to or to make critical"
    yield from _circumstance_faults(game, each)


def _resistance_faults(game: AnyGame, resists: Iterable[Resistance]) -> Iterator[str]:
    for each in resists:
        yield from _circumstance_faults(game, each)


def _circumstance_faults(game: AnyGame, holder: Holder) -> Iterator[str]:
    listed = holder.needs if isinstance(holder, Power) else holder.only_if
    for each in listed:
        said = f"“{trigger_words.circumstance(each, game.scale)}”"
        if each.fact in NAMED_FACTS and not each.name.strip():
            yield f"{said} needs a name"
        elif not can_hold(game, each, holder):
            yield f"{said} could never be so here"
        elif each.but(negated=not each.negated) in listed:
            yield f"{said} and its opposite can never both hold"
        elif each.fact == "size" and each.number < 1:
            yield "every creature is at least 1 square across"
        elif each.fact == "once" and each.negated:
            yield "it could never count for a first time"
        elif each.fact in trigger_words.TYPED_FACTS and not _is_a_type(game, each.name):
            yield f"{game.title} has no damage of the type “{each.name}”"


def _is_a_type(game: AnyGame, name: str) -> bool:
    return game.damage.any_type or game.damage.type_of(keyed(name)) in game.damage.types

"""Patterns that a new power starts from, and helpers that keep a power consistent while it is edited."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal

from ...kernel.game import AnyGame
from ...limits import BadInput
from ...model.effects import Effect, Modifier
from ...model.powers import Cost, Counter, Part, Power, Result, Routine
from ...model.trigger_words import OTHERS
from ...model.triggers import Trigger, When
from ...model.units import PARTY, Sheet, Unit
from .aims import happens_once
from .results import (
    Alter,
    Damage,
    Give,
    Heal,
    LayZone,
    Pull,
    Push,
    Revive,
    Save,
    Summon,
    Teleport,
    Wall,
)
from .results.effects import for_the_fight


def patterns(game: AnyGame) -> tuple[Power, ...]:
    blow, spell, item, deed = (game.forms.powers.kind_for.get(what, "") for what in ("blow", "spell", "item", "stunt"))
    fire = "fire" if "fire" in game.damage.types else ""
    blast = (Damage(dice="3d6", type=fire, to="target"), Damage(dice="1d6", type=fire, to="others"))
    guard = _on_defence(game, "Reaction", game.forms.powers.boost).but(lasts="next-turn")
    return (
        Power("Strike", (Damage(dice="1d6"),), blow, range=1, check=True),
        Power("Blast", blast, spell, area="circle"),
        Power("Heal", (Heal(dice="2d6"),), spell, catches="allies"),
        Power("Buff", (Give(effect=_on_defence(game, "Buff", game.forms.powers.boost)),), spell, catches="allies"),
        Power("Hex", (Give(effect=_on_defence(game, "Hex", -game.forms.powers.boost)),), spell, catches="enemies"),
        Power("Shove", (Push(squares=2),), deed, range=1, check=True),
        Power("Potion", (Heal(percent=25),), item, costs=(Cost("potions"),), aim="self"),
        Power("Summon", (Summon(sheet=game.sheet("Creature"), rounds=3),), spell, aim="square"),
        Power("Wall", (Wall(),), spell, aim="square"),
        Power("Light", (Give(effect=light(game)),), spell, range=1, catches="allies"),
        Power("Banner", (Give(effect=banner(game)),), spell, aim="self"),
        Power("Reaction", (Give(effect=guard),), deed, aim="self", trigger=Trigger("would-be-hit", offered=True)),
        Power("Blank", (), spell),
    )


def trait(game: AnyGame) -> Effect:
    return game.effect("Trait", "always", stacks=False)


def aura(game: AnyGame) -> Effect:
    """Return a trait that harms enemies who come near, with a save for half."""
    harm = automatic(game, "Aura", "enters").but(results=(Save(failed=(Damage("2d6"),), half=True),))
    return trait(game).but(name="Aura", aura=2, aura_for="enemies", powers=(harm,))


def automatic(game: AnyGame, name: str, when: When) -> Power:
    """Return a power with no results yet, which goes off by itself and for free."""
    aim: Literal["unit", "self"] = "unit" if when in OTHERS else "self"
    return blank_stunt(game).but(name=name, price="free", aim=aim, trigger=Trigger(when))


def routine_choices(game: AnyGame, sheet: Sheet) -> dict[str, Power]:
    """Return the powers that a routine on this sheet can name: plain attacks, and any that waits for no trigger."""
    unit = Unit("sample", sheet, PARTY, sheet.hp, game.fresh_status(sheet))
    given = (power for each in sheet.traits for power in each.powers)
    return {
        each.name: each for each in (*game.powers.plain_attacks(unit), *sheet.repertoire, *given) if not each.trigger
    }


def routine(game: AnyGame, sheet: Sheet) -> Routine:
    """Return a routine of two uses of the sheet's first attack."""
    if not (choices := routine_choices(game, sheet)):
        raise BadInput("A routine is made of attacks and powers, so add one of those first.")
    return Routine("Routine", (Part((next(iter(choices)),), 2),))


def _on_defence(game: AnyGame, name: str, by: int) -> Effect:
    modifiers = (Modifier(game.forms.powers.defence_stat, by),) if game.forms.powers.defence_stat else ()
    return game.effect(name, "turns", modifiers=modifiers, stacks=False)


def light(game: AnyGame) -> Effect:
    return game.effect("Light", "always", light=6, stacks=False)


def banner(game: AnyGame) -> Effect:
    modifiers = tuple(Modifier(stat, game.forms.powers.boost) for stat in game.forms.powers.attack_stats)
    return game.effect("Banner", modifiers=modifiers, aura=4, stacks=False)


def blank_stunt(game: AnyGame) -> Power:
    return Power("Stunt", kind=game.forms.powers.kind_for.get("stunt", ""))


def is_condition(conditions: Iterable[Effect], effect: Effect) -> bool:
    """Return whether the effect is one of these conditions, unchanged apart from its duration."""
    return any(effect == each.but(lasts=effect.lasts, turns=effect.turns) for each in conditions)


def with_result(power: Power, result: Result) -> Power:
    """Return the power with a result added.

    Its aim changes if the result needs that, or is its first and suggests it.
    """
    if isinstance(result, (Wall, Alter)) and not power.has(LayZone, Teleport):
        power = power.but(aim="square", area="none")
    elif isinstance(result, (Summon, LayZone, Teleport)) and not power.results and power.aim == "unit":
        power = power.but(aim="square")
    if isinstance(result, LayZone) and power.area == "none" and not power.has(Wall):
        power = power.but(area="circle")
    if isinstance(result, Revive) and power.aim == "self" and power.area == "none":
        power = power.but(while_fallen=True)
    return power.but(results=(*power.results, result))


def is_aimed(power: Power) -> bool:
    """Return whether the power is aimed at anything, so that a range applies to it."""
    return power.aim != "self" or power.has(Teleport)


def reaches_others(power: Power) -> bool:
    """Return whether the power can reach a unit other than its user, so that `catches` matters."""
    if power.aim == "square" and power.area == "none" and power.results:
        return not all(happens_once(power, result) for result in power.results)
    return power.aim != "self" or power.area != "none"


def recipients(power: Power, result: Result) -> dict[str, str]:
    """Return the distinct choices for a result's `to` in this power, each with its label."""
    user = {} if isinstance(result, (Push, Pull)) else {"user": "The user"}
    if happens_once(power, result) or (power.aim == "self" and power.area == "none"):
        return {}
    if power.area == "none":
        return {"caught": "The target", **user}
    if power.aim == "unit":
        return {"caught": "All who are caught", "target": "The target", "others": "The others", **user}
    return {"caught": "All who are caught", **user}


def settled(game: AnyGame, power: Power) -> Mapping[str, object]:
    return game.forms.powers.settled.get(game.powers.kind_of(power), {})


def lasts_the_fight(game: AnyGame, power: Power) -> bool:
    return game.powers.kind_of(power) in game.powers.lasting


def tidied(game: AnyGame, power: Power) -> Power:
    """Return the power with the fields that its kind fixes set, and the fields that no longer apply reset."""
    power = power.but(**settled(game, power))
    if lasts_the_fight(game, power):
        power = for_the_fight(power)
    unused = {
        "count": power.aim != "unit",
        "beams": power.aim != "unit" or power.count == 1,
        "range": not is_aimed(power),
        "catches": not reaches_others(power),
        "area_size": power.area == "none",
        "skill": not power.check or power.save,
        "save": not power.check,
        "difficulty": not (power.check and power.save),
        "against": not power.check,
        "contest": not power.check or power.save,
        "flows": power.area == "none" or power.is_pointed or power.aim != "square",
        "area_width": power.area != "line",
        "per": not power.uses,
        "higher": not power.costs,
        "higher_dice": not (power.costs and power.higher),
        "higher_targets": not (power.costs and power.higher),
        "higher_lasts": not (power.costs and power.higher),
        "higher_size": not (power.costs and power.higher) or power.area == "none",
    }
    return power.but(**{name: Power.DEFAULTS[name] for name, is_unused in unused.items() if is_unused})


def renamed(power: Power, name: str) -> Power:
    """Return the power under a new name. Effects that were named after it are renamed too."""

    def follow(result: Result) -> Result:
        if isinstance(result, Save):
            return result.but(failed=tuple(map(follow, result.failed)), passed=tuple(map(follow, result.passed)))
        if isinstance(result, (Give, LayZone)) and result.effect.name == power.name:
            return result.but(effect=renamed_effect(result.effect, name))
        return result

    return power.but(name=name, results=tuple(map(follow, power.results)))


def renamed_effect(effect: Effect, name: str) -> Effect:
    """Return the effect under a new name. Powers that were named after it are renamed too."""
    return effect.but(name=name, powers=tuple(renamed(p, name) if p.name == effect.name else p for p in effect.powers))


def begun(pattern: Power, name: str, sheet: Sheet) -> Power:
    """Return a new power from a pattern. If the sheet already has its counter, it gets one under its own name."""
    taken = {counter.name for counter in sheet.counters}
    costs = (cost.but(counter=name) if cost.counter in taken else cost for cost in pattern.costs)
    return renamed(pattern, name).but(costs=tuple(costs))


def with_counters(sheet: Sheet, counters: Iterable[Counter]) -> Sheet:
    """Return the sheet with these counters added. Each replaces any counter of the same name."""
    return sheet.but(counters=tuple({each.name: each for each in (*sheet.counters, *counters)}.values()))


def counters_for(power: Power, sheet: Sheet) -> tuple[Counter, ...]:
    """Return the sheet's counters that the power is paid from."""
    names = (*(cost.counter for cost in power.costs), *power.higher)
    return tuple(counter for counter in sheet.counters if counter.name in names)

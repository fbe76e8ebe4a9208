"""What a unit of any game can do, and what it has left, for the page and the bots."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from ... import dice
from ...commands.power_offers import by_hand, further_offers, habit_offers, last_resorts, power_offer, stunt_offer
from ...kernel.offers import Ask, Badge, Meter, Offer
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import PARTY, Unit
from ...rules.powers.results import Damage
from ...rules.powers.supplies import is_ready
from ...words import signed, titled
from . import budget
from .deeds import Attack, MoveAgain, Spend
from .dying import is_dying, lingers
from .powers import plain_attack, reach_of
from .rulings import Roll, SetAdvantage
from .settings import Budget, Settings
from .sheet import Sheet
from .state import Advantage, base_number, settings_of, sheet_of, status_of

_CLOSE = 3
_ADVANTAGES: dict[Advantage, str] = {"advantage": "chevrons-up", "disadvantage": "chevrons-down"}


def _harms(power: Power) -> list[Damage]:
    return [each for each in power.results if isinstance(each, Damage) and not each.only_if]


def attack_note(settings: Settings, sheet: Sheet) -> str:
    power = plain_attack(settings, sheet)
    skill = base_number(settings, sheet, "attack") + power.bonus
    roll = {"bonus": f"{signed(skill)} to hit", "under": f"hits on {skill} or less", "typed": ""}[settings.attacks]
    harm = " + ".join(f"{each.dice} {titled(each.type) or 'damage'}" for each in _harms(power))
    return " · ".join(filter(None, (roll, harm, f"range {settings.scale.brief(reach_of(settings, sheet))}")))


def attack_offer(settings: Settings, sheet: Sheet, by: str) -> Offer:
    reach, typed = reach_of(settings, sheet), settings.attacks == "typed"
    return Offer(
        key="attack",
        label=sheet.weapon,
        command=Attack(by),
        icon="crosshair" if reach > 2 else "sword",
        aim="foe",
        usual=True,
        note="You type the damage" if typed else attack_note(settings, sheet),
        role="attack",
        range=reach,
        power=sum(dice.parse(each.dice).mean for each in _harms(plain_attack(settings, sheet))),
        chancy=not typed,
    )


def _spending(unit: Unit, each: Budget) -> Offer:
    label, note = f"Spend {each.words(1)}", "On anything that Inchmat need not work out"
    return Offer(f"spend {each.key}", label, Spend(unit.id, each.name), "hand", note=note)


def _whose_roll(unit: Unit) -> Literal["player", "asks"]:
    """Return whether a player may roll unasked. Not with disadvantage, which a needless roll would use up."""
    return "asks" if status_of(unit).advantage == "disadvantage" else "player"


def offers(state: Encounter, unit: Unit) -> Iterator[Offer]:
    """Yield the unit's offers. At 0 HP only a plain roll is `usual`, and the rest are left for the full list."""
    if not unit.hp:
        note = "To hold on, if your game has such a roll"
        yield Offer(
            "roll",
            f"Roll {settings_of(state).dice}",
            Roll(unit.id),
            "dices",
            usual=True,
            note=note,
            whose=_whose_roll(unit),
        )
    yield from (offer if unit.hp else offer.but(usual=False) for offer in _deeds(state, unit))


def _is_for_out_of_turn(settings: Settings, power: Power) -> bool:
    """Return whether a power is paid from an out-of-turn budget. The first budget always counts as the turn's own."""
    place = budget.price_of(settings, power.price).place
    return place > 0 and settings.budgets[place].out_of_turn


def _deeds(state: Encounter, unit: Unit) -> Iterator[Offer]:
    settings = settings_of(state)
    sheet = sheet_of(unit)
    if sheet.weapon:
        attack, own = attack_offer(settings, sheet, unit.id), sheet.weapon_power
        yield attack.but(note=power_offer(state, unit, own).note) if own else attack
    for power in by_hand(each for each in sheet.repertoire if each is not sheet.weapon_power):
        yield power_offer(state, unit, power).but(usual=not (power.trigger or _is_for_out_of_turn(settings, power)))
    yield from further_offers(state, unit)
    if state.phase != "exploring":
        if settings.sells_a_second_move:
            yield Offer("again", "Dash", MoveAgain(unit.id), "footprints", usual=True, note="As far again", role="dash")
        yield from (_spending(unit, each) for each in settings.budgets)
    yield stunt_offer(unit)


def switches(state: Encounter, unit: Unit) -> Iterator[Offer]:
    now = status_of(unit).advantage
    for advantage, icon in _ADVANTAGES.items() if settings_of(state).attacks != "typed" or now != "none" else ():
        command = SetAdvantage(unit.id, "none" if advantage == now else advantage)
        note = f"Its next roll is the {'better' if advantage == 'advantage' else 'worse'} of two"
        yield Offer(advantage, advantage.title(), command, icon, note=note, on=advantage == now, whose="asks")


def _reactions(state: Encounter, unit: Unit) -> Iterator[Offer]:
    """Yield the offers that the unit can take out of turn. The likely ones are `usual`."""
    settings = settings_of(state)
    for place, each in enumerate(settings.budgets):
        if not (each.out_of_turn and budget.left(settings, unit, place)):
            continue
        attack = attack_offer(settings, sheet_of(unit), unit.id).but(
            key=f"attack {each.key}", command=Attack(unit.id, budget=each.name)
        )
        # Games give such a blow to those at close quarters, against the one who is acting.
        movers = (key for key in state.turns if unit.is_enemy_of(state.units[key]))
        likely = (attack.range or 0) <= _CLOSE and any(not attack.aimed(key).plan(state).refusals for key in movers)
        if sheet_of(unit).weapon:
            # Where that blow is a trigger, it has been offered at the right moment.
            is_offered = "leaves-reach" in settings.moments
            yield attack.but(label=f"{each.name}: {attack.label}", usual=likely and not is_offered)
        for power in unit.sheet.repertoire:
            if not power.trigger and power.price != "free" and budget.price_of(settings, power.price).place == place:
                yield power_offer(state, unit, power).but(usual=is_ready(unit, power))
        yield _spending(unit, each)


def rulings(state: Encounter, unit: Unit) -> Iterator[Offer]:
    yield from last_resorts(state, unit)
    if unit.id not in state.turns:
        if state.phase == "fight" and state.slot_of(unit.id) and unit.standing and not state.outcome:
            yield from _reactions(state, unit)
        yield from switches(state, unit)
    numbers = (("", "Nothing"), *unit.sheet.named_numbers.items())
    asks = (Ask("number", "With", "one", numbers),) if len(numbers) > 1 else ()
    yield Offer(
        "roll a number",
        "Make a roll",
        Roll(unit.id),
        "dices",
        asks=asks,
        note="A save or a test of a skill",
        whose=_whose_roll(unit),
    )
    yield from habit_offers(unit)


def meters(state: Encounter, unit: Unit) -> Iterator[Meter]:
    settings = settings_of(state)
    for place, each in enumerate(settings.budgets if unit.hp else ()):
        left = budget.left(settings, unit, place)
        yield Meter(each.name, "pips", left, max(left, each.count), rule="A6")


def badges(settings: Settings, unit: Unit) -> Iterator[Badge]:
    if not unit.hp and is_dying(unit):
        made, failed = status_of(unit).saves_made, status_of(unit).saves_failed
        yield Badge(f"✓{made} ✗{failed}", "bad", f"Death saves: {made} made, {failed} failed")
    elif not unit.hp and unit.side == PARTY and lingers(settings, unit):
        yield Badge("Stable", "plain", "At 0 HP, and no longer dying", icon="bandage")
    if (now := status_of(unit).advantage) != "none":
        yield Badge(now.title(), "good" if now == "advantage" else "bad", "On its next roll", icon=_ADVANTAGES[now])

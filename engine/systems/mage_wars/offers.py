"""What a Mage Wars unit can do, and what it has left, for the page and the bots."""

from __future__ import annotations

from collections.abc import Iterator

from ... import dice
from ...commands.power_offers import (
    further_offers,
    habit_offers,
    last_resorts,
    power_offers,
    stunt_offer,
)
from ...commands.powers import Use
from ...kernel.offers import Ask, Badge, Meter, Offer
from ...model.state import Encounter
from ...model.summary import named
from ...model.units import NEUTRAL, Unit
from ...records import cached
from ...rules.aiming import likely_targets
from ...rules.powers.supplies import supply
from ...visibility.fog import name_for_gm
from ...words import counted, signed, titled
from .deeds import DEED_NAMES, Attack, Flourish, FreeAction, Wield, deed_name
from .rulings import AddDice, Interrupt
from .sheet import Hand, Sheet, Weapon
from .state import Turn, settings_of, sheet_of, status_of

_LEVELS = Ask(
    "level",
    "The GM awards",
    "one",
    ((1, "Level 1"), (2, "Level 2"), (3, "Level 3"), (4, "Level 4"), (0, "It fails")),
    by_gm=True,
)
_EXTRA_DICE = Ask("dice", "Dice to add", "one", (*((count, f"+{count}") for count in range(1, 5)), (0, "None")))
_WHAT = (Ask("what", "What is it?", "text"),)


def _attack(sheet: Sheet, by: str, hand: Hand, weapon: Weapon) -> Offer:
    twin = hand == "off" and weapon.name == sheet.main.name
    return Offer(
        key=hand,
        label=weapon.name + (" (off hand)" if twin else ""),
        command=Attack(by, "", hand),
        icon="crosshair" if weapon.range > 2 else "swords" if hand == "off" else "sword",
        aim="foe",
        usual=True,
        note=f"{titled(weapon.size)}, {hand} hand · {weapon.dice} · range {weapon.range}",
        role="attack",
        range=weapon.range,
        power=dice.parse(weapon.dice).mean,
    )


@cached
def weapon_offers(sheet: Sheet, by: str) -> dict[Hand, Offer]:
    """Return the attack of each hand that holds a weapon."""
    held: tuple[tuple[Hand, Weapon | None], ...] = (("main", sheet.main), ("off", sheet.off))
    return {hand: _attack(sheet, by, hand, weapon) for hand, weapon in held if weapon}


def _off_hand_abilities(unit: Unit) -> Iterator[Offer]:
    """Yield an off-hand offer for each ability that joins the main weapon's attack."""
    for power in unit.sheet.repertoire if sheet_of(unit).off else ():
        if power.kind == "with-attack":
            yield weapon_offers(sheet_of(unit), unit.id)["off"].but(
                key=f"off {power.name}",
                label=f"{power.name} (off hand)",
                command=Attack(unit.id, "", "off", power.name),
                usual=False,
                supply=supply(unit, power),
            )


def continuation(state: Encounter, unit: Unit) -> Offer | None:
    """Return the offer to go on with the unit's slow cast, if it has one."""
    casting = status_of(unit).casting
    if casting is None:
        return None
    return Offer("continue", f"Continue {casting.spell}", Use.of(state, unit, casting.using), "hourglass", usual=True)


def offers(state: Encounter, unit: Unit) -> Iterator[Offer]:
    casting = status_of(unit).casting
    if unfinished := continuation(state, unit):
        caught = likely_targets(state, unit, unfinished)
        yield unfinished.but(note=f"On {named(caught)}" if caught else "Catches nobody")
    yield from weapon_offers(sheet_of(unit), unit.id).values()
    for offer in power_offers(state, unit):
        # Beside its continuation, casting the same spell afresh would be an easy way to lose the actions paid.
        yield offer.but(usual=False) if casting and offer.label == casting.spell else offer
    yield from further_offers(state, unit)
    yield from _off_hand_abilities(unit)
    yield from _changes_of_weapon(unit)
    deeds = _deeds_to_describe(state.layout, unit.side)
    yield Offer("flourish", "Flourish", Flourish(unit.id), "star", asks=(deeds, _LEVELS), usual=True)
    yield stunt_offer(unit)
    yield Offer("free", "Free action", FreeAction(unit.id), "message-circle", asks=_WHAT)


@cached
def _deeds_to_describe(state: Encounter, side: str) -> Ask:
    foes = (other for other in state.units.values() if other.standing and NEUTRAL != side != other.side != NEUTRAL)
    attacks = ((f"attack {foe.id}", f"Attack {name_for_gm(state, foe)}") for foe in foes)
    return Ask("deeds", "The player describes", "list", (*DEED_NAMES.items(), *attacks))


def _changes_of_weapon(unit: Unit) -> Iterator[Offer]:
    sheet = sheet_of(unit)
    for weapon in {weapon.name: weapon for weapon in sheet.carried}.values():
        name, note = weapon.name, f"{titled(weapon.size)} · {weapon.dice} · range {weapon.range}"
        yield Offer(f"wield {name}", f"Take up {name}", Wield(unit.id, name), "repeat", usual=True, note=note)
        yield Offer(f"wield off {name}", f"Take up {name} (off hand)", Wield(unit.id, name, "off"), "repeat", note=note)
    if sheet.off:
        yield Offer("stow", f"Put away {sheet.off.name}", Wield(unit.id, "", "off"), "repeat")


def rulings(state: Encounter, unit: Unit | None) -> Iterator[Offer]:
    yield from last_resorts(state, unit) if unit else ()
    if unit and status_of(unit).casting:
        yield Offer("interrupt", "Interrupt the cast", Interrupt(unit.id), "ban")
    elif unit and unit.hp and state.phase in ("setup", "ended"):
        yield from (offer for offer in offers(state, unit) if not offer.command.plan(state).obstacle)
    if unit and unit.standing and state.phase == "fight" and settings_of(state).hit_roll == "pools":
        yield Offer("dice", "Add dice to its next roll", AddDice(unit.id), "dices", asks=(_EXTRA_DICE,))
    yield from habit_offers(unit) if unit else ()


def meters(state: Encounter, turn: Turn) -> Iterator[Meter]:
    yield Meter("Actions", "pips", turn.actions, max(turn.actions, turn.full_actions), rule="M6")
    if turn.spare_attack:
        yield Meter("Spare attack", "pips", 1, 1, rule="M10")
    if turn.flourish or turn.deeds:
        items = (*((deed_name(state, d), True) for d in turn.done), *((deed_name(state, d), False) for d in turn.deeds))
        yield Meter("Flourish", "pips", turn.flourish, turn.flourish, rule="M23")
        yield Meter("Described", "checks", items=items, rule="M24")


def badges(unit: Unit) -> Iterator[Badge]:
    status = status_of(unit)
    if not unit.standing:
        return
    if casting := status.casting:
        paid = casting.price - casting.owed
        yield Badge(f"{casting.spell} {paid}/{casting.price}", "magic", f"{counted(casting.owed, 'action')} to go")
    for power in status.primed[:5]:
        yield Badge(power.name, "magic", "Primed for the next spell")
    if status.extra_dice:
        yield Badge(f"{signed(status.extra_dice)}d12", "good", "Added to its next roll")
    if status.natural_20:
        yield Badge("Nat 20", "good", "A natural 20 for initiative")

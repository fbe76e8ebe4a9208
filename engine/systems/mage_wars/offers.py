"""What a Mage Wars unit can do, and what it has left, for the page and the bots."""

from __future__ import annotations

from collections.abc import Iterator

from ... import dice
from ...commands.power_offers import last_resorts, power_offers, stunt_offer
from ...commands.powers import Use
from ...kernel.offers import Ask, Badge, Meter, Offer
from ...model.effects import Effect
from ...model.lasting import lasting
from ...model.state import Encounter
from ...model.summary import describe, named
from ...model.units import Unit
from ...rules.aiming import likely_targets
from ...visibility.fog import name_for_gm
from ...words import counted, signed, titled
from .deeds import DEED_NAMES, Attack, Cast, Flourish, FreeAction, UseAbility, Wield, deed_name
from .rulings import AddDice, Interrupt
from .sheet import Ability, Spell, Weapon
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


def _mean(*rolls: str) -> float:
    return sum(dice.parse(roll).mean for roll in rolls if roll)


def _leaves(effect: Effect | None) -> str:
    return f"{effect.name}: {describe(effect)}" if effect else ""


def _extras(ability: Ability) -> list[str]:
    extras = (f"+{ability.dice}" if ability.dice else "", _leaves(ability.effect))
    return [extra for extra in extras if extra]


def _attack(unit: Unit, hand: str, weapon: Weapon, ability: Ability | None = None) -> Offer:
    notes = [
        f"{titled(weapon.size)}, {hand} hand",
        weapon.dice,
        *(_extras(ability) if ability else ()),
        f"range {weapon.range}",
    ]
    twin = hand == "off" and (ability is not None or weapon.name == sheet_of(unit).main.name)
    return Offer(
        key=f"{hand} {ability.name}" if ability else hand,
        label=(ability or weapon).name + (" (off hand)" if twin else ""),
        command=Attack(unit.id, "", "off" if hand == "off" else "main", ability.name if ability else ""),
        icon="zap" if ability else "crosshair" if weapon.range > 2 else "swords" if hand == "off" else "sword",
        aim="foe",
        usual=not ability or hand == "main",
        note=" · ".join(notes),
        role="attack",
        range=weapon.range,
        power=_mean(weapon.dice, ability.dice if ability else ""),
    )


def _cast(unit: Unit, spell: Spell) -> Offer:
    rolls, effect = spell.does in ("damage", "heal"), spell.effect
    harms = spell.meant_for == "foe"
    how = {"fast": "Fast", "memory": "Slow, from memory", "spellbook": "Slow, from a spellbook"}[spell.cast]
    area = "" if spell.area == "none" else f"{spell.area} of {spell.area_size}"
    reach = "" if spell.range is None else f"range {spell.range}"
    notes = (
        "Weave" if spell.does == "weave" else how,
        f"{spell.dice} {spell.does}" if rolls else "",
        _leaves(effect),
        area,
        reach,
    )
    return Offer(
        key=f"spell {spell.name}",
        label=spell.name,
        command=Cast(unit.id, spell.name),
        icon="heart" if spell.does == "heal" else "flame" if harms else "sparkles",
        aim="square" if area else spell.meant_for,
        usual=True,
        note=" · ".join(filter(None, notes)),
        role="attack" if spell.does == "damage" else "heal" if rolls else "" if harms else "boost",
        range=spell.area_size if spell.area in ("cone", "line") else spell.range,
        power=_mean(spell.dice) if rolls else 0.0,
        area=None if spell.area == "none" else (spell.area, spell.area_size),
    )


def sheet_offers(unit: Unit) -> tuple[Offer, ...]:
    """Those that follow from the sheet alone."""
    return unit.sheet.recall(unit.id, lambda: tuple(_from_sheet(unit)))


def _from_sheet(unit: Unit) -> Iterator[Offer]:
    sheet = sheet_of(unit)
    hands = [(hand, weapon) for hand, weapon in (("main", sheet.main), ("off", sheet.off)) if weapon]
    yield from (_attack(unit, hand, weapon) for hand, weapon in hands)
    yield from (_cast(unit, spell) for spell in sheet.spells)
    for ability in sheet.abilities:
        if ability.kind == "attack":
            yield from (_attack(unit, hand, weapon, ability) for hand, weapon in hands)
        else:
            note = " · ".join(["For the next spell" if ability.kind == "magic" else "Ability", *_extras(ability)])
            command = UseAbility(unit.id, ability.name)
            yield Offer(f"ability {ability.name}", ability.name, command, "zap", usual=True, note=note, role="boost")


def continuation(unit: Unit) -> Offer | None:
    casting = status_of(unit).casting
    if casting is None:
        return None
    command = (
        Use.of(unit, casting.using)
        if casting.using
        else Cast(unit.id, casting.spell, casting.target, casting.at, casting.targets)
    )
    return Offer("continue", f"Continue {casting.spell}", command, "hourglass", usual=True)


def offers(state: Encounter, unit: Unit) -> Iterator[Offer]:
    if unfinished := continuation(unit):
        caught = likely_targets(state, unit, unfinished)
        yield unfinished.but(note=f"On {named(caught)}" if caught else "Catches nobody")
    for offer in sheet_offers(unit):
        if offer.area and unit.at is None:
            everyone = tuple((other.id, name_for_gm(state, other)) for other in state.units.values() if other.standing)
            offer = offer.but(aim="", asks=(Ask("targets", "Who is caught?", "many", everyone),))
        yield offer
    yield from power_offers(state, unit)
    yield from _changes_of_weapon(unit)
    deeds = lasting(state, (Flourish, unit.side), lambda: _deeds_to_describe(state, unit))
    yield Offer("flourish", "Flourish", Flourish(unit.id), "star", asks=(deeds, _LEVELS), usual=True)
    yield stunt_offer(unit)
    yield Offer("free", "Free action", FreeAction(unit.id), "message-circle", asks=_WHAT)


def _deeds_to_describe(state: Encounter, unit: Unit) -> Ask:
    foes = (other for other in state.units.values() if other.standing and unit.is_enemy_of(other))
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
    for name in status.primed_names:
        yield Badge(name, "magic", "Primed for the next spell")
    if status.extra_dice:
        yield Badge(f"{signed(status.extra_dice)}d12", "good", "Added to its next roll")
    if status.natural_20:
        yield Badge("Nat 20", "good", "A natural 20 for initiative")

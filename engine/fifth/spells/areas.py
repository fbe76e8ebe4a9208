"""The facts of spells that leave a zone, an aura or a wall, or that move their caster."""

from __future__ import annotations

from typing import Any

from ...model.effects import Modifier
from ...model.powers import Power, Result
from ...model.triggers import Circumstance, RollModifier
from ...rules.powers.results import Damage, Give, Leave, MoveZone, Teleport, Wall
from ...systems.any_game.fifth_edition import BONUS_ACTION, condition
from .casting import UNCHECKED, Cast, Rule, has_from_caster, only_against, open_to

_FALLS = Give(condition("Prone"), bound="never")
_CAUGHT = has_from_caster("Restrained")
_FREE = _CAUGHT.but(negated=True)
_NOT_BLIND = Circumstance("has", "Blinded", negated=True)
_ON_THE_GROUND = (Circumstance("flying", of="other", negated=True),)
_WIND = "A wind can clear it."


def _ensnared(c: Cast, escape: str = "strength") -> Give:
    return c.inflict("Restrained", escape=escape, difficulty=c.caster.difficulty).but(bound="always")


def _grease(c: Cast) -> Power:
    falls = _FALLS.but(only_if=_ON_THE_GROUND)
    slips = c.when("enters", falls, **c.saving()), c.when("turn-ends", falls, what="lingering", **c.saving())
    return c.power(falls, c.zone(*slips, difficult=True))


def _flaming_sphere(c: Cast) -> Power:
    burn, move = c.saving("dex", half=True), MoveZone(c.name, 6, on="always")
    ram = c.follow_up("ram", move, c.damage, price=BONUS_ACTION, ignores_cover=True, **burn)
    roll = c.follow_up("move", move, price=BONUS_ACTION, aim="square")
    heat = c.zone(c.when("turn-ends", c.damage, **burn))
    return c.power(
        heat, c.keep(ram, roll), aim="square", area="square", area_size=1, by_hand="It lights all within 40 feet."
    )


def _moonbeam(c: Cast) -> Power:
    shifty = (only_against(RollModifier("saves", edge="disadvantage"), "shapechanger"),)
    beam = c.zone(c.when("enters", c.damage, rolls=shifty, **c.saving()))
    move = c.follow_up("move", MoveZone(c.name, 12), aim="square")
    rest = "It is dimly lit. A shapechanger that fails its save is held in its true form while inside."
    return c.power(beam, c.keep(move), **UNCHECKED, higher_dice="1d10", by_hand=rest)


def _spirit_guardians(c: Cast) -> Power:
    strike = c.when("enters", Damage("3d8", "radiant"), **c.saving("wis", half=True))
    spirits = c.give(aura=3, aura_for="enemies", modifiers=(Modifier("speed", percent=-50),), powers=(strike,))
    return c.power(spirits, by_hand="An evil caster's spirits deal necrotic damage instead.")


def _sleet_storm(c: Cast) -> Power:
    sleet = c.zone(c.when("enters", _FALLS, **c.saving("dex")), difficult=True, obscures=True)
    return c.power(sleet, by_hand=f"To concentrate inside takes a DC {c.caster.difficulty} Con save.")


def _stinking_cloud(c: Cast) -> Power:
    retching = c.give(name="Retching", lasts="turns", turns=0, bars=("attack", "cast"))
    fumes = c.when("enters", retching.but(only_if=(open_to("Poisoned"),)), at_start=True, **c.saving())
    rest = "Only those wholly inside must save. Retching costs the action, of whatever kind, and nothing else."
    return c.power(c.zone(fumes, obscures=True), **UNCHECKED, flows=True, by_hand=f"{rest} {_WIND}")


def _web(c: Cast) -> Power:
    strands = c.zone(c.when("enters", _ensnared(c), only_if=(_FREE,), **c.saving("dex")), difficult=True)
    burning = "Fire clears a square in a round, for 2d4 fire damage to whoever starts a turn there."
    return c.power(strands, by_hand=f"It needs something to cling to. One that is moved out is free. {burning}")


def _darkness(c: Cast) -> Power:
    rest = "Cast on an object, it goes where that goes. It ends the light of spells up to level 2."
    return c.power(c.zone(obscures=True), flows=True, by_hand=f"{rest} Truesight sees through it.")


def _black_tentacles(c: Cast) -> Power:
    crush = c.when("enters", c.damage, what="crush", at_start=True, only_if=(_CAUGHT,))
    held = _ensnared(c, "strength_or_dexterity")
    seize = c.when("enters", c.damage, held, only_if=(_FREE,), **c.saving())
    return c.power(c.zone(crush, seize, difficult=True), **UNCHECKED, needs=(_NOT_BLIND,))


def _stinging(c: Cast) -> tuple[Power, Power]:
    """Return the powers of a zone that hurts whoever enters it or ends a turn there."""
    return c.when("enters", c.damage, **c.saving()), c.when("turn-ends", c.damage, what="lingering", **c.saving())


def _drifting(c: Cast, *results: Result, **changes: Any) -> Power:
    drift = c.follow_up("drift", MoveZone(c.name, 2), aim="square", price="free")
    rest = "As each of the caster's turns starts, drift the cloud 10 feet away from them."
    return c.power(*results, c.keep(drift), by_hand=rest, **changes)


def _wall(c: Cast, window: bool, by_hand: str) -> Power:
    return c.power(Wall(20, window, c.spell.rounds or 0), aim="square", by_hand=by_hand)


RULES: dict[str, Rule] = {
    "Entangle": lambda c: c.power(_ensnared(c).but(only_if=_ON_THE_GROUND), c.zone(difficult=True)),
    "Fog Cloud": lambda c: c.power(c.zone(obscures=True), higher_size=4, flows=True, by_hand=_WIND),
    "Grease": _grease,
    "Darkness": _darkness,
    "Flaming Sphere": _flaming_sphere,
    "Misty Step": lambda c: c.power(Teleport(), aim="square", range=6, needs=(_NOT_BLIND,)),
    "Moonbeam": _moonbeam,
    "Spike Growth": lambda c: c.power(
        c.zone(difficult=True), by_hand="Each square moved into or within it deals 2d4 piercing damage."
    ),
    "Web": _web,
    "Sleet Storm": _sleet_storm,
    "Spirit Guardians": _spirit_guardians,
    "Stinking Cloud": _stinking_cloud,
    "Black Tentacles": _black_tentacles,
    "Dimension Door": lambda c: c.power(
        Teleport(), aim="square", by_hand="It needs no line of sight, and one willing neighbour may come along."
    ),
    "Cloudkill": lambda c: _drifting(c, c.zone(c.when("enters", c.damage, **c.saving()), obscures=True), **UNCHECKED),
    "Insect Plague": lambda c: c.power(c.damage, c.zone(*_stinging(c), difficult=True), flows=True),
    "Wall of Force": lambda c: _wall(
        c, True, "It may instead be a dome, or bend. Whoever is on its line is pushed aside. Disintegrate ends it."
    ),
    "Wall of Stone": lambda c: _wall(c, False, "Each 10 feet of it has AC 15 and 180 HP."),
    "Word of Recall": lambda c: c.power(Leave(), Leave(to="user"), aim="unit", area="none", count=5, catches="allies"),
    "Incendiary Cloud": lambda c: _drifting(c, c.damage, c.zone(*_stinging(c), obscures=True)),
}

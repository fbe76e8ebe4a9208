"""The facts of spells that leave a zone, an aura or a wall, or that move their caster."""

from __future__ import annotations

from typing import Any

from ...model.effects import Modifier
from ...model.powers import Power, Result
from ...model.triggers import RollModifier
from ...rules.powers.results import Damage, Give, MoveZone, Teleport, Wall
from ...systems.any_game.fifth_edition import BONUS_ACTION, condition
from .casting import UNCHECKED, Cast, Rule, only_against, open_to, target_is, target_is_not

_FALLS = Give(condition("Prone"), bound="never")


def _ensnared(c: Cast, escape: str = "strength") -> Give:
    return c.inflict("Restrained", escape=escape, difficulty=c.caster.difficulty).but(bound="always")


def _grease(c: Cast) -> Power:
    slips = c.when("enters", _FALLS, **c.saving()), c.when("turn-ends", _FALLS, what="lingering", **c.saving())
    return c.power(_FALLS, c.zone(*slips, difficult=True))


def _flaming_sphere(c: Cast) -> Power:
    burn, move = c.saving("dex", half=True), MoveZone(c.name, 6, on="always")
    ram = c.follow_up("ram", move, c.damage, price=BONUS_ACTION, ignores_cover=True, **burn)
    roll = c.follow_up("move", move, price=BONUS_ACTION, aim="square")
    heat = c.zone(c.when("turn-ends", c.damage, **burn))
    return c.power(heat, c.keep(ram, roll), aim="square", area="square", area_size=1)


def _moonbeam(c: Cast) -> Power:
    shifty = (only_against(RollModifier("saves", edge="disadvantage"), "shapechanger"),)
    beam = c.zone(c.when("enters", c.damage, rolls=shifty, **c.saving()))
    move = c.follow_up("move", MoveZone(c.name, 12), aim="square")
    return c.power(beam, c.keep(move), **UNCHECKED, higher_dice="1d10")


def _spirit_guardians(c: Cast) -> Power:
    strike = c.when("enters", Damage("3d8", "radiant"), **c.saving("wis", half=True))
    return c.power(c.give(aura=3, aura_for="enemies", modifiers=(Modifier("speed", percent=-50),), powers=(strike,)))


def _sleet_storm(c: Cast) -> Power:
    sleet = c.zone(c.when("enters", _FALLS, **c.saving("dex")), difficult=True, obscures=True)
    return c.power(sleet, by_hand=f"To concentrate inside takes a DC {c.caster.difficulty} Con save.")


def _stinking_cloud(c: Cast) -> Power:
    retching = c.give(name="Retching", lasts="turns", turns=0, bars=("attack", "cast"))
    fumes = c.when("enters", retching.but(only_if=(open_to("Poisoned"),)), at_start=True, **c.saving())
    return c.power(c.zone(fumes, obscures=True), **UNCHECKED)


def _black_tentacles(c: Cast) -> Power:
    crush = c.when("enters", c.damage, what="crush", at_start=True, only_if=target_is("Restrained"))
    held = _ensnared(c, "strength_or_dexterity")
    seize = c.when("enters", c.damage, held, only_if=target_is_not("Restrained"), **c.saving())
    return c.power(c.zone(crush, seize, difficult=True), **UNCHECKED)


def _stinging(c: Cast) -> tuple[Power, Power]:
    """Return the powers of a zone that hurts whoever enters it or ends a turn there."""
    return c.when("enters", c.damage, **c.saving()), c.when("turn-ends", c.damage, what="lingering", **c.saving())


def _drifting(c: Cast, *results: Result, **changes: Any) -> Power:
    drift = c.follow_up("drift", MoveZone(c.name, 2), aim="square", price="free")
    rest = "As each of the caster's turns starts, drift the cloud 10 feet away from them."
    return c.power(*results, c.keep(drift), by_hand=rest, **changes)


def _wall(c: Cast, window: bool, by_hand: str = "") -> Power:
    return c.power(Wall(20, window, c.spell.rounds or 0), aim="square", by_hand=by_hand)


RULES: dict[str, Rule] = {
    "Entangle": lambda c: c.power(_ensnared(c), c.zone(difficult=True)),
    "Fog Cloud": lambda c: c.power(c.zone(obscures=True), higher_size=4),
    "Grease": _grease,
    "Darkness": lambda c: c.power(c.zone(obscures=True)),
    "Flaming Sphere": _flaming_sphere,
    "Misty Step": lambda c: c.power(Teleport(), aim="square", range=6),
    "Moonbeam": _moonbeam,
    "Spike Growth": lambda c: c.power(
        c.zone(difficult=True), by_hand="Each square moved into or within it deals 2d4 piercing damage."
    ),
    "Web": lambda c: c.power(
        c.zone(c.when("enters", _ensnared(c), only_if=target_is_not("Restrained"), **c.saving("dex")), difficult=True)
    ),
    "Sleet Storm": _sleet_storm,
    "Spirit Guardians": _spirit_guardians,
    "Stinking Cloud": _stinking_cloud,
    "Black Tentacles": _black_tentacles,
    "Dimension Door": lambda c: c.power(
        Teleport(), aim="square", by_hand="It needs no line of sight, and one willing neighbour may come along."
    ),
    "Cloudkill": lambda c: _drifting(c, c.zone(c.when("enters", c.damage, **c.saving()), obscures=True), **UNCHECKED),
    "Insect Plague": lambda c: c.power(c.damage, c.zone(*_stinging(c), difficult=True)),
    "Wall of Force": lambda c: _wall(c, window=True),
    "Wall of Stone": lambda c: _wall(c, False, "Each 10 feet of it has AC 15 and 180 HP."),
    "Incendiary Cloud": lambda c: _drifting(c, c.damage, c.zone(*_stinging(c), obscures=True)),
}

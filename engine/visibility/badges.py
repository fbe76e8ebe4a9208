"""The badges on a miniature, and the icon of each condition."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from ..board.reach import EPSILON
from ..kernel.game import game_of
from ..kernel.offers import Badge, Meter
from ..model.effects import Effect, listed_effects
from ..model.occupancy import occupancy
from ..model.scale import Scale
from ..model.state import Encounter, Turn
from ..model.summary import describe
from ..model.units import Unit
from ..words import counted
from .fog import is_shown

# Several conditions have alike rules, so the well-known ones go by name.
_BY_NAME = {
    "blind": "eye-closed",
    "burning": "flame",
    "concentrating": "brain",
    "deafened": "ear-off",
    "dying": "heart-pulse",
    "exhaustion": "battery-low",
    "frightened": "frown",
    "grappled": "hand",
    "hasted": "rabbit",
    "incapacitated": "circle-pause",
    "paralyzed": "zap",
    "petrified": "gem",
    "poisoned": "flask-conical",
    "prone": "arrow-down-to-line",
    "restrained": "lock",
    "slowed": "snail",
    "stunned": "star",
    "unconscious": "bed",
}
_BY_STATE = {
    "controlled": "crown",
    "hiding": "eye-off",
    "invisible": "circle-dashed",
    "blind": "eye-closed",
    "afraid": "frown",
    "provoked": "megaphone",
    "read": "book-open",
    "charmed": "heart-handshake",
    "crawling": "arrow-down-to-line",
    "dead": "skull",
}
_BY_BAR_OR_BOON = {
    "ranged": "eye-closed",
    "cast": "volume-x",
    "ability": "volume-x",
    "move": "anchor",
    "attack": "ban",
    "hits": "crosshair",
    "untargetable": "ghost",
}


def effect_icon(effect: Effect) -> str:
    """Return an effect's icon. Any but a well-known name gets one from what it does, as the GM's own conditions do."""
    if named := _BY_NAME.get(effect.name.casefold()):
        return named
    if effect.hold:
        return "link"
    if effect.states:
        return next(name for state, name in _BY_STATE.items() if state in effect.states)
    if {"move", "attack"} <= set(effect.bars):
        return "arrow-down-to-line"
    icons = (_BY_BAR_OR_BOON[part] for part in (*effect.bars, *effect.boons) if part in _BY_BAR_OR_BOON)
    harm = "flame" if effect.damage_type == "fire" else "droplet"
    other = "shield" if effect.shield else harm if effect.harms else "heart" if effect.heals else ""
    return "circle-pause" if "act" in effect.bars else next(icons, other)


def effect_badge(effect: Effect, scale: Scale) -> Badge:
    turns = f" {effect.turns}" if effect.lasts == "turns" and effect.turns else ""
    tone: Literal["plain", "good", "bad"] = "plain" if not effect.leaning else "good" if effect.leaning > 0 else "bad"
    return Badge(effect.name + turns, tone, describe(effect, scale), icon=effect_icon(effect))


def badges_of(state: Encounter, unit: Unit, open_book: bool) -> tuple[Badge, ...]:
    """Return all of a unit's badges. Only an `open_book` shows what it has left to do."""
    game = game_of(state)
    borne = [effect_badge(effect, game.scale) for effect in listed_effects(unit.effects)]
    badges = (*_waiting(unit), *_summoned(unit), *game.forms.badges(state, unit), *_concentration(unit), *borne)
    return (*badges, *_left_to_do(state, unit)) if open_book else badges


def dock_badges(state: Encounter, unit: Unit) -> list[Badge]:
    """Return the badges that the dock spells out in a unit's turn: its concentration, its holds and its height."""
    holds = (effect_badge(effect, game_of(state).scale) for effect in unit.effects if effect.hold)
    # Whoever is held is among the watched.
    watched = (state.units[key] for key in occupancy(state.units).watched)
    held = (other for other in watched if any(e.hold and e.giver == unit.id for e in other.effects))
    holding = (Badge(f"Holds {other.name}", "good", icon="link") for other in held if is_shown(state, other))
    height = height_label(state, unit)
    return [*_concentration(unit), *holds, *holding, *([Badge(f"Height {height}", icon="mountain")] if height else [])]


def height_label(state: Encounter, unit: Unit) -> str:
    """Return a unit's height above the floor in the game's unit, such as "+15", or "" on the floor."""
    height = state.board.level_at(unit.at, unit.size) + unit.altitude
    return f"{'+' if height > 0 else '−'}{game_of(state).scale.number(abs(height))}" if height else ""


def _summoned(unit: Unit) -> Iterator[Badge]:
    if rounds := unit.summoned and unit.summoned.rounds:
        yield Badge(f"Summoned {rounds}", "magic", f"{counted(rounds, 'round')} left", "Summoned", "hourglass")


def _concentration(unit: Unit) -> list[Badge]:
    name = unit.concentrating
    return [Badge(f"Concentrating: {name}", "magic", icon="brain")] if name else []


def _left_to_do(state: Encounter, unit: Unit) -> Iterator[Badge]:
    if (turn := state.turns.get(unit.id)) and turn.routine:
        yield Badge(f"Left: {turn.routine.sentence}", "good", turn.routine.name, icon="swords")
    if unit.recent.reacted and state.phase == "fight":
        yield Badge("Reaction used", icon="reply")


def _waiting(unit: Unit) -> list[Badge]:
    if not (unit.group and unit.waits and unit.hp):
        return []
    if unit.is_due:
        return [Badge(f"Round {unit.group.round}", "plain", f"{unit.group.name}: due", icon="hourglass")]
    return [Badge("Dormant", "plain", unit.group.name, icon="moon")]


def movement_meter(state: Encounter, turn: Turn) -> Meter:
    """Return the meter of how far a turn can still move."""
    game = game_of(state)
    spent = int((game.squares_spent(state, turn) or turn.risen) + EPSILON)
    left = 0 if game.is_past_moving(state, turn) else max(0, turn.allowance - spent)
    return Meter.of_movement(game.scale, left, turn.allowance)

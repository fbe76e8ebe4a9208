"""Leaving the ground and coming back to it: a flier's speed, and falls (H3, H4)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..kernel.game import conditions_of, game_of
from ..kernel.step import Step
from ..model.events import Acted
from ..model.fields import MOST_SQUARES
from ..model.state import Encounter
from ..model.units import Unit
from .damage import damage_to
from .effects import give_effect
from .health import change_hp


def speed_gained(state: Encounter, unit: Unit, old_altitude: int) -> int:
    """Return how many more squares a turn the unit has at its altitude than it had at the old one."""
    if (unit.altitude > 0) == (old_altitude > 0):
        return 0
    now, before = (game_of(state).fresh_turn(state, each) for each in (unit, unit.but(altitude=old_altitude)))
    return int(now.allowance - before.allowance)


def change_speed(step: Step, key: str, old_altitude: int) -> None:
    """Give an open turn the other speed, if its unit has just taken off or landed."""
    if (turn := step.state.turns.get(key)) and (more := speed_gained(step.state, step.unit(key), old_altitude)):
        step.put_turn(key, turn.but(allowance=max(0, min(MOST_SQUARES, turn.allowance + more))))


def fall(step: Step, key: str, squares: int) -> None:
    """Put a unit on the ground after a fall of this many squares, and deal what its game says."""
    unit, game = step.unit(key), game_of(step.state)
    step.put(unit.but(altitude=0))
    change_speed(step, key, unit.altitude)
    step.log(Acted(f"{unit.name} drops {game.scale.words(squares)}.", rule="H4", unit=key))
    if unit.hp and (dice := game.damage.fall_dice(squares)):
        roll = (step.roll if step.watched == key else step.roll_aside)(key, "damage of the fall", dice)
        harm = damage_to(game.damage, step.unit(key), roll)._replace(rule="H4", cause=" from the fall")
        if change_hp(step, key, harm) < 0:
            game.damage.hurt(step, key)
        for condition in conditions_of(step.state) if step.unit(key).hp else ():
            if condition.is_called(game.damage.fall_condition):
                give_effect(step, key, condition, "")


def bring_down(step: Step, changed: Iterable[tuple[Unit | None, Unit]]) -> Iterator[str]:
    """Bring down each of these changed units that nothing keeps up any more, and yield the id of each as it falls."""
    for old, new in changed:
        if not new.altitude or (unit := step.state.units.get(new.id)) is None or not unit.altitude:
            continue
        if old and old.is_flying and not (unit.is_flying or old.sheet.flying):
            # The effect that kept it up has ended.
            fall(step, unit.id, unit.altitude)
            yield unit.id
        elif not unit.is_flying:
            # It has been put somewhere else since it climbed, or the GM has taken its wings.
            if old and (old.at != unit.at or old.is_flying):
                step.put(unit.but(altitude=0))
        elif not unit.left and _cannot_fly(step.state, unit):
            fall(step, unit.id, unit.altitude)
            yield unit.id


def _cannot_fly(state: Encounter, unit: Unit) -> bool:
    if unit.hp and unit.granting("hovers"):
        return False
    if not unit.hp or unit.barred_from("move") or unit.in_state("crawling"):
        return True
    return bool(unit.effects) and not game_of(state).fresh_turn(state, unit).allowance

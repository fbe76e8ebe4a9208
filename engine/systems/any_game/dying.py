"""Units at 0 HP: death saves, and those that may yet rise by themselves (F7)."""

from __future__ import annotations

from ...kernel.cues import Attempt
from ...kernel.game import conditions_of, game_of
from ...kernel.offers import Fate
from ...kernel.step import Step
from ...model.effects import Effect, modified
from ...model.events import Acted, Announced, Fell
from ...model.throws import Contest
from ...model.units import PARTY, Unit
from ...rules.effects import add_effect, end_effects, with_effects
from ...rules.health import HpChange, change_hp
from ...rules.powers.modifiers import CRITICAL, tilt_of
from ...rules.powers.saves import Test, throw
from .settings import Settings
from .state import settings_of, status_of

DYING = Effect("Dying", "always", stacks=False)
DEAD = Effect("Dead", "always", states=("dead",), stacks=False)
_NEEDS = 10


def has_a_turn_at_zero(settings: Settings, unit: Unit) -> bool:
    """Return whether the settings keep this unit in the order at 0 HP (A17)."""
    return settings.at_zero == "down" or (settings.at_zero == "party" and unit.side == PARTY and not unit.summoned)


def _rolls_death_saves(settings: Settings, unit: Unit) -> bool:
    return settings.death_saves and has_a_turn_at_zero(settings, unit)


def may_rise(unit: Unit) -> bool:
    """Return whether a trigger could bring the unit back as its turn starts, as a troll's regeneration does."""
    powers = (*unit.sheet.repertoire, *(power for effect in unit.effects for power in effect.powers))
    return any(each.while_fallen and each.trigger and each.trigger.when == "turn-starts" for each in powers)


def lingers(settings: Settings, unit: Unit) -> bool:
    """Return whether the unit is at 0 HP, and can still be harmed."""
    is_down = not (unit.hp or unit.left or unit.is_due or unit.is_dead)
    return is_down and (_rolls_death_saves(settings, unit) or may_rise(unit))


def is_dying(unit: Unit) -> bool:
    return any(effect.name == DYING.name for effect in unit.effects)


def _is_senseless(effect: Effect) -> bool:
    """Return whether this is the Unconscious that comes with 0 HP. It is told from any other by how it ends."""
    return effect.is_called("Unconscious") and effect.lasts == "always" and effect.turns == 0


def woken(unit: Unit) -> Unit:
    """Return the unit no longer dying, dead or senseless from its wounds. It is still prone."""
    kept = tuple([e for e in unit.effects if not (e.name == DYING.name or e == DEAD or _is_senseless(e))])
    return (
        unit if len(kept) == len(unit.effects) else with_effects(unit, kept).with_status(saves_made=0, saves_failed=0)
    )


def follow_hp(step: Step, key: str) -> None:
    """Lay a unit out if it has dropped to 0 HP, or wake it if it has HP again."""
    unit, settings = step.unit(key), settings_of(step.state)
    if unit.hp:
        if (awake := woken(unit)) is not unit:
            step.put(awake)
    elif lingers(settings, unit) and not (is_dying(unit) or any(map(_is_senseless, unit.effects))):
        if _rolls_death_saves(settings, unit):
            _start_dying(step, key)
        for each in conditions_of(step.state):
            if each.name in ("Unconscious", "Prone") and not any(map(each.is_called, unit.sheet.immune)):
                add_effect(step, key, each.but(lasts="always", turns=0) if each.name == "Unconscious" else each)


def _start_dying(step: Step, key: str) -> None:
    step.put(step.unit(key).with_status(saves_made=0, saves_failed=0))
    add_effect(step, key, DYING)


def wounded_at_zero(step: Step, before: Unit, damage: int, critical: bool) -> None:
    """Follow damage that took a unit to 0 HP, or found it there. A remainder of its full HP or more kills it."""
    key, settings = before.id, settings_of(step.state)
    follow_hp(step, key)
    if not (lingers(settings, step.unit(key)) and _rolls_death_saves(settings, before)):
        return
    if damage - before.hp >= before.full_hp:
        _die(step, key, f"{damage - before.hp} damage past 0 HP is at least their full HP")
    elif not before.hp:
        if not is_dying(step.unit(key)):
            _start_dying(step, key)
        _tally(step, key, failed=2 if critical else 1)


def die_if_wasted(step: Step, key: str, effect: Effect) -> None:
    """Kill a unit whom a new effect leaves no full HP, as a sixth level of exhaustion or a wight's drain does."""
    unit = step.unit(key)
    if not settings_of(step.state).death_saves or unit.is_dead or modified(unit.sheet.hp, "hp", unit.effects) > 0:
        return
    # A drain goes by damage, and kills nobody whom that damage had to leave standing.
    if not unit.hp or any(each.stat == "hp" and each.percent == -100 for each in effect.modifiers):
        if unit.hp:
            step.put(unit.but(hp=0))
            step.log(Fell(f"{unit.name} {game_of(step.state).forms.fallen}.", unit=key))
        _die(step, key, "their full HP is down to 0")


def _die(step: Step, key: str, why: str) -> None:
    unit = step.unit(key)
    step.put(unit.but(effects=(*(each for each in unit.effects if each.trait), DEAD)))
    step.log(Announced(f"{unit.name} dies.", why, "F7", about=(key,)))


def _tally(step: Step, key: str, made: int = 0, failed: int = 0) -> None:
    unit, status = step.unit(key), status_of(step.unit(key))
    made, failed = min(Fate.NEEDED, status.saves_made + made), min(Fate.NEEDED, status.saves_failed + failed)
    step.put(unit.with_status(saves_made=made, saves_failed=failed))
    if failed == Fate.NEEDED:
        _die(step, key, "three failed death saves")
    elif made == Fate.NEEDED:
        end_effects(step, key, lambda each: each.name == DYING.name, sentence=None)
        step.log(Announced(f"{unit.name} is stable.", "three death saves made", "F7", about=(key,)))


def roll_death_save(step: Step, key: str) -> None:
    """Roll a dying unit's save. The best roll brings it back with 1 HP, and the worst counts as two failures."""
    unit = step.unit(key)
    tilt = tilt_of(step, Attempt("", key, resisted=("death",)), "save", "death")
    test = Test("1d20", False, "none", needs=_NEEDS, criticals=True).tilted(tilt)
    roll = throw(step, key, "death save", test)
    result = test.result(roll.total)
    if step.narrates:
        contest = Contest("Death save", "success" if result else "failure", roll.thrown(test.bonus), needs=_NEEDS)
        text = f"{unit.name} {'makes' if result else 'fails'} a death save."
        step.log(Acted(text, tilt.told(test._replace(criticals=False).words(roll)), "F7", unit=key, contest=contest))
    if result == CRITICAL:
        change_hp(step, key, HpChange(1, "F7", heals=True))
        follow_hp(step, key)
    else:
        _tally(step, key, made=result, failed=0 if result else 2 if roll.total == 1 else 1)


def end_if_not_risen(step: Step, key: str) -> None:
    """Let a unit die that stayed in the fight only for a trigger, which has now failed to bring it back."""
    unit, settings = step.unit(key), settings_of(step.state)
    follow_hp(step, key)
    if lingers(settings, step.unit(key)) and not has_a_turn_at_zero(settings, unit):
        _die(step, key, "it began its turn at 0 HP")

"""Blows and spells as they land (M14, M17-M19)."""

from __future__ import annotations

from collections.abc import Sequence

from ...board import Template
from ...kernel.game import game_of
from ...kernel.step import Roll, Step
from ...model.effects import Effect
from ...model.events import Announced, Used
from ...model.powers import Power, Using
from ...rules.damage import damage_to, multiplied
from ...rules.effects import give_effect, has_attacked
from ...rules.health import HpChange, change_hp
from ...rules.powers.landing import Landing
from .checks import attack_roll
from .sheet import Ability, Spell, Weapon
from .state import settings_of, status_of


def _amount(step: Step, by: str, purpose: str, dice: str, abilities: Sequence[Ability]) -> Roll:
    roll = step.roll(by, purpose, dice or "0")
    if not abilities:
        return roll
    total, text, throws = roll
    for ability in abilities:
        if ability.dice:
            extra = step.roll(by, f"{ability.name}'s extra dice", ability.dice)
            total, text = total + extra.total, f"{text} + {extra.text} for {ability.name}"
            throws += extra.throws
    return Roll(total, text, throws)


def _damage(step: Step, target: str, roll: Roll, verdict: int) -> None:
    change = damage_to(game_of(step.state).powers, step.unit(target), multiplied(roll, verdict, "critical"))
    lost_hp(step, target, change_hp(step, target, change))


def lost_hp(step: Step, unit_id: str, change: int) -> None:
    if change < 0 and settings_of(step.state).interrupt == "damage":
        interrupt(step, unit_id)


def interrupt(step: Step, unit_id: str) -> None:
    unit = step.unit(unit_id)
    if casting := status_of(unit).casting:
        step.put(unit.with_status(casting=None))
        step.log(Announced(f"{unit.name}'s {casting.spell} is interrupted.", rule="M17", about=(unit_id,)))


def give_effects(step: Step, by: str, target: str, *effects: Effect | None) -> None:
    for effect in filter(None, effects):
        give_effect(step, target, effect, by)


def strike(step: Step, by: str, target: str, weapon: Weapon, ability: Ability | None) -> None:
    attacker = step.unit(by)
    if verdict := attack_roll(step, by, target, f"{weapon.name} and {ability.name}" if ability else weapon.name):
        _damage(step, target, _amount(step, by, "damage", weapon.dice, [ability] if ability else ()), verdict)
        if ability:
            give_effects(step, by, target, ability.effect)
    if attacker.effects:
        has_attacked(step, attacker)


def land_spell(step: Step, by: str, spell: Spell, targets: Sequence[str], area: Template | None = None) -> None:
    caster = step.unit(by)
    primed, primed_powers = status_of(caster).primed, status_of(caster).primed_powers
    if status_of(caster).casting or primed or primed_powers:
        step.put(caster.with_status(casting=None, primed=(), primed_powers=()))
    if step.narrates:
        boosts = "".join(f" with {name}" for name in status_of(caster).primed_names)
        used = Used(f"{caster.name} casts {spell.name}{boosts}.", rule="M19", unit=by)
        step.log(used.but(areas=(area,)) if area else used.but(aimed=tuple(targets)))
    verdicts = {target: attack_roll(step, by, target, spell.name) if spell.attack_roll else 1 for target in targets}
    reached = tuple([target for target in targets if verdicts[target]])
    effect, roll = spell.effect, Roll(0)
    if spell.does in ("effect", "weave"):
        effect = effect or Effect(spell.name)
        effect = effect.but(lasts="fight") if spell.does == "weave" else effect
    elif reached:
        roll = _amount(step, by, "damage" if spell.does == "damage" else "healing", spell.dice, primed)
    for target in reached:
        if spell.does == "damage":
            _damage(step, target, roll, verdicts[target])
        elif spell.does == "heal":
            change_hp(step, target, HpChange(max(0, roll.total), "M19", True, roll.text, throws=roll.throws))
        if effect or primed:
            give_effects(step, by, target, effect, *(ability.effect for ability in primed))
    for power in primed_powers if reached else ():
        Landing(step, by, Using(Power(power.name, power.results), reached)).run(rolls=False)
    if caster.effects and spell.meant_for == "foe":
        has_attacked(step, caster, spell.attack_roll)

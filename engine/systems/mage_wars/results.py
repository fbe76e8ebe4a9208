"""Attack rolls, damage and spells as they land (M12-M14, M17-M19)."""

from __future__ import annotations

from collections.abc import Sequence

from ...kernel.step import Roll, Step, contest_sum
from ...model.effects import Effect
from ...model.events import Acted, Announced, EffectGained, Hit, Missed
from ...model.summary import describe
from ...rules.effects import add_effect
from ...rules.health import HpChange, change_hp
from .sheet import Ability, Spell, Weapon
from .state import current_ac, current_dv, settings_of, sheet_of, status_of


def attack_roll(step: Step, by: str, target: str, what: str) -> bool:
    attacker, before = step.unit(by), step.unit(target)
    after = before.with_status(attacked=status_of(before).attacked + 1)
    av, dv = attacker.number("av"), current_dv(after if settings_of(step.state).dv_drop == "before" else before)

    def judge() -> tuple[bool, str]:
        own = step.roll(by, "attack", sheet_of(attacker).attack_dice)
        other = step.roll(target, "defence", sheet_of(before).defence_dice)
        words = contest_sum(own, av, "AV", other, dv, "DV") if step.narrates else ""
        return own.total + av > other.total + dv, words

    hit, words = step.decide(judge, hits=(True,))
    step.put(after)
    if step.narrates:
        text = f"{attacker.name} {'hits' if hit else 'misses'} {before.name} with {what}."
        detail = f"{words} · DV now {current_dv(after)}"
        event = Hit if hit else Missed
        step.log(event(text, detail, "M13", unit=by, target=target))
    return hit


def _amount(step: Step, by: str, purpose: str, dice: str, abilities: Sequence[Ability]) -> Roll:
    total, text = step.roll(by, purpose, dice or "0")
    for ability in abilities:
        if ability.dice:
            extra = step.roll(by, f"{ability.name}'s extra dice", ability.dice)
            total, text = total + extra.total, f"{text} + {extra.text} for {ability.name}"
    return Roll(total, text)


def _damage(step: Step, target: str, roll: Roll) -> None:
    unit = step.unit(target)
    ac = current_ac(unit)
    dealt = max(1, roll.total * (100 - ac) // 100) if roll.total > 0 else 0
    detail = f"{roll.text} less {ac}% AC = {dealt}" if ac and step.narrates else roll.text
    lost_hp(step, target, change_hp(step, target, HpChange(dealt, "M14", detail=detail)))


def lost_hp(step: Step, unit_id: str, change: int) -> None:
    if change < 0 and settings_of(step.state).interrupt == "damage":
        interrupt(step, unit_id)


def interrupt(step: Step, unit_id: str) -> None:
    unit = step.unit(unit_id)
    if casting := status_of(unit).casting:
        step.put(unit.with_status(casting=None))
        step.log(Announced(f"{unit.name}'s {casting.spell} is interrupted.", rule="M17", about=(unit_id,)))


def give_effects(step: Step, target: str, *effects: Effect | None) -> None:
    for effect in filter(None, effects):
        if add_effect(step, target, effect):
            text = f"{step.unit(target).name} is under {effect.name}."
            step.log(EffectGained(text, describe(effect), "T15", unit=target, effect=effect.name))


def strike(step: Step, by: str, target: str, weapon: Weapon, ability: Ability | None) -> None:
    if attack_roll(step, by, target, f"{weapon.name} and {ability.name}" if ability else weapon.name):
        _damage(step, target, _amount(step, by, "damage", weapon.dice, [ability] if ability else ()))
        if ability:
            give_effects(step, target, ability.effect)


def land_spell(step: Step, by: str, spell: Spell, targets: Sequence[str]) -> None:
    caster = step.unit(by)
    primed = status_of(caster).primed
    step.put(caster.with_status(casting=None, primed=()))
    boosts = "".join(f" with {ability.name}" for ability in primed[:5])
    step.log(Acted(f"{caster.name} casts {spell.name}{boosts}.", rule="M19", unit=by))
    reached = [target for target in targets if not spell.attack_roll or attack_roll(step, by, target, spell.name)]
    effect, roll = spell.effect, Roll(0)
    if spell.does in ("effect", "weave"):
        effect = effect or Effect(spell.name)
        effect = effect.but(lasts="fight") if spell.does == "weave" else effect
    elif reached:
        roll = _amount(step, by, "damage" if spell.does == "damage" else "healing", spell.dice, primed)
    for target in reached:
        if spell.does == "damage":
            _damage(step, target, roll)
        elif spell.does == "heal":
            change_hp(step, target, HpChange(max(0, roll.total), "M19", True, roll.text))
        give_effects(step, target, effect, *(ability.effect for ability in primed))

"""Applies damage and healing, and logs them (T1)."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from ..kernel.cues import Attempt, Cue
from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.events import Acted, Audience, Damaged, Fell, Healed, Revived
from ..model.throws import Throw
from ..model.triggers import Circumstance, When
from ..model.units import Unit
from ..records import Record, cached
from ..records.record import parts_of
from ..words import titled
from .cueing import cue, listens, may_react, wounded
from .effects import change_effects, end_effects

_MOST_TYPES = 20


class HpChange(NamedTuple):
    """A pending change of HP. `amount` is 0 or more, `cause` ends the log's sentence, and `detail` has the sum."""

    amount: int
    rule: str
    heals: bool = False
    detail: str = ""
    cause: str = ""
    by_gm: bool = False
    damage_type: str = ""
    throws: tuple[Throw, ...] = ()
    after: tuple[str, ...] = ()
    # The deed that deals it, for the circumstances of triggers.
    attempt: Attempt = Attempt()


def change_hp(step: Step, unit_id: str, *changes: HpChange) -> int:
    """Apply changes that land together as one sum, and return the actual change in HP."""
    floor, felt = 0, changes
    unit = step.state.units[unit_id]
    if unit.effects:
        by_gm = any(change.by_gm for change in changes)
        are_temporary_hp = game_of(step.state).damage.temporary_hp
        if are_temporary_hp or not by_gm:
            changes = tuple([_past_shields(step, unit_id, change) for change in changes])
            # A shield keeps damage off. What temporary HP absorb has still been taken (A18).
            felt = felt if are_temporary_hp else changes
        if not by_gm and (bar := next((e for e in step.unit(unit_id).acting if "heal" in e.bars), None)):
            if any(change.heals for change in changes):
                step.log(Acted(f"{bar.name} keeps {step.unit(unit_id).name} from healing.", rule="P10", unit=unit_id))
            changes = tuple([change for change in changes if not change.heals])
        floor = 1 if step.unit(unit_id).hp and step.unit(unit_id).granting("undying") else 0
        unit = step.unit(unit_id)
    net = 0
    for change in changes:
        net += change.amount if change.heals else -change.amount
    is_alert = unit.effects or may_react(step.state) or (unit.sheet.repertoire and _asks_what_it_took(unit.sheet))
    if is_alert and not floor and 0 < unit.hp <= -net and listens(step.state, unit, "would-fall"):
        averted = cue(step, "would-fall", unit_id, _cause(step, unit_id, changes), -net).averted
        unit = step.unit(unit_id)
        floor = int(bool(unit.hp and (averted or unit.granting("undying"))))
    allowed = max(floor - unit.hp, min(max(0, unit.full_hp - unit.hp), net) if net > 0 else net)
    if step.narrates:
        # What does not fit between the floor and full HP is taken off the last changes that pushed that way.
        excess, made = net - allowed, []
        for change in reversed(changes):
            wasted = min(change.amount, abs(excess)) if change.heals == (excess > 0) else 0
            excess -= wasted if change.heals else -wasted
            made.append(change.amount - wasted)
        for change, amount in zip(changes, reversed(made), strict=True):
            _tell(step, unit, change, amount, floor)
    made_up = _apply(step, unit, allowed)
    if is_alert and (harm := sum(change.amount for change in felt if not change.heals)):
        _note_types(step, unit_id, felt)
        if unit.hp:
            _after_damage(step, unit_id, harm, felt)
    if net < 0 and not step.state.units[unit_id].hp:
        is_critical = not unit.hp and any(change.attempt.critical for change in changes)
        game_of(step.state).damage.wounded_at_zero(step, unit, -net, is_critical)
    return made_up


def _cause(step: Step, unit_id: str, changes: Sequence[HpChange]) -> Attempt:
    """Return the deed behind the first of these wounds, with the types of them all."""
    wounds, rules = [each for each in changes if each.amount and not each.heals], game_of(step.state).damage
    types = (kind for each in wounds for kind in each.attempt.damage_types or (rules.type_of(each.damage_type),))
    return wounds[0].attempt._replace(target=unit_id, damage_types=tuple(dict.fromkeys(types)))


@cached
def _asks_what_it_took(record: Record) -> bool:
    return any(each.fact == "took" for each in parts_of(record, Circumstance))


def _note_types(step: Step, unit_id: str, changes: Sequence[HpChange]) -> None:
    """Record the types of this damage, if any of the unit's circumstances asks what it took."""
    unit = step.unit(unit_id)
    # An effect is a new record in every turn, so the plain ones are not searched.
    conditional = [effect for effect in unit.effects if effect.powers or effect.rolls or effect.resists or effect.then]
    if any(map(_asks_what_it_took, (unit.sheet, *conditional))):
        took = tuple(dict.fromkeys(unit.recent.took + _cause(step, unit_id, changes).damage_types))[-_MOST_TYPES:]
        step.put(unit.but(recent=unit.recent.but(took=took)))


def _after_damage(step: Step, unit_id: str, amount: int, changes: Sequence[HpChange]) -> None:
    """End what damage ends, and cue the unit's concentration and triggers."""
    end_effects(step, unit_id, attrgetter("until_hurt"), "R9")
    state, unit = step.state, step.unit(unit_id)
    falls = not unit.hp and not any(change.by_gm for change in changes) and listens(state, unit, "falls")
    if unit.concentrating or falls or listens(state, unit, "is-hurt"):
        moments: tuple[When, ...] = ("is-hurt", "falls") if falls else ("is-hurt",)
        cues = [Cue(when, unit_id, _cause(step, unit_id, changes)) for when in moments]
        for each in cues:
            each.amount = amount
        wounded(step, cues)


def _past_shields(step: Step, unit_id: str, change: HpChange) -> HpChange:
    """Return the change that is left after the unit's shields. The oldest absorbs first, and ends when spent (P11)."""
    unit = step.unit(unit_id)
    if change.heals or not change.amount or not any(effect.shield for effect in unit.effects):
        return change
    left, sums = change.amount, [change.detail]
    kept, spent = [], []
    for effect in unit.effects:
        taken = min(left, effect.shield)
        if taken:
            left -= taken
            sums.append(f"{effect.name} absorbs {taken}")
        if taken and taken == effect.shield:
            spent.append(effect)
        else:
            kept.append(effect.but(shield=effect.shield - taken) if taken else effect)
    change_effects(step, unit_id, kept, spent, "P11", "{}'s {} is spent.".format)
    shield = "temporary HP" if game_of(step.state).damage.temporary_hp else "a shield"
    return change._replace(amount=left, detail=" · ".join(filter(None, sums)), after=(*change.after, shield))


def _apply(step: Step, unit: Unit, by: int) -> int:
    hp = unit.hp + by
    if hp != unit.hp:
        step.put(unit.but(hp=hp))
        if step.narrates and not hp:
            step.log(Fell(f"{unit.name} {game_of(step.state).forms.fallen}.", unit=unit.id))
        elif step.narrates and not unit.hp:
            step.log(Revived(f"{unit.name} is back in the fight.", unit=unit.id))
    return hp - unit.hp


def _tell(step: Step, unit: Unit, change: HpChange, made: int, floor: int) -> None:
    detail, capped = change.detail, made < change.amount
    harm = f"{titled(change.damage_type)} damage".lstrip()
    # A blow that drops its target is told in full, as it is at a table.
    drops = bool(unit.hp) and not (change.heals or floor)
    what = f"regains {made} HP" if change.heals else f"takes {change.amount if drops else made} {harm}"
    text = f"{unit.name} {what}{change.cause}."
    if capped and not drops:
        bound = "full HP" if change.heals else f"{floor} HP"
        if not change.heals and floor and (undying := unit.granting("undying")):
            text = f"{text[:-1]}, and {undying.name} keeps them at 1 HP."
        if not (change.heals or unit.hp):
            text = f"{unit.name} takes {change.amount} {harm} while at 0 HP."
        else:
            detail = " · ".join(filter(None, (detail, f"stops at {bound}")))
        if not made and not (change.amount and not change.heals and game_of(step.state).damage.lingers(unit)):
            text = f"{unit.name} is already at {bound}."
    event = Healed if change.heals else Damaged
    audience: Audience = "gm" if change.by_gm else "everyone"
    told = event(text, detail, change.rule, audience, unit=unit.id, amount=made, capped=capped)
    step.log(told.but(by_gm=change.by_gm, throws=change.throws, after=change.after))

"""How effects are put on a unit, counted down and ended (T15, R9)."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from operator import attrgetter

from .. import dice
from ..kernel.game import conditions_of, game_of
from ..kernel.step import Roll, Step
from ..model.effects import ENDURING, MOST_EFFECTS, Bar, Effect, Modifier, distinct
from ..model.events import Acted, EffectEnded, EffectGained
from ..model.fields import MOST_HP
from ..model.occupancy import GIVEN, occupancy
from ..model.state import Encounter
from ..model.summary import affected, describe, effect_ended
from ..model.units import Unit

# The fields that say what a condition does, as opposed to how it ends.
_RULE_FIELDS = ("modifiers", "rolls", "bars", "boons", "states", "resists")
_CONDITION_RULES = attrgetter(*_RULE_FIELDS)
# Words an ending for the log, given the names of the unit and of the effect.
Sentence = Callable[[str, str], str] | None


def with_shield(effect: Effect, roll: Roll) -> Effect:
    return effect.but(shield=max(1, min(MOST_HP, roll.total)), shield_dice="")


def signed_total(notation: str, roll: Callable[[str], Roll]) -> int:
    """Roll dice that may begin with a minus. Of plain dice a player then types the faces, and not a negative."""
    takes_off = notation.startswith(("-", "−")) and isinstance(dice.parse(notation[1:]), dice.Pool)
    return -roll(notation[1:]).total if takes_off else roll(notation).total


def with_rolled_amounts(effect: Effect, roll: Callable[[str], Roll]) -> Effect:
    """Return the effect with the dice of its modifiers rolled, and added to their amounts (R14)."""

    def rolled(each: Modifier) -> Modifier:
        return each.but(by=max(-10_000, min(10_000, each.by + signed_total(each.dice, roll))), dice="")

    if not any(each.dice for each in effect.modifiers):
        return effect
    return effect.but(modifiers=tuple([rolled(each) if each.dice else each for each in effect.modifiers]))


def _as_dose(effect: Effect, dose: int) -> Effect:
    """Return the effect without the changes that belong to its other doses (R14)."""
    return effect.but(
        rolls=tuple([each for each in effect.rolls if each.dose in (0, dose)]),
        modifiers=tuple([each for each in effect.modifiers if each.dose in (0, dose)]),
    )


def _as_played(state: Encounter, effect: Effect) -> Effect:
    """Return a stock condition, or a bare name, with the rules that the GM has given the condition of that name."""
    own = next((each for each in state.settings.conditions or () if each.is_called(effect.name)), None)
    if own is None:
        return effect
    stock = (each for each in game_of(state).powers.stock_conditions if each.is_called(effect.name))
    if all(_CONDITION_RULES(effect) != _CONDITION_RULES(each) for each in (Effect(""), *stock)):
        return effect
    return effect.but(name=own.name, **dict(zip(_RULE_FIELDS, _CONDITION_RULES(own), strict=True)), stacks=own.stacks)


def add_effect(step: Step, unit_id: str, effect: Effect, giver: str = "") -> bool:
    """Put an effect on a unit. Return False if the unit is already at the limit of effects."""
    if effect.shield_dice:
        effect = with_shield(effect, step.roll(giver, f"shield of {effect.name}", effect.shield_dice))
    effect = with_rolled_amounts(effect, partial(step.roll, giver, f"amount of {effect.name}"))
    unit = step.unit(unit_id)
    kept = unit.effects
    if effect.stacks and effect.has_doses:
        effect = _as_dose(effect, 1 + sum(each.name == effect.name for each in kept))
    if effect.needs_its_giver:
        effect = effect.but(giver=giver or effect.giver)
    if effect.lasts == "giver-turn-end":
        # The count falls to 0 as the giver's turn starts.
        effect = effect.but(turns=1)
    if not effect.stacks:
        # A shield replaces the old one (P11), and an identical copy would add nothing.
        kept = tuple([old for old in kept if old != effect and not (old.shield and old.is_called(effect.name))])
    if len(kept) >= MOST_EFFECTS:
        step.log_edit(f"{effect.name} is not put on {unit.name}, who has the limit of {MOST_EFFECTS:,} effects.")
        return False
    bearer = unit.but(effects=(*kept, effect))
    # What raises its full HP raises its HP with it, and what lowers it caps its HP at once.
    gained = max(0, bearer.full_hp - unit.full_hp) if unit.hp and effect.modifiers else 0
    step.put(bearer.but(hp=min(bearer.full_hp, unit.hp + gained)) if effect.modifiers else bearer)
    game_of(step.state).effect_added(step, unit_id, effect)
    return True


def described_for_the_log(state: Encounter, effect: Effect) -> str:
    """Return what an effect does and how it ends, without the standard rules of a condition, which the table knows."""
    conditions = (each for each in conditions_of(state) if each.is_called(effect.name))
    if any(_CONDITION_RULES(each) == _CONDITION_RULES(effect) for each in conditions):
        effect = effect.but(**dict.fromkeys(_RULE_FIELDS, ()))
    return describe(effect, game_of(state).scale)


def give_effect(step: Step, unit_id: str, effect: Effect, giver: str, detail: str = "") -> None:
    """Add an effect that a power gives, and log it."""
    unit, temporary = step.unit(unit_id), game_of(step.state).damage.temporary_hp
    effect = _as_played(step.state, effect)
    if effect.ends_with and not _has_parent(unit.effects, effect, giver or effect.giver):
        return
    if unit.is_immune_to(effect.name):
        step.log(Acted(f"{unit.name} is immune to {effect.name}.", rule="R14", unit=unit_id))
        return
    if temporary and effect.is_called(temporary.name):
        held = max((each.shield for each in unit.effects if each.is_called(temporary.name)), default=0)
        if 0 < effect.shield <= held:
            text = f"{unit.name} keeps the temporary HP that they have."
            step.log(Acted(text, f"{effect.shield} is no more than {held}", "A18", unit=unit_id))
            return
        effect = effect.but(stacks=False)
    if add_effect(step, unit_id, effect, giver) and step.narrates and not effect.quiet:
        text = f"{affected(step.unit(unit_id).name, effect.name)}."
        detail = described_for_the_log(step.state, effect) + detail
        step.log(EffectGained(text, detail, "T15", unit=unit_id, effect=effect.name))


def end_effects(
    step: Step, unit_id: str, ends: Callable[[Effect], bool], rule: str = "T15", sentence: Sentence = effect_ended
) -> None:
    """End the unit's effects that `ends` picks. A trait, or a copy that an aura lends, is never picked."""
    kept, ended = [], []
    for effect in step.unit(unit_id).effects:
        if not (effect.lent_by or effect.trait) and ends(effect):
            ended.append(effect)
        else:
            kept.append(effect)
    if ended:
        change_effects(step, unit_id, kept, ended, rule, sentence)


def change_effects(
    step: Step,
    unit_id: str,
    kept: Sequence[Effect],
    ended: Sequence[Effect],
    rule: str = "T15",
    sentence: Sentence = None,
) -> None:
    """Leave a unit with the effects `kept`. Those that `ended` leave what follows them, and end their dependents (R9).

    Every ending in play comes through here. Without a `sentence`, the ending itself is not logged.
    """
    unit = step.unit(unit_id)
    rest = unit.but(effects=tuple(kept))
    if not ended:
        step.put(rest)
        return
    step.put(_within_full_hp(rest))
    for effect in distinct(tuple(ended)):
        goes_on = any(other.name == effect.name for other in kept)
        if goes_on and not effect.stacks:
            continue
        if sentence and step.narrates and not effect.quiet:
            text = sentence(unit.name, f"One dose of {effect.name}" if goes_on else effect.name)
            step.log(EffectEnded(text, rule=rule, unit=unit_id, effect=effect.name))
        if effect.then and step.state.phase == "fight" and unit.hp:
            give_effect(step, unit_id, effect.then, effect.giver)
    if orphans := _orphans(step.unit(unit_id).effects):
        end_effects(step, unit_id, orphans.__contains__, "R9")


def with_effects(unit: Unit, effects: Iterable[Effect]) -> Unit:
    """Return the unit with these effects, less any whose parent is not among them, and with at most its full HP.

    This is for what happens outside play, such as a rest, where nothing is logged and nothing follows an ending.
    """
    kept = tuple(effects)
    while orphans := _orphans(kept):
        kept = tuple([each for each in kept if each not in orphans])
    return _within_full_hp(unit.but(effects=kept))


def _within_full_hp(unit: Unit) -> Unit:
    return unit.but(hp=unit.full_hp) if unit.hp > unit.full_hp else unit


def _orphans(effects: Sequence[Effect]) -> list[Effect]:
    """Return the effects that end with a parent which is not among these."""
    return [e for e in effects if e.ends_with and not (e.lent_by or e.trait or _has_parent(effects, e, e.giver))]


def _has_parent(effects: Sequence[Effect], effect: Effect, giver: str) -> bool:
    return any(each.is_called(effect.ends_with) and each.giver in ("", giver) for each in effects)


def end_given(step: Step, is_up: Callable[[str], bool]) -> None:
    """End every effect that lasts until its giver's next turn, if `is_up` accepts that giver (P9)."""
    if not (index := occupancy(step.state.units)).concerns & GIVEN:
        return

    def ends(effect: Effect) -> bool:
        if effect.lasts == "giver-turn-end":
            # A giver who gets no turn has no end of it to wait for.
            giver = step.state.units.get(effect.giver)
            has_turn = giver and step.state.slot_of(giver.id) and game_of(step.state).gets_turns(giver)
            return not has_turn and is_up(effect.giver)
        return effect.lasts == "giver-turn" and is_up(effect.giver)

    for key in index.watched:
        end_effects(step, key, ends, "P9")
        unit = step.unit(key)
        if any(each.lasts == "giver-turn-end" and is_up(each.giver) for each in unit.effects):
            ending = (e.but(turns=0) if e.lasts == "giver-turn-end" and is_up(e.giver) else e for e in unit.effects)
            step.put(unit.but(effects=tuple(ending)))


def _conceals(effect: Effect) -> bool:
    return "untargetable" in effect.boons or "hiding" in effect.states or "invisible" in effect.states


def has_attacked(step: Step, before: Unit, rolled: bool = True) -> None:
    """End the unit's effects that last until it has attacked, if it already had them `before` the attack (P11).

    Harm that makes no roll ends only the effects that conceal the unit.
    """
    due = [each.name for each in before.effects if each.until_attack and (rolled or _conceals(each))]

    def ends(effect: Effect) -> bool:
        if effect.until_attack and effect.name in due:
            due.remove(effect.name)
            return True
        return False

    if due:
        end_effects(step, before.id, ends, "P11")


def foregone(attacker: Unit, target: Unit) -> tuple[bool, str] | None:
    """Return whether an attack hits and why, if an effect settles that without a roll. Otherwise return None (P11)."""
    if target.effects and (effect := target.granting("evades")):
        return False, f"{effect.name}: attacks on it miss"
    if attacker.effects and (effect := attacker.granting("hits")):
        return True, f"{effect.name}: its attacks hit"
    return None


def count_turn(step: Step, unit_id: str, spared: Iterable[Effect] = ()) -> None:
    """Count down a unit's effects as its turn begins. One that reaches 0 still ticks, and ends with the turn.

    The `spared` effects are skipped: they were put on too late for this to count as their next turn.
    """
    unit = step.state.units[unit_id]
    if not (unit.effects and any(effect.lasts in ("turns", "next-turn") for effect in unit.effects)):
        return
    # Compare without shields, which may have absorbed damage since.
    newer = [effect.but(shield=0) for effect in spared]
    kept, ended = [], []
    for effect in reversed(unit.effects):
        if newer and effect.but(shield=0) in newer:
            newer.remove(effect.but(shield=0))
            kept.append(effect)
        elif effect.lasts == "next-turn":
            ended.append(effect)
        else:
            kept.append(effect.but(turns=max(0, effect.turns - 1)) if effect.lasts == "turns" else effect)
    change_effects(step, unit_id, kept[::-1], ended[::-1])


def _passes_by_itself(state: Encounter, effect: Effect) -> bool:
    """Return whether a unit can simply wait this effect out: it counts turns, and the party is exploring (X17)."""
    return state.phase == "exploring" and effect.lasts not in ENDURING and not effect.lent_by


def lasting_bar(state: Encounter, unit: Unit, *bars: Bar) -> Effect | None:
    """Return the effect that bars the unit from a deed with these `bars`, unless it can wait that out (P10, X17)."""
    if state.phase == "exploring":
        unit = unit.but(effects=tuple([each for each in unit.effects if not _passes_by_itself(state, each)]))
    return unit.barred_from(*bars)


def wait_out(step: Step, unit_id: str, bars: Collection[Bar]) -> None:
    """End the short effects that would bar an exploring unit from a deed with these `bars` (X17)."""
    stopping = {"act", *bars}
    end_effects(
        step, unit_id, lambda each: _passes_by_itself(step.state, each) and not stopping.isdisjoint(each.bars), "X17"
    )


def expire(step: Step, unit_id: str) -> None:
    end_effects(step, unit_id, lambda effect: effect.lasts == "turns" and not effect.turns)

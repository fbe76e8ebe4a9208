"""The one resolver: it makes a power's check, and applies its results in their listed order (P6).

Whatever one unit does to another comes through here: a weapon's blow, a spell, a listed action or a trap.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby

from ...kernel.cues import Attempt
from ...kernel.step import Step
from ...model.effects import Effect
from ...model.events import LeftToGm, Used
from ...model.natures import nature_of_power
from ...model.powers import Power, Result, Using
from ...model.units import Unit
from ...words import capitalised
from ..circumstances import hold, note_use
from ..cueing import cue, cues_for_others, fire, gathering, listeners, may_react
from ..effects import end_effects, has_attacked
from ..health import HpChange
from ..sustaining import release
from ..traps import Chain, Entry, set_off
from ..upkeep import may_be_entered
from .aims import goes_to, reaches, volleys
from .modifiers import CRITICAL, extra_damage
from .resolution import Resolution, Together, Volley
from .results import AnyResult, Teleport
from .results.base import Delivery
from .script import Extra, Line, Notes, script_of
from .supplies import spend, supply
from .wounding import deal_typed, roll_damage

_Stage = Callable[[Notes], Notes]
_NO_NOTES = Notes()


class PowerResolution(Resolution):
    """The resolver for one use of a power. The caller pays the price, and spends the limits with `supplies.spend`."""

    # For a trap: the chain that it is part of.
    chain: Chain | None = None
    # For the results of a save: how it went for each unit.
    verdicts: Mapping[str, int] | None = None

    def __init__(self, step: Step, by: str, using: Using) -> None:
        super().__init__(step, by, using, volleys(step.state, step.state.units[by], using))
        rules = self.game.damage
        self._script = script_of(using.power, rules)

    def joined(self, cause: int, factor: int, factor_name: str, together: Together | None) -> PowerResolution:
        """Mark the power as declared earlier, with a multiplier and perhaps landing `together` with others.

        Return self.
        """
        self.cause, self.factor_name, self.together = cause, factor_name, together
        if self._script.has_dice:
            self.dice_factor = factor
        else:
            self.time_factor = factor
        return self

    def announce(self) -> None:
        """Log that the power is used. Plain actions, such as a weapon's blow, are logged by their check alone."""
        step, power, user = self.step, self.power, self.step.unit(self.by)
        if step.narrates and not self.using.plain:
            self._log_use(user)
        if power.by_hand:
            step.log(LeftToGm(power.by_hand, rule="R16", unit=self.by, power=power.name))

    def _log_use(self, user: Unit) -> None:
        step, power = self.step, self.power
        targets = [step.unit(key) for key in dict.fromkeys(self.using.targets) if key in step.state.units]
        # Naming several could name one that the players do not see.
        target = targets[0] if len(targets) == 1 and targets[0] is not user else None
        verb = "casts" if "cast" in self.game.powers.bars(power, False) else "uses"
        text = f"{user.name} {verb} {power.name}{f' on {target.name}' if target else ''}."
        remains = capitalised(supply(user, power))
        used = Used(text, remains, "P6", unit=self.by, target=target.id if target else "")
        areas = tuple(area for volley in self.volleys for area in volley.areas)
        used = used.but(nature=nature_of_power(power)) if areas else used
        step.log(
            used.but(aimed=tuple(each.id for each in targets), areas=areas, reaction=power.name if self.cue else "")
        )

    def run(self, rolls: bool = True) -> None:
        """Resolve each volley. Without `rolls` there is no check, and the power hits all whom it catches.

        The work is cut into stages that keep nothing but the state and their notes, so that odds can join the
        branches that come to the same thing.
        """
        if not self.volleys:
            return
        self._may_react = self.power.concentration or may_react(self.step.state)
        if self._may_react and rolls and self.step.sets_off and not self._goes_ahead():
            return
        first, *rest = self.volleys
        stages = self._stages(first, rolls)
        user = self.step.state.units[self.by]
        if rolls and user.effects:
            stages.append(partial(self._attacked, user))
        # Beams at one target share their stages, so odds count them once. The last beam also has the user's results.
        shared: dict[tuple[tuple[str, ...], bool], list[_Stage]] = {}
        for volley in rest:
            stages += shared.setdefault((volley.targets, volley is rest[-1]), self._stages(volley, rolls))
        self.step.in_stages(stages, _NO_NOTES)

    def _goes_ahead(self) -> bool:
        """Let enemies answer a spell, and begin any concentration. Return False if the power has been stopped."""
        step, power, was_up = self.step, self.power, self.step.state.units[self.by].hp
        if listeners(step.state, "sees-cast") and "cast" in self.game.powers.bars(power, False):
            is_stopped = is_countered(step, self.by, power)
            if is_stopped or (was_up and not step.unit(self.by).standing):
                return False
        if power.concentration:
            release(step, self.by, "turns to something else")
            step.put(step.unit(self.by).but(concentrating=power.name))
        return True

    def _stages(self, volley: Volley, rolls: bool) -> list[_Stage]:
        step, check = self.step, partial(self._check, volley, rolls)
        if self._may_react and step.sets_off and not step.watched:
            return [check, partial(self._at_one_moment, volley)]
        return [check, *[partial(self._damage if e.label else self._result, volley, e) for e in self._script.lines]]

    def _at_one_moment(self, volley: Volley, notes: Notes) -> Notes:
        """Apply all of a volley's results before any unit reacts to being hurt."""
        with gathering(self.step):
            for is_damage, lines in groupby(self._script.lines, lambda line: bool(line.label)):
                if is_damage:
                    notes = self._wound(volley, list(lines), notes)
                else:
                    for line in lines:
                        notes = self._result(volley, line, notes)
        return notes

    def _wound(self, volley: Volley, lines: Sequence[Line], notes: Notes) -> Notes:
        """Deal damage results that follow one another, and the typed dice that triggers have added to the hit."""
        typed = [each for each in notes.extra if each.type] if notes.extra else ()
        joined = None
        if (typed or len(lines) > 1) and self.game.damage.joins_types and not self.together:
            self.together = joined = Together()
        for line in lines:
            notes = self._damage(volley, line, notes)
        if typed:
            notes = deal_typed(self, volley, notes)
        if joined:
            self.together = None
            joined.apply(self.step)
        return notes

    def land_within(self, power: Power, verdicts: Mapping[str, int]) -> None:
        inner = PowerResolution(self.step, self.by, Using(power, tuple(verdicts), without=self.using.without))
        shared = ("cause", "dice_factor", "time_factor", "factor_name", "together", "pusher", "spared_traps", "chain")
        vars(inner).update({name: getattr(self, name) for name in (*shared, "cue", "dealt")}, verdicts=verdicts)
        inner.run(rolls=False)
        self.dealt = inner.dealt

    def _check(self, volley: Volley, rolls: bool, notes: Notes) -> Notes:
        if notes.backfired:
            return notes
        step, power, watched = self.step, self.power, self.step.watched
        targets = self._reached([watched] * (watched in volley.caught) if watched else volley.caught, power.results)
        if volley.caught and not targets and (watched or volley is not self.volleys[0]):
            return Notes((), notes.outcomes)
        if volley is not self.volleys[0] and self._is_cut_short():
            return Notes((), notes.outcomes)
        if rolls and power.unerring and step.sets_off and self._may_react:
            targets = [key for key in targets if not self._is_turned_aside(volley, key)]
        if rolls:
            verdicts = self.game.powers.check(step, self.by, self.using, targets, self.cause)
        else:
            verdicts = tuple([self.verdicts[key] for key in targets]) if self.verdicts else (1,) * (len(targets) or 1)
        if self.cue and self.cue.when == "hits" and self.cue.attempt.critical and rolls and not power.check:
            # What a trigger adds to a critical hit is part of that hit.
            verdicts = (CRITICAL,) * (len(targets) or 1)
        if rolls and not (step.knows_rolls or step.firing):
            step.checked(dict(zip(targets, verdicts or (0,) * len(targets), strict=False)))
        if verdicts is None:
            self.backfire()
            return Notes(backfired=True)
        # Only the user's results need the outcomes. Recording them otherwise would double the branches of odds.
        outcomes = notes.outcomes.union(map(bool, verdicts)) if self._script.has_user_results else notes.outcomes
        notes = Notes(tuple(zip(targets, verdicts)), outcomes)  # noqa: B905 - with no target there is one verdict
        if not (rolls and power.check):
            return notes
        # What a reaction to the hit gives its target is for a later attack.
        spent = {key: due for key in targets if (due := self._spent_by_attack(key))}
        notes = self._after_hits(notes) if any(verdicts) else notes
        for key, due in spent.items():
            end_effects(step, key, due.__contains__, "R9")
        return notes

    def _is_turned_aside(self, volley: Volley, key: str) -> bool:
        """Let a unit react, once for all its beams, to a power that hits without a roll. Return whether that missed."""
        is_first = volley is next(each for each in self.volleys if key in each.caught)
        return is_first and cue(self.step, "would-be-hit", key, Attempt(self.by, key, self.power)).averted

    def _spent_by_attack(self, key: str) -> list[Effect]:
        effects = self.step.state.units[key].effects
        is_attacked = effects and key != self.by and self.game.powers.is_attack(self.power)
        return [each for each in effects if each.until_attacked] if is_attacked else []

    def _is_cut_short(self) -> bool:
        """Return whether a reaction has felled the user between two beams (R5)."""
        user = self.step.state.units[self.by]
        return bool(self.step.fired) and not (user.standing or self.together or self.cue or self.power.while_fallen)

    def _after_hits(self, notes: Notes) -> Notes:
        """Fire the triggers for an attack that has hit, and note the dice that they and any modifiers add."""
        step, extra = self.step, list[Extra]()
        if not self.game.powers.is_attack(self.power):
            return notes
        may_fire = step.sets_off and self._may_react
        for key, verdict in notes.verdicts:
            if verdict and key != self.by:
                attempt = Attempt(self.by, key, self.power, self.using.without, verdict > 1)
                extra += [Extra(key, *each) for each in extra_damage(step, attempt)]
                if may_fire:
                    extra += [Extra(key, *each) for each in cue(step, "hits", self.by, attempt).extra_damage]
                    if cue(step, "is-hit", key, attempt).halved:
                        notes = notes._replace(halved=notes.halved | {key})
        return notes._replace(extra=tuple(extra)) if extra else notes

    def backfire(self) -> None:
        roll, rule = self.game.powers.backfire(self.step, self.by, self.power, self.cause)
        detail = f"{roll.text}, armour ignored"
        self.change_hp(self.by, HpChange(max(0, roll.total), rule, detail=detail, throws=roll.throws))

    def _attacked(self, before: Unit, notes: Notes) -> Notes:
        """End the user's effects that last until it has attacked (P11)."""
        if "cast" in self.game.powers.bars(self.power, False):
            end_effects(self.step, self.by, lambda each: each.until_cast and each in before.effects, "R9")
        rolled = self.game.powers.is_attack(self.power) and any(key != self.by for key, _ in notes.verdicts)
        if rolled or self.power.meant_for == "foe":
            has_attacked(self.step, before, rolled)
        elif before.in_state("hiding") and "cast" in self.game.powers.bars(self.power, False):
            end_effects(self.step, self.by, lambda each: each in before.effects and "hiding" in each.states, "P11")
        return notes

    def _recipients(self, volley: Volley, line: Line, notes: Notes) -> dict[str, int]:
        """Return the verdict on each unit that a result goes to, by id."""
        recipients, only_if = self._named(volley, line, notes), line.result.only_if
        self.verdicts_now = notes.verdicts
        if not (only_if and recipients):
            return recipients
        state, user = self.step.state, self.step.unit(self.by)
        # A result for the user is judged against the power's first target.
        aimed = next(iter(volley.targets or volley.caught), "")
        attempts = {key: self.attempt(aimed if line.for_user else key) for key in recipients}
        kept = {key: v for key, v in recipients.items() if hold(state, only_if, user, attempts[key], self.power.name)}
        if kept:
            note_use(self.step, only_if, self.by, self.power.name)
        return kept

    def _named(self, volley: Volley, line: Line, notes: Notes) -> dict[str, int]:
        """Return the recipients of a result before its circumstances are looked at."""
        result = line.result
        wanted = result.on == "hit"
        if notes.backfired:
            return {}
        if line.for_user:
            # A result that changes the mat, or a teleport, happens even if nobody is caught.
            unopposed = wanted and not notes.outcomes and (result.ONCE or isinstance(result, Teleport))
            happens = result.on == "always" or wanted in notes.outcomes or unopposed
            return {self.by: 1} if happens and volley is self.volleys[-1] else {}
        always, recipients = result.on == "always" or line.halved, {}
        for key, verdict in notes.verdicts:
            if (always or bool(verdict) == wanted) and goes_to(volley, result, key):
                recipients[key] = verdict
        return recipients

    def _reached(self, keys: Iterable[str], results: Sequence[Result]) -> list[str]:
        """Return the ids of the units that any of the results can be applied to. Most results skip fallen units."""
        units, rules = self.step.state.units, self.game.damage
        return [key for key in keys if reaches(rules, units[key], results)]

    def _result(self, volley: Volley, line: Line, notes: Notes) -> Notes:
        keys = list(self._recipients(volley, line, notes))
        if not keys:
            return notes
        later = self.together.later if self.together and line.waits else None
        # A deferred result's recipients are filtered later, once HP changes have been applied.
        if later is None and not line.result.ONCE:
            keys = self._reached(keys, [line.result])
        if keys:
            result, roll = line.result.rolled(self, keys)
            if later is None:
                self._apply(result, Delivery(volley, keys, roll))
            else:
                later.append(partial(self._apply_later, result, Delivery(volley, keys, roll)))
        return notes

    def _apply_later(self, result: AnyResult, delivery: Delivery) -> None:
        keys = delivery.recipients if result.ONCE else self._reached(delivery.recipients, [result])
        self.together = None
        self._apply(result, delivery._replace(recipients=keys))

    def _apply(self, result: AnyResult, delivery: Delivery) -> None:
        step = self.step
        if not (result.MOVES and step.sets_off and may_be_entered(step.state)):
            result.apply(self, delivery)
            return
        starts = {key: step.unit(key).at for key in delivery.recipients}
        result.apply(self, delivery)
        for key, start in starts.items():
            if start and (end := step.unit(key).at) and end != start:
                self.game.powers.entered(step, key, start, end)

    def _damage(self, volley: Volley, line: Line, notes: Notes) -> Notes:
        verdicts = self._recipients(volley, line, notes)
        return roll_damage(self, volley, line, verdicts, notes) if verdicts or notes.rolled else notes

    def spring(self, entered: Sequence[Entry]) -> None:
        if self.chain:
            self.chain.add(entered)
        else:
            spring(self.step, entered)


def is_countered(step: Step, by: str, power: Power) -> bool:
    """Let enemies answer a spell that is being cast, and return whether one has stopped it (R1)."""
    cues = cues_for_others(step.state, "sees-cast", Attempt(by, "", power))
    fire(step, cues)
    return any(each.averted for each in cues)


def use_at_once(step: Step, by: str, using: Using) -> None:
    """Spend the limits of a power whose price has been paid, and land it."""
    spend(step, by, using.power)
    resolution = PowerResolution(step, by, using)
    resolution.announce()
    resolution.run()


def spring(step: Step, entered: Sequence[Entry]) -> None:
    """Spring these traps, and then those that they throw the unit into (X10).

    A trap lands as a power that its victim uses on itself, with no check. Its push is back the way the unit came.
    """
    if not entered:
        return
    chain = Chain(entered)
    for entry in chain.springs(step):
        trap, unit = set_off(step, entry), step.unit(entry.unit)
        resolution = PowerResolution(step, unit.id, Using(trap.power, (unit.id,), trap.leads_to))
        if unit.at:
            resolution.pusher = unit.but(id="", at=(unit.at[0] + entry.way[0], unit.at[1] + entry.way[1]))
        resolution.chain, resolution.spared_traps = chain, chain.entered
        resolution.run(rolls=False)

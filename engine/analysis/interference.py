"""Whether one unit's odds can be counted without following what the same deed does to other units.

It is far quicker to leave out the checks and the results of every unit but the target. That is exact only if none of
them can change what happens to the target. These tests err on the safe side: where they cannot rule that out, odds
follow every unit, and are withheld if that takes too long.
"""

from __future__ import annotations

from typing import Any

from ..commands.deeds import Deed
from ..commands.powers import PowerDeed
from ..kernel.cues import Attempt
from ..kernel.game import game_of
from ..model.powers import Power, Result, Using
from ..model.state import Encounter
from ..model.triggers import Circumstance
from ..model.units import Unit
from ..records.record import parts_of
from ..rules.cueing import listeners, may_react
from ..rules.powers.aims import is_for_user, volleys
from ..rules.powers.modifiers import may_be_modified
from ..rules.powers.resolution import Volley
from ..rules.powers.results import Damage, Give, Heal, Lift, Pull, Push, Summon, Teleport, Wall, results_of
from ..rules.powers.shoving import free_square
from ..rules.upkeep import may_be_entered

_NOT_BY_A_POWER = ("turn-starts", "turn-ends", "after-turn", "leaves-reach", "enters")
# The facts that the quick count loses track of between beams at one target.
_UNTRACKED_FACTS = {"hurt", "bloodied", "at-most", "once", "took"}


def _reacts_unasked(state: Encounter, unit: Unit) -> bool:
    """Return whether the unit has a trigger that a power could fire without anyone being asked."""
    given = (power for effect in unit.effects for power in effect.powers)
    return any(
        power.trigger.when not in _NOT_BY_A_POWER and (not power.trigger.offered or unit.habits.get(power.name))
        for power in (*unit.sheet.repertoire, *given, *state.settings.actions)
        if power.trigger
    )


class Interference:
    """A test of whether a deed's results on other units can affect one target."""

    def __init__(self, state: Encounter, deed: Deed[Any], caught: tuple[str, ...], target: str) -> None:
        self.state, self.user, self.target = state, state.units[deed.by], state.units[target]
        self.rules = game_of(state).powers
        if isinstance(deed, PowerDeed) and (using := deed.shaped(state)):
            self.using, self.volleys = using, volleys(state, self.user, using)
        else:
            # Any other deed may be a move, or lead to an attack.
            self.using, self.volleys = Using(Power("Deed", check=True)), [Volley(caught, caught)]
        self.power = self.using.power
        self.caught = [key for volley in self.volleys for key in volley.caught]
        self.others = set(self.caught) - {target}
        self.target_may_spring_a_trap = self._may_spring_a_trap(self.target)
        self.follows_all = (
            self._by_way_of_triggers()
            or self._by_way_of_a_fall()
            or self._by_way_of_the_mat()
            or self._by_way_of_checks()
            or self._by_way_of_the_user()
        )

    def _by_way_of_triggers(self) -> bool:
        """Return whether a trigger, a save, a circumstance or concentration could carry one unit's fate to another."""
        state, power = self.state, self.power
        is_long = len(self.volleys) > 1 or bool(self.others)
        for result in power.all_results:
            if (
                result.inner
                or vars(result).get("pool")
                or vars(result).get("plus") == "dealt"
                or (result.only_if and is_long)
            ):
                return True
        involved = [state.units[key] for key in {self.user.id, self.target.id, *self.caught}]
        if any(unit.concentrating for unit in involved):
            return True
        # One attack's modifiers may depend on another's outcome. A save's are the target's own.
        has_many_rolls = len(self.volleys) > 1 or (is_long and not power.save)
        if has_many_rolls and may_be_modified(state, Attempt(self.user.id, self.target.id, power)):
            sources = (power, *self.user.effects, *self.target.effects, *state.settings.situations)
            facts = (each.fact for source in sources for each in parts_of(source, Circumstance))
            if self.others or not _UNTRACKED_FACTS.isdisjoint(facts) or power.has(Give, Lift, Push, Pull, Teleport):
                return True
        if may_be_entered(state) and any(each.MOVES for each in results_of(power)):
            return True
        others = [state.units[key] for key in listeners(state, "sees-cast")] if may_react(state) else []
        return any(_reacts_unasked(state, unit) for unit in (*involved, *others))

    def _by_way_of_a_fall(self) -> bool:
        """Return whether anyone may fall or change height, which the quick count does not keep track of (H4)."""
        has_heights = self.state.board.levels or self.user.altitude or self.target.altitude
        is_moving = bool(has_heights) and any(each.MOVES for each in results_of(self.power))
        return is_moving or (self.target.is_flying and self.power.has(Give))

    def _may_spring_a_trap(self, unit: Unit) -> bool:
        results = self.power.results
        moves = [each for each in results if isinstance(each, (Push, Pull, Teleport)) and self._may_move(unit, each)]
        if not (moves and unit.at):
            return False
        traps = [trap for trap in self.state.traps if trap.results and trap.is_set_for(unit.side)]
        shoves = [each for each in moves if isinstance(each, (Push, Pull))]
        if len(shoves) == len(moves):
            far = sum(each.squares for each in shoves) * self.caught.count(unit.id)
            return any(trap.is_under((unit.at[0] - far, unit.at[1] - far), unit.size + 2 * far) for trap in traps)
        if not (traps and self.using.at):
            return bool(traps)
        # Where a teleport ends is known only if nothing else can take or free a square first.
        rearranging = [each for each in results if isinstance(each, (Push, Pull, Teleport, Summon, Wall))]
        if rearranging[0] is not moves[0] or len(moves) > 1 or not is_for_user(self.power, moves[0]):
            return True
        at = free_square(self.state, self.using.at, unit.size, unit.id)
        return at is not None and any(trap.is_under(at, unit.size) for trap in traps)

    def _may_move(self, unit: Unit, result: Result) -> bool:
        if unit is self.user and not isinstance(result, Teleport):
            return False
        return unit is self.user if is_for_user(self.power, result) else unit.id in self.caught

    def _by_way_of_the_mat(self) -> bool:
        """Return whether another unit could open or block the target's way to a trap, or spring that trap first."""
        unknown_moves = (e for e in results_of(self.power) if e.MOVES and not isinstance(e, (Push, Pull, Teleport)))
        if self.state.traps and any(unknown_moves):
            return True
        if self.target_may_spring_a_trap and (self.others or self._user_may_fall_or_rise()):
            return True
        # A trap can change the user's numbers, or where it pushes from, before the rest of the power lands.
        is_last = len(self.volleys) == 1 and not any(isinstance(each, Teleport) for each in self.power.results[:-1])
        return self.target is not self.user and not is_last and self._may_spring_a_trap(self.user)

    def _by_way_of_checks(self) -> bool:
        """Return whether a check on another unit could spend extra dice, backfire, or decide what the user gets."""
        if not self.others:
            return False
        first_other = next(index for index, key in enumerate(self.caught) if key in self.others)
        is_linked = self.rules.checks_are_linked(self.user, self.power)
        if self.target is not self.user:
            return is_linked and self.target.id in self.caught[first_other:]
        if is_linked or self.user.id not in self.caught:
            return True
        own = any(is_for_user(self.power, each) and not each.ONCE for each in self.power.results)
        return own and (self.power.check or len(self.volleys) > 1)

    def _by_way_of_the_user(self) -> bool:
        """Return whether other units could change the user's effects, which bear on its later checks and damage."""
        is_caught, has_beams = self.user.id in self.others, len(self.volleys) > 1
        attacks_another_first = has_beams and not self.others.isdisjoint(self.volleys[0].caught)
        if attacks_another_first and any(effect.until_attack for effect in self.user.effects):
            return True
        if self.target is self.user or not (self.others or self._user_may_fall_or_rise()):
            return False
        for index, result in enumerate(self.power.results):
            if isinstance(result, (Give, Lift)):
                before_damage = any(isinstance(each, Damage) for each in self.power.results[index + 1 :])
                if before_damage if is_for_user(self.power, result) else is_caught and (before_damage or has_beams):
                    return True
        return False

    def _user_may_fall_or_rise(self) -> bool:
        """Return whether the user's HP changes by dice that odds skip, as the user is not the target."""
        own = (each for each in self.power.results if is_for_user(self.power, each))
        return self.user is not self.target and any(isinstance(each, (Damage, Heal)) for each in own)

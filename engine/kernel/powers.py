"""A game's part in a power: its price and its check (P2, P6). All games share the rest."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..board import Square, Template
from ..model.effects import Bar, Effect
from ..model.powers import MELEE_REACH, Power, Using
from ..model.state import Encounter
from ..model.triggers import RollModifier
from ..model.units import Unit
from .cues import Attempt, Cue
from .plan import Plan
from .step import Roll, Step

# For each unit that is checked: 0 for a miss, 1 for a hit, and more for a hit that multiplies damage.
Verdicts = tuple[int, ...]


class PowerRules:
    """The rules that a game supplies for powers. In each table of words, the first entry is the default."""

    kinds: Mapping[str, str] = {"action": "Action"}
    # What a power may cost instead of what its kind does.
    prices: Mapping[str, str] = {"free": "Free"}
    # What a check may be rolled with and against, in a game that has a choice.
    skills: tuple[str, ...] = ()
    defences: tuple[str, ...] = ()
    # Whether a price, a skill or a defence may be a word of the GM's own.
    any_word = False
    # The ways in which a check may be left to the target, as a save.
    saves: Mapping[str, str] = {}
    # The conditions that the GM puts on with one tap (P12).
    conditions: Sequence[Effect] = ()
    # The conditions of its presets as they come. A power that gives one gives the encounter's own of that name.
    # The common actions that a routine may name in place of an attack.
    in_place_of_attacks: tuple[str, ...] = ()
    stock_conditions: Sequence[Effect] = ()
    # The kinds of power whose effects last the fight, whatever they say.
    lasting: tuple[str, ...] = ()
    # The kinds of power that join a blow or a spell, and so can add dice to it.
    joining: tuple[str, ...] = ()

    # What long range does to an attack, and what half and three-quarters cover take off one (C3, C4).
    long_range = RollModifier()
    cover = (0, 0)
    # Modifiers that every unit's attacks have, as effects. `is_situational` says when to look at them.
    situational: tuple[Effect, ...] = ()
    has_advantage = False
    # The number of the saves that cover helps, if any (F3).
    cover_save = ""
    has_contests = grants_actions = False

    def kind_of(self, power: Power) -> str:
        return power.kind or next(iter(self.kinds))

    def shaped(self, unit: Unit, power: Power) -> Power:
        """Return the power as this unit would use it now, with whatever its weapon or its priming adds."""
        return power

    def bars(self, power: Power, far: bool) -> tuple[Bar, ...]:
        """Return the bars that prevent this power (P10). `far` means that it is aimed more than 1 square away."""
        return ("ability",)

    def plan(self, state: Encounter, unit: Unit, using: Using, caught: Sequence[Unit]) -> Plan:
        """Return the power's price and the game's own refusals. `caught` is empty until the power is aimed."""
        raise NotImplementedError

    def before_the_fight(self, power: Power) -> Plan | None:
        """Return the power's price before a fight, or None if it cannot be used then."""
        return None

    def use(self, step: Step, by: str, using: Using, plan: Plan) -> None:
        """Pay the price. Then, now or later, have `rules/powers/` spend the `shaped` power and apply its results."""
        raise NotImplementedError

    def check(self, step: Step, by: str, using: Using, targets: Sequence[str], cause: int | None) -> Verdicts | None:
        """Roll the check, and return a verdict for each target, or None if the power backfires.

        With no targets, return one verdict for the power itself, if it has any.
        """
        return (1,) * (len(targets) or 1)

    def is_attack(self, power: Power) -> bool:
        """Return whether the power's check is an attack roll."""
        return power.check

    def is_melee(self, power: Power) -> bool:
        is_close = power.aim == "unit" and power.range is not None and power.range <= MELEE_REACH
        return power.style == "melee" or (not power.style and is_close and not power.long_range)

    def is_magical(self, power: Power | None, damage_types: Sequence[str]) -> bool:
        return power is not None and (power.magical or "cast" in self.bars(power, False))

    def skill_of(self, power: Power) -> str:
        """Return the number that the power's check adds, or "" if it adds none."""
        return power.skill

    def is_situational(self, state: Encounter, attempt: Attempt) -> bool:
        """Return False if none of the `situational` modifiers could count for this attempt."""
        return bool(self.situational)

    def own_edge(self, unit: Unit) -> str:
        """Return "advantage" or "disadvantage" if the GM has given the unit that for its next roll."""
        return ""

    def plain_attacks(self, unit: Unit) -> Sequence[Power]:
        """Return the attacks that the unit has without a power on its sheet."""
        return ()

    def checks_are_linked(self, unit: Unit, power: Power) -> bool:
        """Return whether the power's check against one unit affects its check against the next."""
        return False

    def backfire(self, step: Step, by: str, power: Power, cause: int | None) -> tuple[Roll, str]:
        """Return the damage that the user of a power that backfires takes, and the rule that says so."""
        raise NotImplementedError

    def marked_areas(self, state: Encounter, units: Iterable[Unit]) -> Iterable[tuple[str, Template]]:
        """Return where the areas that these units have declared will land, each with its power's name."""
        return ()

    def land_now(self, step: Step, unit: str, target: str) -> None:
        """Resolve at once the power that the unit has just delayed, so that odds can be worked out."""

    def continues(self, unit: Unit, using: Using) -> bool:
        """Return whether this use goes on with the unit's slow cast: the same power, with the same aim."""
        return False

    def is_casting(self, unit: Unit) -> bool:
        """Return whether the unit has a slow cast that could be interrupted."""
        return False

    def interrupt(self, step: Step, unit: str) -> None: ...

    # `rules/powers/shared.py` has the usual form of the rest. Only a fight with saves or triggers calls them.

    def roll_save(
        self, step: Step, attempt: Attempt, stat: str, difficulty: int, what: str, cause: int | None = None
    ) -> bool:
        """Roll the save of the attempt's target, and return whether it succeeds (R9)."""
        raise NotImplementedError

    def roll_open_check(self, step: Step, attempt: Attempt, stat: str, cause: int | None = None) -> None:
        """Roll the actor's check against nothing, and log its total."""
        return

    def roll_check(
        self, step: Step, attempt: Attempt, stat: str, against: str, difficulty: int, cause: int | None = None
    ) -> bool:
        """Roll the actor's check, and return whether it beats the target's or, with no target, meets the difficulty."""
        return False

    def grant(self, step: Step, unit: str, price: str) -> str:
        """Add a price's worth to the unit's budgets for this turn, and return that in words (R17)."""
        return ""

    def can_pay_for_reaction(self, state: Encounter, unit: Unit, power: Power) -> bool:
        raise NotImplementedError

    def pay_for_reaction(self, step: Step, by: str, power: Power) -> None:
        raise NotImplementedError

    def fire(self, step: Step, cues: Sequence[Cue]) -> None:
        """Use the powers that these cues set off (R1)."""
        raise NotImplementedError

    def after_wounds(self, step: Step, cues: Sequence[Cue]) -> None:
        """React to damage that has been taken, given the cues "is hurt" and "falls" for each wound."""
        raise NotImplementedError

    def entered(self, step: Step, unit: str, start: Square | None, end: Square) -> None:
        """Fire the auras and zones that the unit has stepped into or, with no `start`, begins its turn in."""
        raise NotImplementedError

    def lingered(self, step: Step, unit: str) -> None:
        """Fire the zones that act on a unit which ends its turn in them."""
        raise NotImplementedError

    def is_inside_any(self, state: Encounter, unit: Unit) -> bool:
        """Return whether beginning a turn where the unit stands would fire an aura or a zone."""
        raise NotImplementedError

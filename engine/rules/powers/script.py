"""A power's results as the resolver works through them, and the notes that its stages pass on."""

from __future__ import annotations

from typing import NamedTuple

from ...kernel.damage import DamageRules
from ...kernel.step import Roll
from ...model.powers import Power
from ...records import cached
from .aims import is_for_user, is_halved
from .results import AnyResult, Damage, Heal, results_of, with_extra_dice


class Extra(NamedTuple):
    """Dice that are added to the hit on one unit. Without a `type` they join the first damage that it takes."""

    unit: str
    dice: str
    source: str
    type: str = ""


class Notes(NamedTuple):
    """The data that one stage of a resolution hands to the next.

    `verdicts` has this volley's verdict on each unit. `outcomes` holds True if any check so far hit, and False if any
    missed. `boosted` has the units that have already taken the user's damage bonus. `rolled` is damage that waits for
    more of its type, keyed by recipient and by whether a save halves it.
    """

    verdicts: tuple[tuple[str, int], ...] = ()
    outcomes: frozenset[bool] = frozenset()
    boosted: frozenset[str] = frozenset()
    backfired: bool = False
    rolled: tuple[tuple[tuple[str, bool], Roll], ...] = ()
    # The dice that modifiers and triggers have added to this hit, and that are still to be rolled (C2).
    extra: tuple[Extra, ...] = ()
    # The units that have halved this hit's damage by a reaction.
    halved: frozenset[str] = frozenset()


class Line(NamedTuple):
    """A result, with the facts about it that depend on the rest of its power."""

    result: AnyResult
    for_user: bool
    halved: bool
    # Where powers land together, whether it waits until their HP changes have been applied (E18).
    waits: bool
    # For damage: what its roll is called, and whether it is the last of its type, which deals their sum (P7).
    label: str = ""
    deals: bool = False


class Script(NamedTuple):
    """A power's results in the order in which they are resolved."""

    lines: tuple[Line, ...]
    has_user_results: bool
    has_dice: bool


@cached
def script_of(power: Power, rules: DamageRules) -> Script:
    """Return the results in their listed order, but with damage of one type gathered at the place of the first."""
    results = results_of(with_extra_dice(power))
    damages = [each for each in results if isinstance(each, Damage)]
    first_change = next((index for index, each in enumerate(results) if each.CHANGES_HP), 0)
    groups: dict[object, list[Line]] = {}
    for index, result in enumerate(results):
        waits = not result.CHANGES_HP and index >= first_change
        line = Line(result, is_for_user(power, result), is_halved(power, result), waits)
        if isinstance(result, Damage):
            line = line._replace(label=result.label_among(power, damages))
            groups.setdefault((rules.type_of(result.type), line.for_user), []).append(line)
        else:
            groups[index] = [line]
    lines = [each._replace(deals=each is group[-1]) for group in groups.values() for each in group]
    has_dice = any(isinstance(each, (Damage, Heal)) and each.dice for each in results)
    return Script(tuple(lines), any(each.for_user for each in lines), has_dice)

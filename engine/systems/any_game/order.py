"""Initiative (A1-A5)."""

from __future__ import annotations

from itertools import groupby

from ...kernel.step import Step
from ...model.events import Rolled
from ...model.state import Slot
from ...model.summary import side_name
from ...model.units import PARTY, Unit
from ...rules.naming import family
from ...rules.order import sort_initiative_lines
from ...words import signed
from .dying import has_a_turn_at_zero, may_rise
from .settings import Settings
from .state import GameState, settings_of


def _shared_roll_key(settings: Settings, unit: Unit) -> str:
    """Return the key of the units that share this one's initiative roll, or "" if it rolls alone."""
    if settings.order == "sides":
        return f"side {unit.side}"
    if settings.shared_roll and unit.side != PARTY:
        return f"kind {unit.side} {unit.number('initiative')} {family(unit.name)}"
    return ""


def rank(step: Step, unit: Unit) -> tuple[int, ...]:
    settings, play = settings_of(step.state), step.state.play
    assert isinstance(play, GameState)
    if settings.order == "hand":
        return ()
    sharers = _shared_roll_key(settings, unit)
    found = play.ranks.get(sharers) or _rolled(step, settings, unit)
    if sharers and sharers not in play.ranks:
        step.change(play=play.but(ranks={**play.ranks, sharers: found}))
    return found


def _rolled(step: Step, settings: Settings, unit: Unit) -> tuple[int, ...]:
    by_side, sign = settings.order == "sides", -1 if settings.order == "lowest" else 1
    roll = step.roll(unit.id, "initiative", settings.initiative_dice)
    bonus = 0 if by_side else unit.number("initiative")
    total = roll.total + bonus
    if step.narrates:
        text = f"{unit.name} rolls {total} for {side_name(unit.side).lower() if by_side else 'initiative'}."
        detail = f"{roll.text} {signed(bonus)} Initiative" if bonus else roll.text
        step.log(Rolled(text, detail, "A2" if by_side else "A1", unit=unit.id, total=total))
    tie = {"bonus": sign * bonus, "party": int(unit.side == PARTY), "foes": int(unit.side != PARTY), "coin": 0}
    # One random tie-breaker is a fair coin between any two, and stays fair for a latecomer.
    return sign * total, tie[settings.ties], step.stream.die(10**9)


def roll_again(step: Step) -> None:
    """Reroll the order between rounds (A3). Summons follow their summoner, and units that are out keep their roll."""
    settings, state, logged = settings_of(step.state), step.state, len(step.events)
    step.change(play=GameState())
    ranks: dict[str, tuple[int, ...]] = {}
    for slot in state.order:
        for unit in map(step.unit, slot.units):
            if unit.summoned and unit.summoned.by in ranks:
                ranks[unit.id] = ranks[unit.summoned.by]
            else:
                ranks[unit.id] = rank(step, unit) if gets_turns(settings, unit) else slot.rank
    ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    groups = [
        tuple(units) for _, units in groupby(ranked, lambda key: ranks[key] if settings.order == "sides" else key)
    ]
    step.change(order=tuple([Slot(step.next_serial(), units, ranks[units[0]]) for units in groups]), slot=0)
    sort_initiative_lines(step, logged)


def gets_turns(settings: Settings, unit: Unit) -> bool:
    """Return whether the unit gets turns: it is standing, or the settings give it turns at 0 HP (A17)."""
    if unit.hp or unit.left or unit.is_due or unit.is_dead:
        return unit.standing
    return has_a_turn_at_zero(settings, unit) or may_rise(unit)

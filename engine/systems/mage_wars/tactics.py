"""What the bot needs to know of Mage Wars."""

from __future__ import annotations

from math import inf

from ...commands.deeds import EndTurn
from ...commands.powers import Use
from ...kernel.command import Command
from ...kernel.tactics import Means, PlainDeed, Tactics
from ...model.powers import Power, Using
from ...model.state import Encounter
from ...model.units import Unit
from ...records import cached
from ...rules.powers.aims import needs_a_standing_unit
from ...rules.turns import plan_of
from . import budget, checks
from .offers import weapon_offers
from .powers import BLOWS, POWERS, blow_of
from .sheet import Settings, Sheet
from .state import Turn, sheet_of, status_of, turn_of


class MageWarsTactics(Tactics):
    ignores = f"flourishes, stunts, carried weapons, weaves before the fight, {Tactics.ignores}"
    roll_span = 40

    def duty(self, state: Encounter, unit: Unit) -> Command | None:
        casting = status_of(unit).casting
        if casting is None:
            return None
        if not turn_of(state, unit.id).actions:
            return EndTurn(unit.id)
        command, power = Use.of(state, unit, casting.using), casting.using.power
        plan = plan_of(command, state)
        is_wanted = not needs_a_standing_unit(power) or any(state.units[key].standing for key in plan.caught)
        return command if is_wanted and not plan.refusals else None

    def is_spent(self, state: Encounter, unit: Unit) -> bool:
        turn, sheet = turn_of(state, unit.id), sheet_of(unit)
        # Only a small weapon or the off hand can strike for nothing (M10, M11).
        return not (turn.actions or turn.flourish or sheet.off or sheet.main.size == "small")

    def means(self, state: Encounter, unit: Unit) -> Means:
        turn = turn_of(state, unit.id)
        return Means(turn.actions, 1 if turn.actions else inf, turn.main_attacks > 0)

    def plain_deeds(self, unit: Unit) -> list[PlainDeed]:
        return _blows(sheet_of(unit), unit.id)

    def price(self, state: Encounter, unit: Unit, power: Power) -> float:
        turn = turn_of(state, unit.id)
        if power.price == "free":
            return 0
        if power.kind in BLOWS and not power.price:
            blow = _blow(power)
            cost = budget.blow_price(state, unit, turn, blow).cost
            return inf if cost > turn.actions + turn.flourish or (blow.off_hand and not turn.main_attacks) else cost
        if not turn.actions or any(each.name == power.name for each in status_of(unit).primed):
            return inf
        cost = POWERS.cast_price(power) or int(power.price or 1)
        # A cast that spans turns can be interrupted, and its targets can walk away.
        return cost * (2 if cost > turn.actions else 1)

    def hit_chance(self, state: Encounter, unit: Unit, target: Unit, power: Power, by: int = 0) -> float:
        return checks.guess_hit(state, unit.number("av") + by, target) if power.check else 1.0

    def blows_a_turn(self, unit: Unit) -> float:
        # The usual settings will do for a guess.
        sheet, settings = sheet_of(unit), Settings()
        again = budget.attack_price(sheet, sheet.main, False, Turn(main_attacks=1), settings).cost
        return 1 + (budget.actions_for(sheet.speed, settings) - 1) // again


@cached
def _blows(sheet: Sheet, by: str) -> list[PlainDeed]:
    held = ((offer, hand, sheet.weapon_in(hand)) for hand, offer in weapon_offers(sheet, by).items())
    return [PlainDeed(offer, weapon.power(hand)) for offer, hand, weapon in held if weapon]


@cached
def _blow(power: Power) -> budget.Blow:
    return blow_of(Using(power))

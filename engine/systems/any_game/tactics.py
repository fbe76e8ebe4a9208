"""What the bot needs to know of Any game, under one set of settings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from ...kernel.command import Command
from ...kernel.tactics import Means, PlainDeed, Tactics
from ...model.powers import Power
from ...model.state import Encounter
from ...model.units import Unit
from ...records import cached
from ...rules.movement import squares_left
from ...rules.powers.modifiers import Tilt
from ...rules.powers.results import Damage
from ...rules.powers.saves import Test
from . import budget, checks
from .deeds import Attack, MoveAgain
from .offers import attack_offer
from .powers import plain_attack
from .settings import Settings
from .sheet import Sheet
from .state import sheet_of, turn_of

_means = lru_cache(maxsize=64)(Means)


class GenericTactics(Tactics):
    ignores = f"stunts, reactions that have no trigger, {Tactics.ignores}"

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.roll_span = 10 * settings.boost

    def _actions(self, state: Encounter, unit: Unit) -> int:
        if self.settings.budgets:
            return budget.left(self.settings, unit, 0)
        # Where nothing limits a turn, a bot does one thing in it.
        turn = turn_of(state, unit.id)
        return int(not (turn.attacks or turn.powers))

    def means(self, state: Encounter, unit: Unit) -> Means:
        # Only the first budget could have bought an attack instead.
        costs = self.settings.pays_to_move and not budget.move_price(self.settings, unit).place
        return _means(self._actions(state, unit), int(costs), turn_of(state, unit.id).attacks > 0)

    def plain_deeds(self, unit: Unit) -> list[PlainDeed]:
        return _attacks(sheet_of(unit), unit.id, self)

    def price(self, state: Encounter, unit: Unit, power: Power) -> float:
        if power.price == "free":
            return 0
        if not self.settings.budgets:
            return 1 if self._actions(state, unit) else inf
        place, amount = budget.price_of(self.settings, power.price)
        return inf if budget.left(self.settings, unit, place) < amount else 0 if place else amount

    def fallbacks(self, state: Encounter, unit: Unit) -> Iterator[Command]:
        turn = turn_of(state, unit.id)
        if self.settings.sells_a_second_move and turn.allowance and not (turn.attacks or squares_left(state, turn)):
            yield MoveAgain(unit.id)

    def hit_chance(self, state: Encounter, unit: Unit, target: Unit, power: Power, by: int = 0) -> float:
        if power.contest:
            return 0.5
        if not power.save and (not power.check or self.settings.attacks == "typed"):
            return 1.0
        test = checks.save_test(state, target, power) if power.save else checks.attack_test(state, unit, target, power)
        chances = _chances(test, by)
        return chances.get(checks.FAILS, 0.05) if power.save else max(0.02, 1 - chances.get(checks.FAILS, 0))

    def minds_position(self, state: Encounter) -> bool:
        return self.settings.flanking != "off" or super().minds_position(state)

    def blows_a_turn(self, unit: Unit) -> float:
        return (1 + self.settings.budgets[0].count) / 2 if self.settings.budgets else 1


@lru_cache(maxsize=512)
def _chances(test: Test, by: int) -> dict[int, float]:
    return checks.chances(test.tilted(Tilt(by)))


@cached
def _attacks(sheet: Sheet, by: str, tactics: GenericTactics) -> list[PlainDeed]:
    if not sheet.weapon:
        return []
    power = plain_attack(tactics.settings, sheet)
    # With its dice given, nobody is asked for the damage.
    damage = next((each.dice for each in power.results if isinstance(each, Damage)), "0")
    return [PlainDeed(attack_offer(tactics.settings, sheet, by).but(command=Attack(by, damage=damage)), power)]

"""How any game prices a power and makes its check (A6, A11-A15)."""

from __future__ import annotations

from collections.abc import Sequence

from ... import dice
from ...kernel.cues import Attempt
from ...kernel.plan import Plan, Refusal
from ...kernel.powers import Verdicts
from ...kernel.step import Step
from ...model.effects import Bar, Effect
from ...model.powers import Power, Using
from ...model.state import Encounter
from ...model.triggers import Circumstance, RollModifier
from ...model.units import Unit
from ...records import cached
from ...rules.powers.modifiers import save_attempt
from ...rules.powers.results import Damage
from ...rules.powers.saves import Test
from ...rules.powers.shared import SharedRules
from ...rules.powers.use import use_at_once
from . import budget, checks, contests
from .dying import lingers
from .fifth_edition import CONDITIONS, WRESTLING
from .settings import Settings
from .sheet import Sheet
from .starters import conditions
from .state import sheet_of, status_of, turn_of

_BARS: dict[str, Bar] = {"attack": "attack", "spell": "cast", "ability": "ability"}
_HIGHEST_PRICE = 4


class Powers(SharedRules):
    kinds = {"ability": "Ability", "attack": "Attack", "spell": "Spell", "item": "Item"}
    skills, defences = ("attack",), ("defence",)
    any_word = has_advantage = has_contests = grants_actions = True
    stock_conditions, in_place_of_attacks = CONDITIONS, WRESTLING
    save_rule = "A15"
    long_range = RollModifier(edge="disadvantage")
    saves = {"half": "Save for half", "avoid": "Save to avoid"}

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.conditions = conditions(settings)
        self.cover_save = settings.cover_save
        self.cover = settings.boost, settings.boost * 5 // 2
        flanked = RollModifier(only_if=(Circumstance("flanking"), Circumstance("melee")))
        gain = flanked.but(edge="advantage") if settings.flanking == "advantage" else flanked.but(by=settings.boost)
        self.situational = () if settings.flanking == "off" else (Effect("Flanking", rolls=(gain,)),)
        self.prices = {
            f"{amount} {each.key}": each.words(amount)
            for each in settings.budgets
            for amount in range(1, min(each.count, _HIGHEST_PRICE) + 1)
        } | {"free": "Free"}

    def bars(self, power: Power, far: bool) -> tuple[Bar, ...]:
        own = _BARS.get(self.kind_of(power), "act")
        return (own, "ranged") if far and (power.check or own in ("attack", "cast")) else (own,)

    def plan(self, state: Encounter, unit: Unit, using: Using, caught: Sequence[Unit]) -> Plan:
        plan = budget.priced(state, unit, budget.price_of(self.settings, using.power.price))
        plan = plan.warned(
            budget.price_warning(self.settings, using.power) if state.phase == "fight" else "",
            *checks.missing_numbers(state, unit, using.power, caught),
            contests.plain_view_warning(state, unit, using.power) if using.power.contest else "",
        )
        if self.settings.one_slot and using.power.level is not None:
            plan = plan.but(refusals=plan.refusals + self._spell_clash(state, unit, using.power))
        return with_penalty(state, unit, plan) if self.is_attack(using.power) else plan

    def _spell_clash(self, state: Encounter, unit: Unit, spell: Power) -> tuple[Refusal, ...]:
        """Return a refusal if a turn would have a quick spell and another that is not a cantrip (F8)."""

        def is_quick(power: Power) -> bool:
            place = budget.price_of(self.settings, power.price).place
            return place > 0 and not self.settings.budgets[place].out_of_turn

        turn = state.turns.get(unit.id)
        for other in filter(None, map(unit.sheet.power_named, turn.powers if turn else ())):
            if other.level is not None and ((is_quick(other) and spell.level) or (is_quick(spell) and other.level)):
                return (Refusal("one-spell", "F8", f"{spell.name} and {other.name} cannot both be cast in one turn."),)
        return ()

    def use(self, step: Step, by: str, using: Using, plan: Plan) -> None:
        budget.pay(step, by, budget.price_of(self.settings, using.power.price))
        use_at_once(step, by, using)
        if self.is_attack(using.power):
            count_attack(step, by)

    def is_attack(self, power: Power) -> bool:
        return power.check and not (power.save or power.contest)

    def check(self, step: Step, by: str, using: Using, targets: Sequence[str], cause: int | None) -> Verdicts:
        power = using.power
        if not power.check:
            return (1,) * (len(targets) or 1)
        if power.contest and not power.save:
            attempts = (Attempt(by, key, power, using.without) for key in targets)
            return tuple([int(contests.roll_contest(step, each, power, cause)) for each in attempts])
        # Nobody defends while out of the fight, or against a power that they aim at themselves.
        able = [key for key in targets if step.unit(key).hp or lingers(self.settings, step.unit(key))]
        rolled = [key for key in able if not (key == by and power.area == "none")]
        verdicts = tuple([self._roll(step, by, key, using, cause) if key in rolled else 1 for key in targets])
        if step.firing and not power.save:
            # A triggered attack does not pass through `use`.
            checks.use_up_advantage(step, by)
        return verdicts

    def roll_check(
        self, step: Step, attempt: Attempt, stat: str, against: str, difficulty: int, cause: int | None = None
    ) -> bool:
        if attempt.target:
            return contests.roll_against_unit(step, attempt, stat, against, cause)
        return contests.roll_against_difficulty(step, attempt, stat, difficulty, cause)

    def roll_open_check(self, step: Step, attempt: Attempt, stat: str, cause: int | None = None) -> None:
        contests.roll_openly(step, attempt, stat, cause)

    def grant(self, step: Step, unit: str, price: str) -> str:
        gained = budget.price_of(self.settings, price)
        if not (gained.amount and unit in step.state.turns):
            return ""
        budget.pay(step, unit, gained._replace(amount=-gained.amount))
        return gained.words(self.settings)

    def _roll(self, step: Step, by: str, target: str, using: Using, cause: int | None) -> int:
        power = using.power
        if not power.save:
            return checks.attack_roll(step, Attempt(by, target, power, using.without), power, cause)
        attempt = save_attempt(step.state, by, target, using)
        return int(not self.roll_save(step, attempt, power.against, power.difficulty, power.name, cause))

    def roll_save(
        self, step: Step, attempt: Attempt, stat: str, difficulty: int, what: str, cause: int | None = None
    ) -> bool:
        saved = super().roll_save(step, attempt, stat, difficulty, what, cause)
        checks.use_up_advantage(step, attempt.target)
        return saved

    def save_test(self, state: Encounter, unit: Unit, stat: str, difficulty: int) -> Test:
        return checks.plain_test(self.settings, unit, stat, difficulty)

    def concentration_save(self, state: Encounter, damage: int) -> tuple[str, int]:
        return self.settings.concentration, max(int(dice.parse(self.settings.dice).mean), damage // 2)

    def skill_of(self, power: Power) -> str:
        return power.skill or "attack"

    def own_edge(self, unit: Unit) -> str:
        return status_of(unit).advantage

    def plain_attacks(self, unit: Unit) -> Sequence[Power]:
        return (plain_attack(self.settings, sheet_of(unit)),) if sheet_of(unit).weapon else ()

    def _reaction_price(self, state: Encounter, unit: Unit, power: Power) -> budget.Price | None:
        """Return what a triggered power costs: out of turn, 1 of a budget for that. None if the game has no such."""
        budgets, price = self.settings.budgets, budget.price_of(self.settings, power.price)
        if price.amount and (budgets[price.place].out_of_turn or (power.price and unit.id in state.turns)):
            return price
        places = [place for place, each in enumerate(budgets) if each.out_of_turn]
        return budget.Price(places[-1], 1) if places and price.amount else None

    def can_pay_for_reaction(self, state: Encounter, unit: Unit, power: Power) -> bool:
        if price := self._reaction_price(state, unit, power):
            return budget.left(self.settings, unit.but(hp=1), price.place) >= price.amount
        return super().can_pay_for_reaction(state, unit, power)

    def pay_for_reaction(self, step: Step, by: str, power: Power) -> None:
        if price := self._reaction_price(step.state, step.unit(by), power):
            budget.pay(step, by, price)
        else:
            super().pay_for_reaction(step, by, power)


def reach_of(settings: Settings, sheet: Sheet) -> int:
    """Return the range of the sheet's plain attack in squares, which is at least 1."""
    if sheet.repertoire and (power := sheet.weapon_power):
        return power.farthest or 1
    return max(1, settings.scale.squares(sheet.range or 0))


def plain_attack(settings: Settings, sheet: Sheet, damage: str = "", paid_from: str = "") -> Power:
    """Return the sheet's plain attack as a power, perhaps with other damage or paid from another budget."""
    return _plain_attack(sheet, reach_of(settings, sheet), damage, paid_from)


@cached
def _plain_attack(sheet: Sheet, reach: int, damage: str, paid_from: str) -> Power:
    if power := sheet.weapon_power:
        power = power.but(price=f"1 {paid_from}") if paid_from else power
        first = next((each for each in power.results if isinstance(each, Damage)), None)
        retyped = tuple([each.but(dice=damage) if each is first else each for each in power.results])
        return power.but(results=retyped) if damage else power
    harm = Damage(damage or sheet.damage, sheet.damage_type)
    return Power(sheet.weapon, (harm,), "attack", f"1 {paid_from}", range=reach, check=True)


def with_penalty(state: Encounter, unit: Unit, plan: Plan) -> Plan:
    penalty = checks.repeat_penalty(state, unit)
    return plan.but(price=f"{plan.price}, at −{penalty}") if penalty else plan


def count_attack(step: Step, by: str) -> None:
    turn = turn_of(step.state, by)
    step.put_turn(by, turn.but(attacks=turn.attacks + 1))
    checks.use_up_advantage(step, by)

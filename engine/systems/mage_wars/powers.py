"""How Mage Wars prices a power and makes its check (P2, P6, P7)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from ...board import Template
from ...kernel.cues import Attempt
from ...kernel.plan import Plan, impossible
from ...kernel.powers import Verdicts
from ...kernel.step import Step
from ...model.effects import Bar
from ...model.events import Acted
from ...model.powers import Power, Result, Using
from ...model.state import Encounter
from ...model.triggers import RollModifier
from ...model.units import Unit
from ...records import cached
from ...rules.powers.aims import named_areas
from ...rules.powers.results import Damage, ExtraDice, Teleport, Wall, with_extra_dice
from ...rules.powers.results.effects import for_the_fight
from ...rules.powers.saves import Test
from ...rules.powers.shared import SharedRules
from ...rules.powers.supplies import spend
from ...rules.powers.use import is_countered, use_at_once
from ...words import counted
from . import budget, checks
from .sheet import Weapon
from .starters import CONDITIONS
from .state import Casting, sheet_of, status_of, turn_of

_CASTS = {"spell": 1, "memory": 2, "spellbook": 4, "weave": 2, "spellbook-weave": 4}
_WEAVES = ("weave", "spellbook-weave")
WITH_A_BLOW = ("with-attack", "with-off-hand")
BLOWS = ("attack", "off-hand", *WITH_A_BLOW)
_OFF_HAND = ("off-hand", "with-off-hand")
# The rule that prices each other kind at 1 action, and what a flourish calls it.
_OTHERS = {
    "ability": ("M20", "ability"),
    "on-spell": ("M22", "ability"),
    "item": ("P2", "other"),
    "deed": ("M8", "other"),
}


class Powers(SharedRules):
    kinds = {
        "spell": "Fast cast",
        "memory": "Slow cast from memory",
        "spellbook": "Slow cast from a spellbook",
        "weave": "Weave",
        "spellbook-weave": "Weave from a spellbook",
        "attack": "Main-hand attack",
        "off-hand": "Off-hand attack",
        "ability": "Ability",
        "with-attack": "Ability with the main weapon's attack",
        "with-off-hand": "Ability with the off-hand weapon's attack",
        "on-spell": "Ability on the next spell",
        "item": "Item",
        "deed": "Other action",
    }
    prices = {"free": "A free action", **{str(cost): counted(cost, "action") for cost in range(1, 5)}}
    conditions = CONDITIONS
    long_range, cover = RollModifier(by=-10), (10, 20)
    lasting = _WEAVES
    joining = (*WITH_A_BLOW, "on-spell")

    def shaped(self, unit: Unit, power: Power) -> Power:
        kind = power.kind or "spell"
        if kind in WITH_A_BLOW:
            weapon = sheet_of(unit).weapon_in("off" if kind in _OFF_HAND else "main")
            return _with_blow(power, weapon) if weapon else power
        if kind == "on-spell":
            return power.but(results=(), aim="self", area="none", check=False)
        if kind in _WEAVES:
            power = for_the_fight(power)
        if kind in _CASTS and (primed := status_of(unit).primed):
            return with_extra_dice(power.but(results=(*power.results, *_added_by(primed))))
        return power

    def bars(self, power: Power, far: bool) -> tuple[Bar, ...]:
        kind = self.kind_of(power)
        bars: list[Bar] = ["cast"] if kind in _CASTS else ["attack"] if kind in BLOWS else []
        if far and (bars or power.check):
            bars.append("ranged")
        if kind in ("ability", "on-spell", *WITH_A_BLOW):
            bars.append("ability")
        return tuple(bars) or ("act",)

    def before_the_fight(self, power: Power) -> Plan | None:
        return Plan(price="before the fight", rule="M18") if power.kind in _WEAVES else None

    def cast_price(self, power: Power) -> int:
        """Return a spell's whole price in actions, or 0 if the power is free or is not a spell."""
        kind = self.kind_of(power)
        return 0 if kind not in _CASTS or power.price == "free" else int(power.price or _CASTS[kind])

    def plan(self, state: Encounter, unit: Unit, using: Using, caught: Sequence[Unit]) -> Plan:
        power, turn = using.power, turn_of(state, unit.id)
        if power.price == "free":
            return Plan(price="free", rule="M8")
        if price := self.cast_price(power):
            begun = _continued_cast(unit, using)
            return budget.priced_cast(unit, turn, begun.owed if begun else price, bool(begun))
        if power.kind in _OFF_HAND and not sheet_of(unit).off:
            return impossible("no-weapon", "M11", f"{unit.name} has no off-hand weapon.")
        if power.kind in BLOWS and not power.price:
            return budget.priced_blow(state, unit, turn, blow_of(using))
        rule, deed = _OTHERS.get(power.kind) or ("P2", f"attack {blow_of(using).target}")
        return budget.priced(unit, turn, deed, int(power.price or 1), rule)

    def use(self, step: Step, by: str, using: Using, plan: Plan) -> None:
        power = using.power
        if (price := self.cast_price(power)) and step.state.phase == "fight":
            begun = _continued_cast(step.unit(by), using)
            budget.pay(step, by, "cast", plan.cost, keep_casting=bool(begun))
            if owed := (begun.owed if begun else price) - plan.cost:
                budget.go_on_casting(step, by, Casting(using, max(price, owed), owed))
                if not begun and is_countered(step, by, power):
                    budget.interrupt(step, by)
                return
            step.put(step.unit(by).with_status(casting=None))
        elif power.kind in BLOWS and power.price != "free":
            budget.pay_blow(step, by, blow_of(using), plan.cost)
        elif power.kind in _OTHERS and power.price != "free":
            budget.pay(step, by, _OTHERS[power.kind][1], plan.cost)
        self.land(step, by, using)

    def land(self, step: Step, by: str, using: Using) -> None:
        unit, power = step.unit(by), using.power
        if power.kind == "on-spell":
            step.put(unit.with_status(primed=(*status_of(unit).primed, power)))
            spend(step, by, power)
            step.log(Acted(f"{unit.name} primes {power.name} for the next spell.", rule="M22", unit=by))
            return
        if status_of(unit).primed and self.kind_of(power) in _CASTS:
            step.put(unit.with_status(primed=()))
        shaped = self.shaped(unit, power)
        use_at_once(step, by, using if shaped is power else using.but(power=shaped))

    def land_now(self, step: Step, unit: str, target: str) -> None:
        if casting := status_of(step.unit(unit)).casting:
            self.land(step, unit, casting.using)

    def marked_areas(self, state: Encounter, units: Iterable[Unit]) -> Iterator[tuple[str, Template]]:
        for unit in filter(attrgetter("status.casting"), units):
            if unit.standing and (casting := status_of(unit).casting):
                yield from named_areas(state, unit, casting.using)

    def check(self, step: Step, by: str, using: Using, targets: Sequence[str], cause: int | None) -> Verdicts:
        power = using.power
        if not power.check:
            return (1,) * (len(targets) or 1)
        # Nobody defends while fallen, or against a power that they aim at themselves.
        rolled = [key for key in targets if step.unit(key).hp and not (key == by and power.area == "none")]
        return tuple(
            [
                checks.attack_roll(step, Attempt(by, key, power, using.without), power.name) if key in rolled else 1
                for key in targets
            ]
        )

    def skill_of(self, power: Power) -> str:
        return "av"

    def plain_attacks(self, unit: Unit) -> Sequence[Power]:
        return (sheet_of(unit).main.power("main"),)

    def save_test(self, state: Encounter, unit: Unit, stat: str, difficulty: int) -> Test:
        """Return a d20 plus a tenth of the number, which is DV unless another is named (R9)."""
        return Test(
            "1d20", False, "none", unit.number(stat if stat in ("speed", "av", "ac") else "dv") // 10, difficulty
        )

    def pay_for_reaction(self, step: Step, by: str, power: Power) -> None:
        super().pay_for_reaction(step, by, power)
        if status_of(step.unit(by)).primed and self.kind_of(power) in _CASTS:
            step.put(step.unit(by).with_status(primed=()))

    def checks_are_linked(self, unit: Unit, power: Power) -> bool:
        return power.check and bool(status_of(unit).extra_dice)

    def continues(self, unit: Unit, using: Using) -> bool:
        return _continued_cast(unit, using) is not None

    def is_casting(self, unit: Unit) -> bool:
        return status_of(unit).casting is not None

    def interrupt(self, step: Step, unit: str) -> None:
        budget.interrupt(step, unit)


def blow_of(using: Using) -> budget.Blow:
    return budget.Blow(next(iter(using.targets), ""), using.power.kind in _OFF_HAND, using.power.kind in WITH_A_BLOW)


def _continued_cast(unit: Unit, using: Using) -> Casting | None:
    casting = status_of(unit).casting
    same = casting and casting.spell == using.power.name and casting.using.but(power=using.power)
    return casting if same == using else None


@cached
def _with_blow(power: Power, weapon: Weapon) -> Power:
    results = (Damage(weapon.dice, source=weapon.name), *power.results)
    return with_extra_dice(power.but(results=results, check=True, range=weapon.range))


def _added_by(primed: Iterable[Power]) -> Iterator[Result]:
    """Yield the results that primed abilities add to a spell. Those that would need an aim of their own are lost."""
    for ability in primed:
        for result in ability.results:
            if isinstance(result, ExtraDice):
                yield result.but(source=ability.name)
            elif not isinstance(result, (Wall, Teleport)):
                yield result


POWERS = Powers()

"""What a power's results are worth to a bot, counted in HP. These are guesses: no rule depends on them."""

from __future__ import annotations

from collections.abc import Container, Hashable, Sequence
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import NamedTuple, assert_never

from ..board import Square
from ..board.segments import fine, touches
from ..kernel.cues import Attempt
from ..kernel.step import Roll
from ..model.effects import ENDURING, Effect, listed_effects
from ..model.occupancy import occupancy
from ..model.powers import Power, Result, Using
from ..model.triggers import Amount
from ..model.units import Unit
from ..records import cached
from ..rules.aiming import caught_units
from ..rules.auras import is_meant_for
from ..rules.circumstances import hold
from ..rules.damage import damage_to, holding
from ..rules.movement import squares_left
from ..rules.positions import gap
from ..rules.powers.aims import goes_to, is_for_user, is_halved, reach_of_power, reaches
from ..rules.powers.resolution import Volley
from ..rules.powers.results import (
    Alter,
    AnyResult,
    Avert,
    BreakFree,
    ChangeCounter,
    Check,
    Climb,
    Damage,
    Dispel,
    ExtraAction,
    ExtraAttack,
    ExtraDice,
    Give,
    Halve,
    Heal,
    Interrupt,
    LayZone,
    Leave,
    Lift,
    MoveZone,
    Pace,
    Pull,
    Push,
    Refresh,
    Revive,
    Save,
    Summon,
    Teleport,
    Wall,
    results_of,
    with_extra_dice,
)
from ..visibility.light import is_in_the_dark
from .chances import failure_chance
from .foes import Foes, foes_of
from .situation import Situation
from .threats import mean_damage, mean_of, threat_of
from .workings import entry_damage, granted_worth, workings_of

_HP, _SUMMONED = attrgetter("hp"), attrgetter("summoned")
# No effect is counted for longer, as fights are short.
_HORIZON = 3


class _Parts(NamedTuple):
    """A power's results, by whom they go to. Each result for the caught comes with whether a save only halves it."""

    for_caught: list[tuple[AnyResult, bool]]
    for_user: list[AnyResult]
    # Whether it deals damage or gives an effect, which can always matter.
    always_matters: bool
    # Its other results, without those in which the bot sees no gain.
    may_matter: list[AnyResult]
    # How near a foe must be for it to do anything.
    needs_foe_within: float


@cached
def _parts(power: Power) -> _Parts:
    results, reach, within = results_of(with_extra_dice(power)), reach_of_power(power), inf
    is_for_foes = power.meant_for == "foe" and all(each.to != "user" for each in results)
    if reach is not None and is_for_foes and not power.has(Summon, Teleport):
        if power.area != "none":
            within = reach + (power.area_size if not power.is_pointed and power.aim != "self" else 0)
        elif power.aim == "unit" and not power.has(Wall):
            within = reach
    return _Parts(
        [(each, is_halved(power, each)) for each in results if not is_for_user(power, each)],
        [each for each in results if is_for_user(power, each)],
        power.has(Damage, Give, Save),
        [each for each in results if not isinstance(each, (Alter, Leave, Avert, Climb, Halve, Pace, Check))],
        within,
    )


class Appraiser:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.state, self.user = situation, situation.state, situation.unit
        self.game = situation.game
        self.rules = self.game.powers
        self._nearest = {self.user.id: situation.nearest_foe_away()}
        self._own = threat_of(self.user.sheet, self.game)
        self._enemies: dict[str, Foes] = {}
        self._oddly_placed: Hashable = None
        self._sustained: float | None = None
        self._is_won: bool | None = None

    def oddly_placed(self) -> Hashable:
        """Return the places of the units that an area may catch otherwise than their squares show: aloft, or dying."""
        if self._oddly_placed is None:
            lingers, units = self.game.damage.lingers, self.state.units.values()
            odd = [u for u in units if u.altitude or (not u.hp and lingers(u))]
            self._oddly_placed = tuple([(unit.id, unit.at, unit.altitude, unit.left) for unit in odd])
        return self._oddly_placed

    def danger(self, unit: Unit) -> float:
        """Return the damage that a unit is expected to deal in a turn."""
        return threat_of(unit.sheet, self.game).danger

    def is_as_good_as_won(self) -> bool:
        """Return whether the user's side far outweighs its foes, in HP times danger."""
        if self._is_won is None:
            friends, foes = self.situation.friends(), [foe for _, foe in self.situation.foes]
            ours, theirs = [sum(map(_HP, side)) * sum(map(self.danger, side)) for side in (friends, foes)]
            self._is_won = ours > 8 * theirs
        return self._is_won

    def can_engage(self) -> bool:
        """Return whether the user could bring a foe within reach of its usual attack in this turn."""
        turn = self.state.turns.get(self.user.id)
        return self._nearest[self.user.id] <= self._own.range + (squares_left(self.state, turn) if turn else 0)

    def is_pointless(self, power: Power) -> bool:
        """Return whether the power is useless now at any aim. This is a quick filter, and most powers usually are."""
        parts = _parts(power)
        if self._nearest[self.user.id] > parts.needs_foe_within:
            return True
        if parts.always_matters:
            return False
        for result in parts.may_matter:  # noqa: SIM110 - a generator takes three times as long
            if self._may_matter(power, result):
                return False
        return True

    def _may_matter(self, power: Power, result: Result) -> bool:
        user, situation = self.user, self.situation
        match result:
            case Heal() | Revive():
                most = 0.5 if isinstance(result, Heal) else 0
                is_own = power.aim == "self" and power.area == "none"
                if user.hp <= most * user.full_hp:
                    return True
                return not is_own and any(u.hp <= most * u.full_hp for u in situation.friends_by_health()[:1])
            case Lift():
                return any(each.is_called(result.effect) for u in situation.fighters for each in u.effects)
            case Wall():
                return not self.state.board.raised
            case Teleport() if power.aim != "unit":
                return _placing(self._nearest[user.id], self._own.range) < 0
        return True

    def for_user(self, unit: Unit, benefit: float) -> float:
        """Return what a benefit to any unit is worth to the user. Harm to a friend or a bystander counts double."""
        if self.user.is_enemy_of(unit):
            return -benefit
        return benefit * (2 if benefit < 0 else unit.side == self.user.side)

    def worth(self, using: Using, volleys: Sequence[Volley]) -> float:
        power, units, total = using.power, self.state.units, 0.0
        best = 0.0 if volleys and volleys[0].caught else 1.0
        # The HP that each is left with, so that beams do not count it twice.
        left: dict[str, float] = {}
        for_caught, for_user, _, _, _ = _parts(power)
        user, hit_chance = self.user, self.situation.hit_chance
        for volley in volleys:
            for key in volley.caught:
                unit = units[key]
                # The chance is slow to guess, and so is left until something depends on it.
                chance = 1.0 if unit is user else hit_chance(unit, power) if for_user else None
                best = chance if chance and chance > best else best
                for result, halved in for_caught:
                    if goes_to(volley, result, key) and (benefit := self._benefit(using, result, unit, left)):
                        chance = hit_chance(unit, power) if chance is None else chance
                        total += ((1 + chance) / 2 if halved else _share(result, chance)) * self.for_user(unit, benefit)
        for result in for_user:
            if result.ONCE:
                total += _share(result, best) * self._conjured(using, result, volleys)
            else:
                total += _share(result, best) * self.for_user(user, self._benefit(using, result, user, left))
        if power.concentration and user.concentrating:
            self._sustained = self._sustained or self._sustained_worth()
            total -= self._sustained
        return total - power.hp_cost * (2 if power.hp_cost * 2 > user.hp else 0.7)

    def _sustained_worth(self) -> float:
        """Return the worth of all that would end with the user's concentration (R10)."""
        state, key, total = self.state, self.user.id, 0.0
        for unit in map(state.units.__getitem__, occupancy(state.units).watched):
            kept = [each for each in unit.effects if each.sustainer == key and not each.lent_by and unit.standing]
            total += sum(self.for_user(unit, self._effect_worth(each, unit, _turns(each))) for each in kept)
            if unit.standing and unit.summoned and unit.summoned.sustained and unit.summoned.by == key:
                total += _HORIZON * self.danger(unit) + unit.hp / 3
        for zone in state.zones:
            if zone.effect.sustainer == key:
                total += self._zone_worth(zone.effect, caught_units(state, zone.template), 2)
        # A wall, or a zone that is empty now, may still come to count.
        return max(total, 0.5 * self._own.danger)

    def _counts(self, using: Using, result: Result, unit: Unit) -> bool:
        """Return whether a result's circumstances hold now. One for the user is judged against its first target."""
        target = next(iter(using.targets), "") if unit is self.user else unit.id
        return hold(self.state, result.only_if, self.user, Attempt(self.user.id, target, using.power), using.power.name)

    def _benefit(self, using: Using, result: AnyResult, unit: Unit, left: dict[str, float]) -> float:
        hp = left.get(unit.id, unit.hp)
        if not (hp > 0 or (not unit.hp and reaches(self.game.damage, unit, [result]))):
            return 0.0
        if result.only_if and not self._counts(using, result, unit):
            return 0.0
        match result:
            case Damage():
                rules = self.game.damage
                dealt = round(mean_of(result.dice)) + rules.bonus(self.user, result.type)
                if result.plus:
                    dealt += round(_amount(using.power, result.plus) * result.share / 100)
                if dealt > 0 and not unit.may_resist:
                    # Fast path: only armour comes off.
                    dealt = rules.past_armour(unit, dealt, rules.type_of(result.type))[0]
                else:
                    attempt = Attempt(self.user.id, unit.id, using.power, damage_types=(rules.type_of(result.type),))
                    dealt = damage_to(rules, unit, Roll(dealt), result.type, holding(self.state, unit, attempt)).amount
                if result.type in rules.diverted:
                    return -0.3 * dealt
                left[unit.id] = hp - dealt
                ends_something = dealt >= hp or (dealt and unit.concentrating)
                return -min(hp, dealt) - (0.5 * self.danger(unit) if ends_something else 0)
            case Heal() | Revive():
                full = unit.full_hp
                amount = full * result.percent / 100 + (mean_of(result.dice) if isinstance(result, Heal) else 1)
                if isinstance(result, Heal):
                    amount += _amount(using.power, result.plus) * result.share / 100
                elif hp:
                    return 0.0
                left[unit.id] = hp + (healed := min(full - hp, amount))
                # Healing can wait until it is needed, and is then worth more than a blow.
                urgency = 0.0 if hp * 2 > full else 1.5 if hp * 3 > full else 2.5
                return healed * urgency + (0 if hp else 2 * self.danger(unit))
            case Give():
                known = unit.effects and any(effect.name == result.effect.name for effect in unit.effects)
                if known or unit.is_immune_to(result.effect.name) or unit.hp > (mean_of(result.pool) or unit.hp):
                    return 0.0
                worth = self._effect_worth(result.effect, unit, _turns(result.effect, result.turns))
                for each in result.effect.rolls:
                    worth += _amount(using.power, each.damage_from) * (-1 if each.rolls == "against" else 1)
                return worth
            case Lift():
                lifted = (
                    e for e in listed_effects(unit.effects) if e.is_called(result.effect) and not (e.lent_by or e.trait)
                )
                return -sum(self._effect_worth(effect, unit, _turns(effect)) for effect in lifted)
            case Save():
                return self._save_worth(using, result, unit, left)
            case Interrupt():
                return -1.5 * self.danger(unit) if self.rules.is_casting(unit) else 0.0
            case Refresh():
                waits = sorted(unit.cooldowns.values(), reverse=True)[: result.count]
                return 0.8 * self.danger(unit) * sum(rounds > 1 for rounds in waits)
            case ChangeCounter():
                return self._counter_worth(result, unit)
            case Push() | Pull() | Teleport():
                return self._move_worth(using, result, unit)
            case ExtraAttack():
                return self.danger(unit) * (self._nearest_enemy(unit) <= self._own.range)
            case LayZone() | Wall() | Summon() | MoveZone() | Dispel():
                # These happen once, and `_conjured` weighs them.
                return 0.0
            case BreakFree():
                holds = [each for each in unit.acting if each.escape]
                tied = [each for each in unit.acting if each in holds or any(h.name == each.ends_with for h in holds)]
                return -0.5 * sum(self._effect_worth(each, unit, 2) for each in tied)
            case ExtraAction():
                return self.danger(unit) if self._nearest_enemy(unit) <= threat_of(unit.sheet, self.game).range else 0.0
            case ExtraDice() | Alter() | Leave() | Avert() | Climb() | Halve() | Pace() | Check():
                # The bot sees no gain in these by themselves.
                return 0.0
            case _:
                assert_never(result)

    def _save_worth(self, using: Using, save: Save, unit: Unit, left: dict[str, float]) -> float:
        inner, total = using.but(power=save.as_power(using.power)), 0.0
        fails = failure_chance(self.state, unit, save.against, save.difficulty)
        for each in results_of(inner.power):
            if each.to != "user" or unit is self.user:
                share = (1 + fails) / 2 if is_halved(inner.power, each) else _share(each, fails)
                total += share * self._benefit(inner, each, unit, dict(left))
        return total

    def _effect_worth(self, effect: Effect, unit: Unit, turns: float) -> float:
        """Return an effect's worth to its bearer's side."""
        worth = self._aura_worth(effect, unit, turns) if effect.aura else self._workings_worth(effect, unit, turns)
        return worth + (self._light_worth(effect.light, unit) if effect.light else 0)

    def _aura_worth(self, aura: Effect, bearer: Unit, turns: float) -> float:
        """Return an aura's worth to its bearer's side. Units just outside count half, as they may well move in."""
        total = 0.0
        for unit in self.situation.fighters:
            if not (unit.hp and is_meant_for(aura, bearer, unit)):
                continue
            if (away := gap(self.state, bearer, unit)) > 2 * aura.aura or not unit.standing:
                continue
            if not any(each.lent_by not in ("", bearer.id) and each.is_called(aura.name) for each in unit.effects):
                side = -1 if bearer.is_enemy_of(unit) else unit.side == bearer.side
                inside = self._workings_worth(aura, unit, turns) - turns * entry_damage(aura) * (unit is not bearer)
                total += side * (1 if away <= aura.aura else 0.5) * inside
        return total

    def _light_worth(self, radius: int, bearer: Unit) -> float:
        """Return a light's worth.

        It is small, as the dark only warns (X8), so the bot spends only spare actions on it.
        """
        state = self.state
        near = (u for u in self.situation.fighters if u.standing and gap(state, bearer, u) <= radius)
        shows_a_foe = any(bearer.is_enemy_of(unit) and is_in_the_dark(state, bearer, unit) for unit in near)
        return 0.2 * self.danger(bearer) if shows_a_foe else 0.0

    def _workings_worth(self, effect: Effect, unit: Unit, turns: float) -> float:
        threat = threat_of(unit.sheet, self.game)
        danger, workings = threat.danger, workings_of(effect, unit.sheet, self.game)
        healing = min(workings.healing, (unit.full_hp - unit.hp) / turns)
        each_turn = healing + min(0, effect.hp) - workings.damage + 0.3 * danger * workings.ticks
        boons = workings.boons + ("undying" in effect.boons and unit.hp * 3 < unit.full_hp)
        barred = self._barred_share(effect, unit, threat.range) if effect.bars else 0
        each_turn += danger * (workings.numbers + boons - barred) + workings.extra_damage
        if effect.powers and not effect.hold:
            each_turn += granted_worth(effect, danger)
        # An effect on a unit that is about to fall will not last.
        turns = min(turns, 1.0 if effect.until_attack else _HORIZON, 1 + unit.hp / self._own.danger)
        return each_turn * turns + workings.shield + 0.8 * max(-unit.hp, workings.hp)

    def _barred_share(self, effect: Effect, unit: Unit, reach: int) -> float:
        """Return the share of a unit's danger that an effect's bars take away."""
        stopped = {
            "act": 1.0,
            "action": 1.0,
            "react": 0.1,
            "attack": 1.0,
            "heal": 0.0,
            "cast": 0.4 * bool(unit.sheet.repertoire),
            "ability": 0.2 * bool(unit.sheet.repertoire),
            "ranged": 0.7 * (reach > 1),
            "move": 0.15 if "move" in effect.bars and self._nearest_enemy(unit) <= reach else 0.8,
        }
        return min(1.0, sum(stopped[bar] for bar in effect.bars))

    def _counter_worth(self, change: ChangeCounter, unit: Unit) -> float:
        prices = [
            cost.count for power in unit.sheet.repertoire for cost in power.costs if cost.counter == change.counter
        ]
        has = unit.counters.get(change.counter, 0)
        if not prices or has >= 3 * min(prices):
            return 0.0
        uses = max(-has, mean_of(change.by)) / min(prices)
        return 0.0 if uses > 0 and has >= min(prices) else min(2.0, uses) * 0.7 * self.danger(unit)

    def _nearest_enemy(self, unit: Unit, at: Square | None = None) -> int:
        if at is None and unit.id in self._nearest:
            return self._nearest[unit.id]
        if unit.side not in self._enemies:
            self._enemies[unit.side] = foes_of(self.state, unit.side)
        nearest = self._enemies[unit.side].nearest(at or unit.at, unit.size, 1)
        away = nearest[0][0] if nearest else 0
        return away if at else self._nearest.setdefault(unit.id, away)

    def _move_worth(self, using: Using, result: Push | Pull | Teleport, unit: Unit) -> float:
        if unit.at is None or self.user.at is None:
            return 0.0
        now, (danger, reach) = self._nearest_enemy(unit), threat_of(unit.sheet, self.game)
        if isinstance(result, Teleport):
            then = self._nearest_enemy(unit, using.at)
        else:
            then = now + result.squares if isinstance(result, Push) else max(1, now - result.squares)
        # A foe that is pulled within reach can be hit.
        brought = isinstance(result, Pull) and then <= self._own.range < gap(self.state, self.user, unit)
        return -0.8 * self._own.danger if brought else (_placing(then, reach) - _placing(now, reach)) * danger

    def _zone_worth(self, effect: Effect, inside: Container[str], turns: int) -> float:
        units, harm = (unit for unit in self.state.units.values() if unit.id in inside), turns * entry_damage(effect)
        return sum(self.for_user(unit, self._effect_worth(effect, unit, turns) - harm) for unit in units)

    def _conjured(self, using: Using, result: Result, volleys: Sequence[Volley]) -> float:
        state, user = self.state, self.user
        match result:
            case Summon():
                summons = filter(_SUMMONED, state.units.values())
                called = len([u for u in summons if u.summoned and u.summoned.by == user.id and u.standing])
                worth = (
                    threat_of(result.sheet, self.game).danger * min(result.rounds or _HORIZON, _HORIZON)
                    + result.sheet.hp / 3
                )
                # With a common action that summons, each of the summoned would call more without end.
                return worth * result.count if called < _HORIZON and not user.summoned else 0.0
            case LayZone() if all(zone.effect.name != result.effect.name for zone in state.zones):
                inside = {key for volley in volleys for area in volley.areas for key in caught_units(state, area)}
                return self._zone_worth(result.effect, inside, min(result.rounds or 2, 2))
            case Wall() if using.at and using.to:
                foes = [foe for _, foe in self.situation.foes]
                shut_out = [
                    foe
                    for foe in foes
                    if foe.at and user.at and _parts_them(using.at, using.to, user.at, user.size, foe.at, foe.size)
                ]
                # With nobody left on this side, a wall only puts the fight off.
                useful = len(shut_out) < len(foes) or user.hp * 2 < user.sheet.hp
                return 0.8 * sum(map(self.danger, shut_out)) * useful
        return 0.0


def _amount(power: Power, which: Amount) -> float:
    """Return roughly the HP that the power pays, or the damage that it deals (R13)."""
    return power.hp_cost if which == "paid" else mean_damage(power) if which else 0


def _placing(away: int, reach: int) -> float:
    """Score a unit's position: 0 if it can reach an enemy and, if it fights at range, has none adjacent. Else less."""
    return -min(1.0, 0.4 + (away - reach) / 10) if away > reach else -0.5 if reach > 3 and away <= 1 else 0.0


@lru_cache(maxsize=1_024)
def _parts_them(start: Square, end: Square, one: Square, one_size: int, other: Square, other_size: int) -> bool:
    """Return whether a wall between two corners crosses the line between the middles of two footprints."""
    way = (one[0] + one_size / 2, one[1] + one_size / 2, other[0] + other_size / 2, other[1] + other_size / 2)
    return touches(*fine([(*start, *end), way]))


def _share(result: Result, chance: float) -> float:
    return 1.0 if result.on == "always" else chance if result.on == "hit" else 1 - chance


def _turns(effect: Effect, rolled: str = "") -> float:
    most = 1.5 if effect.until_hurt else 2 if effect.ends_on_save else _HORIZON
    if rolled or effect.lasts == "turns":
        return max(0.1, min(most, mean_of(rolled) if rolled else effect.turns))
    return most if effect.lasts in ENDURING else 1

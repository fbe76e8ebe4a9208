"""The bot, which plays every game. It only guesses at worth: the plans say what is allowed."""

from __future__ import annotations

from functools import lru_cache, partial
from itertools import chain
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ..commands.deeds import EndTurn
from ..kernel.command import Command
from ..kernel.game import AnyGame, game_of
from ..kernel.offers import Offer
from ..kernel.tactics import Means, PlainDeed
from ..model.powers import MELEE_REACH
from ..model.state import Encounter
from ..model.units import Sheet, Unit
from ..records import cached
from ..rules.powers.aims import reach_of_power
from ..rules.powers.routines import is_paid_for
from .choosing import attack_offer, best_power, may_act_for_free, payable_powers
from .footwork import better_post, dashes, get_up, match_height, provokes, safer
from .situation import UNARMED, Situation
from .threats import rest_of_routine

# A free attack is weighed as if it had this price, so that it comes before any other.
_FREE = 0.25
# With no foe in reach, an action is worth this share of a blow: it would only close in.
_IDLE = 0.2
_POWERS, _STRENGTH = attrgetter("powers"), attrgetter("power")
_end_turn = lru_cache(maxsize=256)(EndTurn)


def next_command(state: Encounter, unit: Unit) -> Command:
    """Return what the bot does next with a unit whose turn is open."""
    if not unit.hp:
        return _end_turn(unit.id)
    game = game_of(state)
    tactics = game.tactics
    if duty := tactics.duty(state, unit):
        return duty
    if tactics.is_spent(state, unit) and not may_act_for_free(state, unit):
        return _end_turn(unit.id)
    return _Choice(game, state, unit).command() or _end_turn(unit.id)


class _Blow(NamedTuple):
    """A plain attack with its price, its target and the damage to expect."""

    offer: Offer
    price: float
    foe: Unit
    damage: float


class _Choice:
    """A single decision of the bot."""

    def __init__(self, game: AnyGame, state: Encounter, unit: Unit) -> None:
        tactics = game.tactics
        self.state, self.unit, self.tactics, self.damage = state, unit, tactics, game.damage
        self.means: Means = tactics.means(state, unit)
        self.attacks: list[PlainDeed] = []
        self.heals: list[Offer] = []
        self.affordable: list[tuple[PlainDeed, float]] = []
        self.weapon = UNARMED
        for deed in tactics.plain_deeds(unit):
            if deed.offer.role == "attack":
                self.attacks.append(deed)
                if deed.offer.power > self.weapon.power or self.weapon is UNARMED:
                    self.weapon = deed.offer
                if unit.sheet.routines and is_paid_for(state.turns.get(unit.id), deed.power.name):
                    self.affordable.append((deed, 0))
                elif (price := tactics.price(state, unit, deed.power)) != inf:
                    self.affordable.append((deed, price))
            elif deed.offer.role == "heal":
                self.heals.append(deed.offer)
        has_powers = (
            unit.sheet.repertoire or state.settings.actions or (unit.effects and any(map(_POWERS, unit.effects)))
        )
        self.powers = payable_powers(game, state, unit) if has_powers else []
        self._aimed: list[_Blow] | None = None
        self._worth = 0.0

    def command(self) -> Command | None:
        """Return the first thing worth doing, or None to end the turn."""
        actions, move, has_attacked = self.means
        if not (actions or self.affordable or self.powers or move != inf):
            return None
        situation = self.situation = Situation(self.state, self.unit)
        if self.unit.effects and (rise := get_up(situation, self.powers)):
            return rise
        if actions and self.heals and (heal := situation.healing(self.heals)):
            return heal
        weapon = self.weapon
        main = self._main_attack(weapon) if actions and self.powers else weapon
        if self.unit.sheet.routines:
            main = _within_routine(main, self.unit.sheet)
        spare = actions - move
        if spare > move and not self.state.turns[self.unit.id].moved and (away := self._step_aside(main, weapon)):
            return away
        if actions and not move and not situation.can_reach(main) and (closer := self._close_in(main, weapon)):
            return closer
        # Powers were weighed before the turn's first blow. They are weighed again once no blow is left to strike.
        again = self._best_attack() if has_attacked and self.powers else None
        if (
            self.powers
            and not again
            and (use := best_power(situation, self.powers, partial(self._action_worth, weapon)))
        ):
            return use
        # A weak attack from afar is not worth the actions that would close in for a strong one.
        if move and spare > 0 and not situation.can_reach(main) and (closer := self._close_in(main, weapon, True)):
            return closer
        return again or self._best_attack() or self._approach(main, weapon) or self._fallback()

    def _step_aside(self, main: Offer, weapon: Offer) -> Command | None:
        """Return a move before the attack: out of a foe's reach, or to a square that is better to attack from."""
        situation = self.situation
        if (away := situation.keep_range(main)) and not provokes(self.state, away):
            return away
        # A better square is worth only a move that costs nothing, and is looked for once in a turn.
        if self.means.move or self.means.has_attacked or not situation.minds_position:
            return None
        plain = (deed.power for deed in self.attacks if deed.offer is weapon and main.key == weapon.key)
        attack = next(plain, None) or next((power for power, _ in self.powers if power.name == main.key), None)
        return better_post(situation, attack, situation.range_of(main)) if attack and attack.check else None

    def _close_in(self, offer: Offer, weapon: Offer, only_to_arrive: bool = False) -> Command | None:
        """Return a move towards a foe. It provokes only if there is no safe one, and nobody to strike from here."""
        situation = self.situation
        if self.unit.granted("flying") and (flight := match_height(situation, situation.range_of(offer))):
            return flight
        move = situation.close_in(offer, only_to_arrive)
        if move and provokes(self.state, move):
            return safer(situation, situation.range_of(offer)) or (None if situation.can_reach(weapon) else move)
        return move

    def _main_attack(self, weapon: Offer) -> Offer:
        """Return the attack that does most for its price, and so decides where the unit wants to stand."""
        best, most = weapon, weapon.power
        for power, price in self.powers:
            offer = attack_offer(power, self.unit.id)
            if offer and offer.power * 2 > most and (worth := offer.power / (price or 1)) > most:
                best, most = offer, worth
        return best

    def _blows(self) -> list[_Blow]:
        """Return each plain attack that would do damage, aimed at its best target in line. None is planned yet."""
        if self._aimed is None:
            self._aimed = []
            for deed, price in self.affordable:
                aimed = self.situation.target(deed.offer, partial(self._share, deed))
                if aimed and aimed[1] > 0 and not self.situation.is_barred(deed.power):
                    rest = rest_of_routine(self.state, self.unit, deed.power.name) if self.unit.sheet.routines else 0
                    self._aimed.append(_Blow(deed.offer, price, aimed[0], aimed[1] + rest))
        return self._aimed

    def _best_attack(self) -> Command | None:
        """Return the allowed plain attack that does most for its price."""
        blows = self._blows() if self.affordable else ()
        for blow in sorted(blows, key=_value, reverse=True) if len(blows) > 1 else blows:
            if self.situation.allows(command := _aimed(blow.offer, blow.foe.id)):
                return command
        return None

    def _share(self, deed: PlainDeed, foe: Unit) -> float:
        """Return roughly how much of an attack's damage gets through to a foe."""
        mean = max(1, round(deed.offer.power))
        through = self.damage.past_armour(foe, mean, self.damage.types[0])[0] / mean
        return self.situation.hit_chance(foe, deed.power) * max(0.05, through)

    def _action_worth(self, weapon: Offer) -> float:
        """Return the damage that one action would buy if it were spent on plain attacks."""
        if not self._worth:
            each = [blow.damage / max(1, blow.price) for blow in self._blows()]
            self._worth = max(each) if each else _IDLE * weapon.power or _IDLE
        return self._worth

    def _approach(self, main: Offer, weapon: Offer) -> Command | None:
        situation = self.situation
        if self.means.move == inf:
            is_held_up = self.state.board.portals and self.means.actions and not situation.can_reach(weapon)
            return situation.door_at_hand() if is_held_up else None
        # Once it has acted, only a unit that fights at close quarters walks on.
        if not (self.means.actions or self._has_routine or self._fights_close(weapon)):
            return None
        # A power that is in range, but not worth using, is no reason to hang back.
        wanted = weapon if situation.can_reach(main) else main
        return None if situation.can_reach(wanted) else self._close_in(wanted, weapon)

    def _fights_close(self, weapon: Offer) -> bool:
        """Return whether the best attack that the unit can make at will is one at close quarters."""
        power = _best_at_will(self.unit.sheet)
        return ((power if power and power.power > weapon.power else weapon).range or 0) <= 1

    @property
    def _has_routine(self) -> bool:
        return self.state.turns[self.unit.id].routine is not None

    def _fallback(self) -> Command | None:
        runs = dashes(self.situation, self.powers) if self.powers else ()
        fallbacks = chain(self.tactics.fallbacks(self.state, self.unit), runs)
        return next(filter(self.situation.allows, fallbacks), None)


@cached
def _best_at_will(sheet: Sheet) -> Offer | None:
    at_will = (each for each in sheet.repertoire if not (each.is_limited or each.trigger))
    return max(filter(None, (attack_offer(each, "") for each in at_will)), key=_STRENGTH, default=None)


@cached
def _within_routine(attack: Offer, sheet: Sheet) -> Offer:
    """Return a melee attack with a range at which all of its routine reaches, as claws are shorter than a bite."""
    reach = attack.range
    if reach is None or reach > MELEE_REACH:
        return attack
    for part in (part for routine in sheet.routines if routine.gives(attack.label) for part in routine.parts):
        if powers := list(filter(None, map(sheet.power_named, part.powers))):
            reach = min(reach, max(reach_of_power(power) or reach for power in powers))
    return attack.but(range=reach)


@cached
def _aimed(offer: Offer, target: str) -> Command:
    return offer.aimed(target)


def _value(blow: _Blow) -> float:
    return blow.damage / (blow.price or _FREE)

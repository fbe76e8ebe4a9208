"""A bot chooses a power and its aim, from the power's results alone."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from math import inf
from operator import attrgetter, itemgetter

from .. import limits
from ..board import Square, distance
from ..board.lines import in_line
from ..commands.powers import Use
from ..kernel.cues import Attempt
from ..kernel.game import AnyGame
from ..kernel.offers import Offer
from ..model.occupancy import occupancy
from ..model.powers import Power, Using
from ..model.state import Encounter, Settings
from ..model.units import Sheet, Unit
from ..records import cached
from ..rules.circumstances import hold
from ..rules.movement import occupied
from ..rules.positions import gap
from ..rules.powers.aims import reach_of_power, volleys
from ..rules.powers.paying import as_paid, further_powers, with_strike
from ..rules.powers.resolution import Volley
from ..rules.powers.results import (
    Alter,
    Damage,
    ExtraAction,
    ExtraAttack,
    ExtraDice,
    Give,
    Heal,
    Revive,
    Summon,
    Teleport,
    Wall,
)
from ..rules.powers.supplies import is_ready
from .foes import BoundedCache
from .situation import Situation
from .threats import mean_damage, rest_of_routine
from .worth import Appraiser

# How many units are tried as a power's target.
_TRIES = 4
_LEAST_WORTH = 0.5
# How much better than a plain deed a power must be: one that cools down, and one that runs out.
_FOR_A_COOLDOWN, _FOR_A_USE = 1.1, 1.4
_ID = attrgetter("id")
_COMPASS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


# A power, and its price in actions.
Priced = tuple[Power, float]
# An aim, and whom it would catch.
Trial = tuple[Using, list[Volley]]


def payable_powers(game: AnyGame, state: Encounter, unit: Unit) -> list[Priced]:
    """Return the powers that a bot may use now, each with its price."""
    turn, price_of, shaped = state.turns.get(unit.id), game.tactics.price, game.powers.shaped
    used, routine, payable = turn.powers if turn else (), turn.routine if turn else None, []
    ready = _supplies(unit.sheet).ready(unit)
    if (unit.effects or state.settings.actions) and (further := further_powers(state, unit)):
        ready = ready + [each for each in _considered(further, state.settings) if is_ready(unit, each)]
    for power in ready:
        if routine and routine.gives(power.name):
            price = 0.0
        elif (used and _is_spent(power, used)) or (price := price_of(state, unit, power)) == inf:
            continue
        if (
            power.needs
            and power.aim == "self"
            and not hold(state, power.needs, unit, Attempt(unit.id, "", power), power.name)
        ):
            continue
        if not (power.strikes or power.higher or power.hp_share):
            payable.append((shaped(unit, power), price))
        elif filled := with_strike(state, unit, power) if power.strikes else power:
            payable.append((shaped(unit, as_paid(unit, filled)), price))
    return payable


@cached(keep=32)
def _considered(powers: Sequence[Power], settings: Settings) -> list[Power]:
    """Return those of some powers that are not on its sheet that a bot considers."""

    def only_delays(power: Power) -> bool:
        # A common action that only leaves a brief effect, such as a dodge, would keep it from closing in.
        is_brief = (isinstance(e, Give) and e.effect.lasts in ("next-turn", "giver-turn") for e in power.results)
        return all(is_brief) and power in settings.actions and not (power.needs and power.aim == "self")

    return [each for each in powers if not (each.trigger or each.contest or only_delays(each))]


def may_act_for_free(state: Encounter, unit: Unit) -> bool:
    """Return False if the unit has neither a free power nor a routine, which could give it a deed at no price."""
    for effect in unit.effects:
        if effect.powers:
            return True
    return bool(state.settings.actions or unit.sheet.routines) or _supplies(unit.sheet).has_free_power


def _is_spent(power: Power, used: Sequence[str]) -> bool:
    """Return whether a power that is free, or may pay for itself, was used in this turn. It could go on without end."""
    return power.name in used and (power.price == "free" or power.has(ExtraAction, ExtraAttack))


class _Supplies:
    """A cache of which of a sheet's powers are ready as deeds, by what its unit has spent."""

    def __init__(self, sheet: Sheet) -> None:
        self._deeds = [power for power in sheet.repertoire if not (power.trigger or power.contest)]
        self.has_free_power = any(power.price == "free" for power in self._deeds)
        self._enough_hp = 1 + max((power.hp_cost * 100 // (100 - power.hp_share) for power in self._deeds), default=0)
        self._known: BoundedCache[Hashable, list[Power]] = BoundedCache()

    def ready(self, unit: Unit) -> list[Power]:
        # The None keeps a used power apart from a counter of the same name.
        key = (*unit.cooldowns, min(unit.hp, self._enough_hp), *unit.used.items(), None, *unit.stock.items())
        found = self._known.get(key)
        if found is None:
            found = self._known.keep(key, [power for power in self._deeds if is_ready(unit, power)])
        return found


@cached
def _supplies(sheet: Sheet) -> _Supplies:
    return _Supplies(sheet)


@cached
def attack_offer(power: Power, unit: str) -> Offer | None:
    """Return enough of an offer to choose where to stand, if the power attacks."""
    if power.meant_for != "foe" or not (harm := mean_damage(power)):
        return None
    return Offer(power.name, power.name, Use(unit, power.name), "", "foe", range=reach_of_power(power), power=harm)


def best_power(situation: Situation, powers: Sequence[Priced], action_worth: Callable[[], float]) -> Use | None:
    """Return the best use of a power, if any is worth its price. `action_worth` returns what else an action buys."""
    unit, appraiser = situation.unit, Appraiser(situation)
    options: list[tuple[float, Using]] = []
    has_a_routine_to_use = unit.sheet.routines and appraiser.can_engage()
    for power, actions in powers:
        # A power that waits for a later deed is worth what it will add to that deed.
        judged = power if power.results else _as_added(unit.sheet.power_named(power.name) or power)
        if appraiser.is_pointless(judged) or (unit.effects and situation.is_barred(power)):
            continue
        runs_out = bool(power.uses or power.costs)
        if runs_out and can_wait(appraiser, power):
            continue
        rest = rest_of_routine(situation.state, unit, power.name) if has_a_routine_to_use else 0
        least = max(0, _LEAST_WORTH - rest)
        if not (worths := [pair for pair in _appraised(appraiser, judged) if pair[0] > least]):
            continue
        margin = _FOR_A_USE if runs_out else _FOR_A_COOLDOWN if power.cooldown or power.recharge else 1
        price = max(_LEAST_WORTH, (actions and actions * action_worth()) * margin)
        options += [(worth + rest - price, using) for worth, using in worths if worth + rest > price]
    options.sort(key=itemgetter(0), reverse=True)
    for _, using in options:
        if situation.allows(use := _use(using, unit.id)):
            return use
    return None


@cached
def _use(using: Using, by: str) -> Use:
    # A power that an effect or the game gives is used by its name, like one of the sheet's.
    return Use(by, using.power.name, "", using.at, using.targets, using.to, using.caught)


@cached
def _as_added(power: Power) -> Power:
    """Return a stand-in for a power that joins a later spell, with its extra dice as damage to a unit."""
    results = (Damage(each.dice) if isinstance(each, ExtraDice) else each for each in power.results)
    return power.but(aim="unit", results=tuple(results))


def can_wait(appraiser: Appraiser, power: Power) -> bool:
    """Return whether to save a power for a later fight, because this one is as good as won."""
    comes_back = power.per in ("fight", "turn") and not power.costs
    return not (comes_back or power.has(Heal, Revive)) and appraiser.is_as_good_as_won()


def _targets(appraiser: Appraiser, power: Power) -> list[Unit]:
    situation, user = appraiser.situation, appraiser.user
    reach = reach_of_power(power)
    if reach is not None and power.aim == "square" and power.area != "none" and not power.is_pointed:
        reach += power.area_size
    chosen: list[Unit] = []
    meant_for, most = power.meant_for, max(_TRIES, power.count)
    if meant_for != "friend":
        near = situation.nearest_foes(most)
        chosen += [foe for away, foe in near if reach is None or away <= reach]
    if meant_for != "foe":
        friends = situation.friends_by_health()
        if reach is None:
            chosen += friends[:most]
        else:
            chosen += islice((unit for unit in friends if gap(situation.state, user, unit) <= reach), most)
    # A crowd is near its nearest members, and an area is slow to lay out.
    return chosen if power.area == "none" else chosen[: _TRIES - 1]


def _appraised(appraiser: Appraiser, power: Power) -> list[tuple[float, Using]]:
    """Return the aims to try, each after its worth."""
    state, user = appraiser.state, appraiser.user
    found = [(appraiser.worth(using, caught), using) for using, caught in _trials(power).now(appraiser)]
    if power.count > 1 and power.aim == "unit" and len(found) > 1 and not power.has(Wall, Teleport):
        ranked = sorted(found, key=itemgetter(0), reverse=True)
        good = [using.targets[0] for worth, using in ranked if worth > 0][: power.count]
        for some in dict.fromkeys((tuple(good), tuple(good[:2]))):
            using = Using(power, (some * power.count)[: power.count] if power.beams else some)
            found.append((appraiser.worth(using, volleys(state, user, using)), using))
    return found


class _Trials:
    """A cache of a power's aims with their volleys, as bots meet the same positions fight after fight."""

    def __init__(self, power: Power) -> None:
        self._power = power
        self._known: BoundedCache[Hashable, list[Trial]] = BoundedCache(512)
        is_placed = power.has(Wall) or (power.aim != "unit" and power.has(Teleport))
        self._has_targets = not (is_placed or (power.aim == "self" and power.area == "none"))
        self._uses_squares = power.area != "none" or power.aim == "square" or power.has(Wall, Teleport)
        # An area may catch the fallen, whose squares are not in the key.
        self._is_cached = not (self._uses_squares and power.has(Heal, Revive))
        self._needs_line = power.aim == "unit" and power.count == 1 and not self._uses_squares

    def now(self, appraiser: Appraiser) -> list[Trial]:
        situation, state, user, power = appraiser.situation, appraiser.state, appraiser.user, self._power
        targets = _targets(appraiser, power) if self._has_targets else []
        if self._needs_line:
            targets = [unit for unit in targets if unit is user or situation.can_aim_at(unit)]
        if self._uses_squares:
            places = [(unit.id, unit.at, unit.side, unit.sheet.size) for unit in (user, *targets)]
            key: Hashable = (
                situation.foe_index,
                *occupancy(state.units).bands().items(),
                *places,
                appraiser.oddly_placed(),
            )
        else:
            key = (user.id, *map(_ID, targets))
        found = self._known.get(key)
        if found is None:
            found = [(using, volleys(state, user, using)) for using in _aims(appraiser, power, targets)]
            if self._is_cached:
                self._known.keep(key, found)
        return found


@cached
def _trials(power: Power) -> _Trials:
    return _Trials(power)


def _aims(appraiser: Appraiser, power: Power, units: list[Unit]) -> Iterator[Using]:
    state, user = appraiser.state, appraiser.user
    if power.has(Wall):
        yield from _walls(appraiser, power)
    elif power.has(Teleport):
        for targets in [(unit.id,) for unit in units[:2]] if power.aim == "unit" else [()]:
            yield from (Using(power, targets, at) for at in _landings(appraiser, power))
    elif user.at is None and power.area != "none":
        # Off the mat a GM says who is caught, and two is a fair guess.
        caught = tuple(unit.id for unit in units[:2])
        yield Using(power, caught[:1] if power.aim == "unit" else (), caught=caught)
    elif power.aim == "self" or (power.aim == "square" and user.at is None):
        yield Using(power)
    elif power.aim == "square":
        units = units or [foe for _, foe in appraiser.situation.nearest_foes(1) if power.has(Summon)]
        squares = (_towards(state, user, unit.at, power) for unit in units if unit.at)
        # A cone or a line takes only its direction from the square, and what is altered may itself block the line.
        needs_line = not power.is_pointed and not power.has(Alter)
        for at in dict.fromkeys(squares):
            if not (needs_line and user.at) or in_line(state.board, user.at, at, user.size):
                yield Using(power, at=at)
    else:
        yield from (Using(power, (unit.id,) * (power.count if power.beams else 1)) for unit in units)


def _towards(state: Encounter, user: Unit, goal: Square, power: Power) -> Square:
    """Return the goal or, if that is out of range, the farthest square towards it that is in range."""
    assert user.at
    away = distance(user.at, goal, state.settings.diagonals)
    if power.range is None or away <= power.range or power.is_pointed:
        return goal
    x, y = (start + int((end - start) * power.range / away) for start, end in zip(user.at, goal, strict=True))
    return x, y


def _landings(appraiser: Appraiser, power: Power) -> list[Square]:
    """Return squares to try teleporting to: beside the nearest foe, and up to 8 squares off in each direction."""
    state, user, foes = appraiser.state, appraiser.user, appraiser.situation.nearest_foes(1)
    if user.at is None:
        return []
    far, (x, y) = min(8, limits.MAT if power.range is None else power.range), user.at
    squares = [(x + dx * far, y + dy * far) for dx, dy in _COMPASS]
    if foes and (there := foes[0][1].at):
        squares += [(there[0] + dx, there[1] + dy) for dx, dy in _COMPASS]
    inside = dict.fromkeys(state.board.clamped(_towards(state, user, at, power)) for at in squares)
    grid, taken = state.board.grid, occupied(state, user)
    return [at for at in inside if not grid.has(taken, at)]


def _walls(appraiser: Appraiser, power: Power) -> Iterator[Using]:
    """Yield walls to try: each along a grid line, across the way to a foe that is not yet close."""
    state, user = appraiser.state, appraiser.user
    length = next(each.squares for each in power.results if isinstance(each, Wall))
    for away, foe in appraiser.situation.foes[:_TRIES]:
        if user.at and foe.at and away > 2:
            halfway = ((user.at[0] + foe.at[0] + 1) // 2, (user.at[1] + foe.at[1] + 1) // 2)
            x, y = _towards(state, user, halfway, power.but(range=power.range and max(1, power.range - length // 2)))
            upright = abs(foe.at[0] - user.at[0]) > abs(foe.at[1] - user.at[1])
            ends = ((x, y + by) if upright else (x + by, y) for by in (-(length // 2), length - length // 2))
            start, end = ((max(0, min(state.board.columns, a)), max(0, min(state.board.rows, b))) for a, b in ends)
            yield Using(power, at=start, to=end)


def last_resort(state: Encounter, unit: Unit) -> Use | None:
    """Return the best use of a power that a fallen unit can still use, if any (P8)."""
    owner = unit.but(
        sheet=unit.sheet.but(
            repertoire=tuple(each for each in unit.sheet.repertoire if each.while_fallen and not each.trigger)
        )
    )
    state = state.but(units={**state.units, unit.id: owner})
    situation, turn = Situation(state, owner), state.turns.get(unit.id)
    used = turn.powers if turn else ()
    ready = (each for each in owner.sheet.repertoire if is_ready(owner, each) and not _is_spent(each, used))
    return best_power(situation, [(situation.game.powers.shaped(owner, each), 0) for each in ready], lambda: 0)

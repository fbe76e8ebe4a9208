"""The fight as the bot sees it from one unit: its targets and its squares. Every choice is checked by its plan."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import filterfalse, islice, takewhile
from math import inf
from operator import attrgetter

from ..board import Square
from ..board.bits import without
from ..board.footing import Footing
from ..board.lines import in_line
from ..board.reach import Reach, Route
from ..board.shaping import gap_to
from ..board.templates import caught_squares
from ..commands.doors import SetPortal
from ..commands.moving import Move, fear_refusals, move_budget, reachable
from ..kernel.command import Command
from ..kernel.game import AnyGame, game_of
from ..kernel.offers import Offer
from ..kernel.powers import PowerRules
from ..model.occupancy import occupancy
from ..model.powers import Power
from ..model.state import Encounter, Zone
from ..model.units import Unit
from ..records import cached
from ..rules.heights import moved_to
from ..rules.movement import occupied, reach_back_to, reach_of, rough_reach_of
from ..rules.positions import gap
from ..rules.powers.aims import is_for
from ..rules.turns import plan_of
from .chances import Edge, chance_with, edge_of
from .foes import ANYWHERE, foes_of, is_hiding_from, seating

# How many squares are looked at before a search for a good one gives up.
_TRIES = 24
# With more foes than this in range, only so many are weighed as targets: those with the least HP.
_WEIGHED = 5
_HP = attrgetter("hp")
_ANY_RANGE = 1_000
# With a longer walk than this to any foe, a rough way will do.
_FAR = 100
_NO_WAY = Route((), 0)
# What a unit with no plain attack goes by, in choosing where to stand.
UNARMED = Offer("", "", Move(""), "", "foe", range=1)
_move = lru_cache(maxsize=256)(Move)


class Situation:
    """The fight as one unit sees it."""

    def __init__(self, state: Encounter, unit: Unit) -> None:
        self.state, self.unit = state, unit
        self.game: AnyGame = game_of(state)
        self.foe_index = foes_of(state, unit.side, unit)
        self._surroundings: dict[int, int] = {}
        self._edges: dict[Hashable, Edge] = {}
        self._by_health: list[Unit] | None = None
        # The index of foes knows nothing of height, so with any about, its distances are only a lower bound.
        self.has_heights = bool(state.board.levels or unit.altitude or occupancy(state.units).static.fliers)
        self.minds_position = self.game.tactics.minds_position(state)

    @property
    def fighters(self) -> list[Unit]:
        return list(map(self.state.units.__getitem__, seating(self.state.order).ranks))

    @property
    def foes(self) -> list[tuple[int, Unit]]:
        """The foes that the unit may aim at, each with its distance."""
        return self.foes_within(ANYWHERE)

    def foes_within(self, reach: int) -> list[tuple[int, Unit]]:
        unit, units = self.unit, self.state.units
        return [(away, units[key]) for away, key in self.foe_index.within(unit.at, unit.sheet.size, reach)]

    def nearest_foes(self, count: int) -> list[tuple[int, Unit]]:
        """Return up to `count` foes, nearest first. Ties go by the order of play, so no forecast picks on one twin."""
        unit, units, ranks = self.unit, self.state.units, seating(self.state.order).ranks
        near = [(away, ranks[key], key) for away, key in self.foe_index.nearest(unit.at, unit.sheet.size, count)]
        return [(away, units[key]) for away, _, key in sorted(near)[:count]]

    def nearest_foe_away(self) -> int:
        """Return the distance to the nearest foe, or 0 if there is none."""
        nearest = self.foe_index.nearest(self.unit.at, self.unit.sheet.size, 1)
        return nearest[0][0] if nearest else 0

    def friends(self) -> list[Unit]:
        """Return the standing units of this side that are in the order."""
        units, ranks = self.state.units, seating(self.state.order).ranks
        band = occupancy(units).bands().get(self.unit.side)
        return [units[key] for key in band.units if key in ranks] if band else []

    def friends_by_health(self) -> list[Unit]:
        """Return this side's fighters, fallen or not, the most hurt first."""
        if self._by_health is None:
            side, units = self.unit.side, map(self.state.units.__getitem__, seating(self.state.order).ranks)
            friends = [unit for unit in units if unit.side == side and not unit.left]
            self._by_health = sorted(friends, key=lambda unit: unit.hp / unit.full_hp)
        return self._by_health

    def range_of(self, offer: Offer) -> int:
        reach = _ANY_RANGE if offer.range is None else offer.range
        if reach > 1 and ((self.unit.effects and self.unit.barred_from("ranged")) or self._all_foes_hide()):
            return 1
        return reach

    def _all_foes_hide(self) -> bool:
        units = self.state.units
        for key, _, _ in self.foe_index.places:  # noqa: SIM110 - it nearly always ends at the first, and must be quick
            if not (units[key].effects and units[key].in_state("hiding")):
                return False
        return True

    def hit_chance(self, target: Unit, power: Power) -> float:
        """Return roughly the chance that the power's check hits, modifiers and all."""
        state, unit, tactics = self.state, self.unit, self.game.tactics
        is_plain = not (unit.effects or target.effects or power.bonus or power.long_range)
        if not power.check or (is_plain and unit.altitude == target.altitude and not self.minds_position):
            return tactics.hit_chance(state, unit, target, power)
        # Modifiers are slow to find, so attacks of one sort on one target are taken to have the same ones.
        is_long = bool(power.long_range) and power.is_long(gap(state, unit, target))
        key = target.id, is_long, _sort_of(power, self.game.powers)
        if key not in self._edges:
            self._edges[key] = edge_of(state, unit, target, power)
        return chance_with(self._edges[key], state, unit, target, power)

    def allows(self, command: Command) -> bool:
        return not plan_of(command, self.state).refusals

    def is_barred(self, power: Power) -> bool:
        """Return whether an effect keeps the unit from using this power at any range (P10)."""
        unit = self.unit
        return bool(unit.effects and (bars := self.game.powers.bars(power, False)) and unit.barred_from(*bars))

    def can_reach(self, offer: Offer) -> bool:
        at = self.unit.at
        return at is None or bool(self.foe_index.off_mat) or self._threatens(at, self.range_of(offer))

    def _threatens(self, at: Square, reach: int) -> bool:
        state, size = self.state, self.unit.sheet.size
        is_threatened = self.foe_index.are_threatened_from(at, size, reach)
        if not (is_threatened and self.has_heights):
            return is_threatened
        there, foes = moved_to(state, self.unit, at), self.foe_index.in_range(at, size, reach)
        near = (foe for foe in map(state.units.__getitem__, foes) if gap(state, there, foe) <= reach)
        return any(foe.at and in_line(state.board, at, foe.at, size, foe.size) for foe in near)

    def target(self, offer: Offer, share: Callable[[Unit], float]) -> tuple[Unit, float] | None:
        """Return the foe in range and in line that a plain attack would fell soonest, with the damage to expect.

        `share` guesses how much of a blow gets through to a unit.
        """
        unit, reach = self.unit, self.range_of(offer)
        keys = self.foe_index.in_range(unit.at, unit.sheet.size, reach)
        if not keys:
            return None
        foes: Iterable[Unit] = map(self.state.units.__getitem__, keys)
        if self.has_heights:
            foes = [foe for foe in foes if gap(self.state, unit, foe) <= reach]
        if len(keys) > _WEIGHED:
            foes = islice(filter(self.can_aim_at, sorted(foes, key=_HP)[:_TRIES]), _WEIGHED)
        ranks = seating(self.state.order).ranks
        ranked: list[tuple[float, int, float, Unit]] = []
        for foe in foes:
            part = share(foe)
            # A blow may also break a foe's concentration.
            ranked.append((foe.hp / (2 * part if foe.concentrating else part), ranks[foe.id], part, foe))
        ranked.sort()
        for _, _, part, foe in ranked:
            if self.can_aim_at(foe):
                return foe, min(foe.hp, offer.power * part)
        return None

    def can_aim_at(self, other: Unit) -> bool:
        """Return whether the other unit is in line, and not hiding."""
        if other.effects and is_hiding_from(self.state, self.unit, other):
            return False
        at, there = self.unit.at, other.at
        return not (at and there) or in_line(self.state.board, at, there, self.unit.sheet.size, other.sheet.size)

    def healing(self, offers: Sequence[Offer]) -> Command | None:
        """Return a command that heals the friend who needs it most, if any is worthwhile."""
        side, wakes = self.unit.side, self.game.damage.heals_the_fallen
        hurt = [
            u
            for u in self.state.units.values()
            if u.side == side
            and u.hp * 3 <= (u.full_hp if u.effects else u.sheet.hp)
            and not u.left
            and (wakes or u.hp)
        ]
        if not hurt:
            return None
        ranks = seating(self.state.order).ranks
        for _, _, friend in sorted([(unit.hp, ranks[unit.id], unit) for unit in hurt if unit.id in ranks]):
            for offer in sorted(offers, key=lambda offer: -offer.power):
                # Waking the fallen is always worth it; a scratch of healing is not.
                if friend.hp and offer.power * 5 < friend.sheet.hp:
                    continue
                in_range = offer.range is None or gap(self.state, self.unit, friend) <= offer.range
                if in_range and self.allows(command := offer.aimed(friend.id)):
                    return command
        return None

    def _around_foes(self, margin: int) -> int:
        """Return the bit mask of top-left squares within `margin` of a foe, counting diagonals as 1."""
        if margin not in self._surroundings:
            grid, span = self.state.board.grid, self.unit.sheet.size + margin
            self._surroundings[margin] = grid.covering(grid.covered(self.foe_index.squares(), margin + 1), span, span)
        return self._surroundings[margin]

    @cached_property
    def _taken(self) -> int:
        """The top-left squares to keep off: another unit's, any feared, and those under a friend's cast or a peril."""
        board, unit, marked = self.state.board, self.unit, 0
        band = occupancy(self.state.units).bands().get(unit.side)
        friends = map(self.state.units.__getitem__, band.units if band else ())
        for _, area in self.game.powers.marked_areas(self.state, friends):
            marked |= caught_squares(board, area)
        for zone in self.state.zones:
            if _is_a_peril(self.state, zone, unit):
                marked |= caught_squares(board, zone.template)
        taken = occupied(self.state, unit)
        if unit.effects and unit.in_state("afraid"):
            near = board.grid.squares(reachable(self.state, unit))
            taken |= board.grid.of_squares(at for at in near if fear_refusals(self.state, unit, at))
        return taken | board.grid.covering(marked, unit.size, unit.size) if marked else taken

    @cached_property
    def _search(self) -> Reach:
        assert self.unit.at
        return rough_reach_of(self.state, self.unit, self.unit.at)

    def _nearest_threatening(self, squares: int, reach: int) -> Square | None:
        for _ in range(_TRIES):
            at = self._search.nearest(squares) if squares else None
            if at is None or self._threatens(at, reach):
                return at
            squares ^= self.state.board.grid.bit(at)
        return None

    def posts(self, reach: int, most: int, among: int = -1) -> Iterator[Square]:
        """Yield up to `most` other squares that the unit can move to, nearest first, with a foe in reach of each.

        Only those in the bit mask `among` count.
        """
        if self.unit.at:
            grid = self.state.board.grid
            near = self._around_foes(min(reach, grid.columns + grid.rows))
            squares = without(reachable(self.state, self.unit) & near & among, self._taken | grid.bit(self.unit.at))
            for _ in range(most):
                if (at := self._nearest_threatening(squares, reach)) is None:
                    return
                squares ^= grid.bit(at)
                yield at

    def _way(self, reach: int) -> Route:
        """Return the route to the nearest free square that is in reach of a foe or, to queue, to a taken one."""
        if self._long_way:
            return Route(self._long_way, inf)
        goal = self._nearest_threatening(without(self._around_foes(1), self._taken), reach)
        goal = goal or self._nearest_threatening(without(self._around_foes(reach), self._taken), reach)
        goal = goal or self._nearest_threatening(self._around_foes(1), reach)
        return (goal and self._search.route(goal)) or _NO_WAY

    @cached_property
    def _long_way(self) -> tuple[Square, ...]:
        """The route to the nearest foe's own square if that is a long walk, and otherwise ()."""
        state, unit, board = self.state, self.unit, self.state.board
        assert unit.at
        if board.columns + board.rows <= _FAR:
            return ()
        is_near = self.foe_index.any_within(unit.at, unit.size, _FAR)
        if is_near and self._search.meets(self._around_foes(1), _FAR):
            return ()
        goals = self._around_foes(0) & Footing.of(board, unit.size).fits
        if not goals:
            return ()
        _, foe = min(self.foes, key=lambda pair: pair[0] if pair[1].at else inf)
        route = reach_back_to(state, unit, board.grid.nearest(goals, foe.at or unit.at), goals).route(unit.at)
        return route.squares[::-1] if route else ()

    def close_in(self, offer: Offer, only_to_arrive: bool = False) -> Command | None:
        """Return a move towards the nearest foe, up to the first square from which the offer reaches."""
        state, unit, reach = self.state, self.unit, self.range_of(offer)
        if unit.at is None or (budget := move_budget(state, unit)) <= 0:
            return None
        if budget <= 1 and not state.board.portals:
            return None
        if state.board.is_small and not (self.has_heights or state.zones or state.board.water):
            known, key = self.foe_index.moves, (unit.at, unit.sheet.size, reach, budget, self._taken, only_to_arrive)
            if key not in known:
                known.keep(key, self._stop_on_the_way(reach, budget, only_to_arrive))
            stop = known[key]
        else:
            stop = self._stop_on_the_way(reach, budget, only_to_arrive)
        if stop:
            return _move(unit.id, self._off_the_dying(stop, reach, budget))
        if only_to_arrive:
            return None
        allowed = self._allowed(budget)
        if not allowed or (allowed == state.board.grid.bit(unit.at) and not (state.board.portals or self.has_heights)):
            return None
        way = self._way(reach).squares
        return self._along(way, allowed) if way else self._to_door(allowed) or self._to_ledge(allowed)

    def _off_the_dying(self, stop: Square, reach: int, budget: float) -> Square:
        """Return the stop or, if a dying unit lies there, another that has a foe in reach. The rules allow either."""
        grid, lingers, size = self.state.board.grid, self.game.damage.lingers, self.unit.size
        dying = [unit for unit in filterfalse(_HP, self.state.units.values()) if unit.effects and lingers(unit)]
        under = dying and grid.covering(grid.of_squares(at for unit in dying for at in unit.squares()), size, size)
        if not (under and grid.has(under, stop)):
            return stop
        others = without(self._allowed(budget) & self._around_foes(reach), under | grid.bit(self.unit.at or stop))
        return self._nearest_threatening(others, reach) or stop

    def _stop_on_the_way(self, reach: int, budget: float, only_to_arrive: bool) -> Square | None:
        grid, (way, cost) = self.state.board.grid, self._way(reach)
        # No square of the way costs more than its end, so the search need go no further.
        allowed = self._allowed(min(budget, cost + 0.5))
        stops = [square for square in way[1:] if grid.has(allowed, square)]
        for square in stops:
            if (reach > 1 or square == way[-1]) and self._threatens(square, reach):
                return square
        return stops[-1] if stops and not only_to_arrive else None

    def _allowed(self, budget: float) -> int:
        assert self.unit.at
        return without(reach_of(self.state, self.unit, self.unit.at).under(budget), self._taken)

    def _along(self, way: Sequence[Square], allowed: int) -> Move | None:
        """Return a move as far along the route as the unit can stop or, if friends fill it, towards its end."""
        state, unit, grid = self.state, self.unit, self.state.board.grid
        stop = next((square for square in way[:0:-1] if grid.has(allowed, square)), None)
        if stop is None:
            back = rough_reach_of(state, unit, way[-1] if len(way) <= _FAR else way[_FAR // 4])
            here = back.route(way[0])
            stop = here and back.nearest(allowed & back.under(here.cost))
        return Move(unit.id, stop) if stop else None

    def door_at_hand(self) -> Command | None:
        """Return the opening of a door that the unit has walked up to, if that is its only way to a foe."""
        if not self.unit.at or self._way(1).squares:
            return None
        command = self._to_door(self.state.board.grid.all)
        return command if isinstance(command, SetPortal) else None

    def _to_door(self, allowed: int) -> Command | None:
        """Return a move to the first closed door on the way to a foe or, once there, a free command to open it."""
        state, unit, board = self.state, self.unit, self.state.board
        shut = [index for index, portal in enumerate(board.portals) if portal.opens_freely and not portal.open]
        way = Situation(state.but(board=board.opened()), unit)._way(1).squares if shut else ()
        if not way:
            return None
        connected = rough_reach_of(state, unit, way[0]).connected
        walk = list(takewhile(lambda square: board.grid.has(connected, square), way))
        # A friend may hold the square right at the door.
        if len(walk) > 2 or (len(walk) == 2 and board.grid.has(allowed, walk[1])):
            return self._along(walk, allowed)
        # A foe may hold the square behind the door, and then the route ends on this side.
        beyond = way[min(len(walk), len(way) - 1)]
        x, y = ((here + there + unit.size) / 2 for here, there in zip(walk[-1], beyond, strict=True))
        return SetPortal(min(shut, key=lambda index: gap_to((x, y), board.portals[index].line)), open=True)

    def _to_ledge(self, allowed: int) -> Command | None:
        """Return a move to the first ledge on the way to a foe that must be climbed or, once there, the climb (H1)."""
        state, unit, board = self.state, self.unit, self.state.board
        if not board.levels or self.game.stride:
            return None
        way = Situation(state, unit.but(sheet=unit.sheet.but(climbing=1)))._way(1).squares
        walk = list(takewhile(lambda square: board.grid.has(self._search.connected, square), way))
        if len(walk) > 1 or len(way) < 2:
            return self._along(walk, allowed) if walk else None
        climb = self.game.tactics.climb(unit, board.level_at(way[1], unit.size) < board.level_at(unit.at, unit.size))
        return climb if climb and self.allows(climb) else None

    def keep_range(self, offer: Offer) -> Move | None:
        """Return a move away from adjacent foes, for a unit that fights better at range."""
        if self.range_of(offer) < 4 or not any(away == 1 for away, _ in self.foes_within(1)):
            return None
        state, unit = self.state, self.unit
        squares = without(reachable(state, unit), self._taken | self._around_foes(3))
        at = unit.at and self._nearest_threatening(squares, self.range_of(offer))
        return Move(self.unit.id, at) if at else None


@cached
def _sort_of(power: Power, rules: PowerRules) -> str:
    """Return a text that is the same for the checks on which modifiers nearly always bear alike."""
    is_an_attack = rules.is_attack(power) and not (power.save or power.rolls)
    return f"{rules.is_melee(power)} {power.ignores_cover}" if is_an_attack else f"power {power.name}"


def _is_a_peril(state: Encounter, zone: Zone, unit: Unit) -> bool:
    """Return whether a zone that a power has laid, and so can be waited out, harms this unit as it enters."""
    giver = state.units.get(zone.effect.giver)
    harms = (power for power in zone.effect.powers if power.meant_for == "foe")
    return bool(zone.rounds and giver and any(is_for(giver, power, unit) for power in harms))

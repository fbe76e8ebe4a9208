"""Turns a step's events into beats: all of them for the GM, and for the players those that give nothing away."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ..board import Square, distance
from ..board.board import Place
from ..board.reach import reach_from
from ..board.templates import caught_squares
from ..model import events as told
from ..model.state import Encounter
from ..model.summary import verdict
from ..model.throws import Throw
from ..model.units import Unit
from ..words import listed
from .areas import seen_templates
from .beats import Beat, Blow, Burst, Fall, Fanfare, Flash, Occasion, Rolling, Scene, ShownThrow, Walk
from .fog import in_sight, is_shown
from .players import has_public_numbers
from .secrets import without_unseen

_MOST_BEATS = 60


def scene(before: Encounter, after: Encounter, events: Sequence[told.Event], for_players: bool) -> Scene:
    stage = _Stage(before, after, for_players)
    for event in events:
        if all(map(stage.knows, event.units)) and (event.audience == "everyone" or not for_players):
            stage.add(event)
        if isinstance(event, told.Moved) and event.route:
            stage.moved[event.unit] = event.route[-1]
    stage.strike()
    return Scene(tuple(stage.beats[-_MOST_BEATS:]))


class _Stage:
    def __init__(self, before: Encounter, after: Encounter, for_players: bool) -> None:
        self.before, self.after, self.for_players = before, after, for_players
        self.grid = after.board.grid
        self.sight = in_sight(after) if for_players else self.grid.all
        self.beats: list[Beat] = []
        # The current square of each unit that has moved in the events so far.
        self.moved: dict[str, Square] = {}
        # Blows wait until all of their dice have been shown.
        self._blows: list[Beat] = []
        self._used: told.Used | None = None
        self._amounts: tuple[Throw, ...] = ()
        # The units that have made their save against the power in use.
        self._saved: set[str] = set()

    def knows(self, key: str) -> bool:
        unit = self.after.units.get(key)
        return unit is not None and (not self.for_players or is_shown(self.after, unit))

    def _then(self, key: str) -> Unit:
        """Return the unit on the square that it had at this point in the events."""
        unit = self.after.units[key]
        return unit.but(at=self.moved.get(key) or self.before.units.get(key, unit).at)

    def _place(self, key: str) -> Place | None:
        """Return the unit's place at this point, or None if it is off the mat or could not be seen there."""
        if not self.knows(key):
            return None
        unit = self._then(key)
        seen = not self.for_players or is_shown(self.after, unit)
        return (*unit.at, unit.size) if unit.at and seen else None

    def strike(self) -> None:
        self.beats += self._blows
        self._blows = []

    def _play(self, beat: Beat) -> None:
        self.strike()
        self.beats.append(beat)

    def add(self, event: told.Event) -> None:
        match event:
            case told.Moved() if event.route:
                self._walk(self.after.units[event.unit], event.route)
            case told.Used():
                if event.reaction:
                    self._fanfare("reaction", f"{event.reaction}!", (event.unit,), " reacts")
                self._use(event)
            case told.Flourished() if event.level:
                self._fanfare("flourish", "Flourish!", event.units, f", at level {event.level}")
            case told.Acted() if event.throw:
                self._play(Rolling(sides=(self._shown(event.throw),)))
            case told.Acted():
                self._check(event)
            case told.HpChanged():
                self._roll_amount(event)
            case told.Fell():
                self._play(Fall(event.unit))
            case told.Entwined():
                self._fanfare("entwinement", "The wands entwine!", event.units)
            case told.Sprung():
                self._fanfare("trap", f"{event.trap}!", event.units, " springs a trap")
            case told.TurnBegan():
                self._used, self._saved = None, set()
            case told.RoundBegan():
                self._play(Fanfare("round", f"Round {event.round}"))
            case told.Decided():
                self._play(Fanfare("victory", verdict(event.outcome or "")))
        if event.flash and not isinstance(event, told.Sprung) and (at := self._place(event.units[-1])):
            flash = Flash(event.units[-1], at, event.flash, event.tone)
            if isinstance(event, told.Missed):
                self._blows.append(flash)
            else:
                self._play(flash.but(change=event.change) if isinstance(event, told.HpChanged) else flash)

    def _fanfare(self, occasion: Occasion, title: str, keys: Sequence[str], more: str = "") -> None:
        names = listed(self.after.units[key].name for key in keys)
        self._play(Fanfare(occasion, title, names + more, tuple(filter(None, map(self._place, keys)))))

    def _walk(self, unit: Unit, route: tuple[Square, ...]) -> None:
        self._used = None
        if self.for_players:
            route = self._straightened(unit, route)
            unseen = [index for index, at in enumerate(route) if not is_shown(self.after, unit.but(at=at))]
            route = route[unseen[-1] + 1 :] if unseen else route
        if route:
            self._play(Walk(unit.id, unit.size, route))

    def _straightened(self, unit: Unit, route: tuple[Square, ...]) -> tuple[Square, ...]:
        """Return the route as it would be without unseen enemies, as a detour would show where they are."""
        if without_unseen(self.after) is self.after:
            return route
        enemies = [self._then(key) for key, other in self.after.units.items() if unit.is_enemy_of(other)]
        seen = unseen = 0
        for enemy in (enemy for enemy in enemies if enemy.standing and enemy.at):
            squares = self.grid.covering(self.grid.of_squares(enemy.squares()), unit.size, unit.size)
            seen, unseen = (seen | squares, unseen) if is_shown(self.after, enemy) else (seen, unseen | squares)
        leaps = any(distance(a, b, "equal") > 1 for a, b in pairwise(route))
        if leaps or not unseen:
            return route
        way = reach_from(self.after.board, route[0], unit.size, self.after.settings.diagonals, seen).route(route[-1])
        return way.squares if way else route[-1:]

    def _use(self, used: told.Used) -> None:
        self.strike()
        self._used = used
        self._amounts = ()
        start = self._place(used.unit)
        self._saved = set()
        ends = [self._place(key) for key in used.aimed if key != used.unit]
        # An area would give away the position of an unseen user or target.
        if start is None or (used.areas and None in ends):
            return
        squares = 0
        for area in used.areas:
            squares |= caught_squares(self.after.board, area) & self.sight
            if not used.aimed and area.outline in ("circle", "square") and self.grid.has(self.sight, area.origin):
                ends.append((*area.origin, area.across))
        self._blows = [Blow(used.unit, start, end, "spell") for end in ends if end and end != start]
        if squares:
            self._blows.append(Burst(squares, seen_templates(self.grid, used.areas, self.sight), used.nature))

    def _check(self, event: told.Acted) -> None:
        contest, used = event.contest, self._used if self._used and self._used.unit == event.unit else None
        if not (contest or isinstance(event, (told.Hit, told.Missed))):
            return
        self._amounts = ()
        if used is None:
            self.strike()
        if contest and contest.verdict == "success" and self._used and not (used or event.target):
            self._saved.add(event.unit)
        if contest:
            sides = tuple(self._shown(throw) for throw in (contest.own, contest.against) if throw)
            owner = self.after.units.get(contest.needs_of)
            secret = self.for_players and contest.needs_of and not (owner and has_public_numbers(self.after, owner))
            self.beats.append(Rolling(contest.what, sides, None if secret else contest.needs, contest.verdict))
        start, end = self._place(event.unit), self._place(event.target)
        if contest and contest.verdict == "backfire":
            self._blows = []
        elif start and end and start != end and used is None:
            near = distance(start[:2], end[:2], "equal", start[2], end[2]) <= 1
            self._blows.append(Blow(event.unit, start, end, "lunge" if near else "missile"))

    def _roll_amount(self, event: told.HpChanged) -> None:
        throws = [each for each in event.throws if (each.faces or each.real) and self._is_open(each)]
        if not throws:
            return
        kind = "healing" if isinstance(event, told.Healed) else "damage"
        at = next((i for i in reversed(range(len(self.beats))) if isinstance(self.beats[i], Rolling)), None)
        last = None if at is None else self.beats[at]
        # An area's one roll is for all whom it catches, and each takes its own amount.
        if at is not None and isinstance(last, Rolling) and event.throws == self._amounts:
            self.beats[at] = last.but(result=_as_rolled(kind, last.amounts), after="")
            return
        self._amounts = event.throws
        shown = tuple(map(self._shown, throws))
        rolled = Rolling(amounts=shown, result=_as_rolled(kind, shown))
        if not event.capped:
            saved = ("the save",) if event.unit in self._saved and kind == "damage" else ()
            rolled = rolled.but(result=f"{event.amount} {kind}", after=listed((*saved, *event.after)))
        if isinstance(last, Rolling) and last is self.beats[-1] and _leads_to(last, throws[0].unit, event.unit):
            self.beats[-1] = last.but(amounts=rolled.amounts, result=rolled.result, after=rolled.after)
        else:
            self.beats.append(rolled)

    def _is_open(self, throw: Throw) -> bool:
        return self.knows(throw.unit) if throw.unit else not self.for_players

    def _shown(self, throw: Throw) -> ShownThrow:
        unit = self.after.units.get(throw.unit)
        exact = unit is None or not self.for_players or has_public_numbers(self.after, unit)
        typed = throw.total if throw.real and not throw.faces else None
        who = (throw.unit, unit.name if unit else "The GM", unit.side if unit else "")
        if throw.pool:
            # The size of a pool would give away the number that it comes from.
            faces = tuple(face for face in throw.faces if exact or face[2] != "out")
            return ShownThrow(*who, faces, typed, 0, throw.total, True)
        total = throw.total + throw.bonus
        plus = total - (typed or 0) - sum(number for _, number, mark in throw.faces if mark != "out")
        return ShownThrow(*who, throw.faces, typed, plus if exact else None, total if exact else None, False)


def _as_rolled(kind: str, throws: Sequence[ShownThrow]) -> str:
    totals = [throw.total for throw in throws if throw.total is not None]
    return f"{kind.capitalize()} roll" + (f": {sum(totals)}" if totals else "")


def _leads_to(check: Rolling, roller: str, recipient: str) -> bool:
    return not check.amounts and [side.unit for side in check.sides] in ([roller], [roller, recipient])

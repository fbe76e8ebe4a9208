"""What the players may see: built up from an allow-list, so that a new secret is hidden by default."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from itertools import chain
from math import ceil, dist, floor
from typing import Protocol

from ..board import Board, Mark, Segment, Square
from ..board.board import Point, Squares
from ..board.shaping import part_of
from ..kernel.game import game_named, game_of
from ..kernel.offers import Badge, Fate, Meter
from ..model.events import Event
from ..model.props import Handout, Stairs
from ..model.state import Encounter, Settings, Slot
from ..model.summary import supplies, verdict
from ..model.units import PARTY, Unit
from ..records import Record, cached
from ..records.record import Audience
from ..records.secrecy import redacted
from .areas import ShownArea, shown_areas
from .badges import badges_of, height_label, movement_meter
from .fog import in_sight, is_concealed, is_shown, revealed_squares
from .light import lit_by, sources
from .secrets import as_seen, known_board, without_unseen
from .secrets import is_open_book as is_open_book

_CAPTION_LINES = 6
_UP_NEXT = 2


class Viewed(Protocol):
    """The protocol for what the players' view needs from a fight."""

    @property
    def state(self) -> Encounter: ...

    @property
    def latest_news(self) -> tuple[Event, ...]: ...


class Figure(Record):
    """A miniature as it is drawn. `health` runs from 0 to 1; `hp` is None where it is a secret.

    `supplies` are its counters and cooldowns, in words. `meters` say what is left of its turn.
    """

    id: str
    name: str
    side: str
    size: int
    icon: str
    portrait: str
    at: Square | None
    health: float
    hp: int | None
    standing: bool
    active: bool
    badges: tuple[Badge, ...] = ()
    numbers: tuple[tuple[str, int], ...] = ()
    hidden: bool = False
    supplies: tuple[str, ...] = ()
    meters: tuple[Meter, ...] = ()
    # How far it is above its ground, in squares, and its whole height in the game's unit, such as "+15" (H2).
    altitude: int = 0
    height: str = ""
    colour: int = 0
    # It has a fate once it is at 0 HP, or has left.
    fate: Fate | None = None

    @property
    def is_dead(self) -> bool:
        return self.fate is not None and self.fate.word == "dead"

    @property
    def health_in_words(self) -> str:
        if self.fate and (self.fate.called or self.fate.word in ("dying", "dead")):
            return self.fate.label.title()
        if self.hp is not None:
            return f"{self.hp} HP"
        return ("Down", "Nearly down", "Badly hurt", "Hurt", "Unhurt, or barely")[round(self.health * 4)]


class Glow(Record):
    """A light as it is drawn, from a footprint `size` squares across onto `squares`. `colour` is None for no tint."""

    at: Square
    size: int
    radius: int
    colour: int | None
    squares: Squares


class ShownPin(Record):
    """A pin as players see it. Its number is left out, as that would reveal how many other pins there are."""

    at: Square
    title: str


class PlayersView(Record):
    board: Board
    mat: bool
    revealed: Squares
    sight: Squares
    zones: tuple[ShownArea, ...]
    figures: tuple[Figure, ...]
    order: tuple[tuple[str, ...], ...]
    round: int
    verdict: str
    log: tuple[str, ...]
    up_next: tuple[str, ...] = ()
    ended: bool = False
    exploring: bool = False
    dark: bool = False
    glows: tuple[Glow, ...] = ()
    pins: tuple[ShownPin, ...] = ()
    handout: Handout | None = None
    stairs: tuple[Stairs, ...] = ()

    @property
    def living_order(self) -> tuple[tuple[str, ...], ...]:
        """The order without the dead."""
        dead = {each.id for each in self.figures if each.fate and each.is_dead and not each.active}
        slots = (tuple([key for key in slot if key not in dead]) for slot in self.order)
        return tuple(filter(None, slots)) if dead else self.order


def figure(state: Encounter, unit: Unit, active: bool, open_book: bool = True) -> Figure:
    """Return a unit's figure with everything that the GM sees. Only an `open_book` shows what it has left to do."""
    game, sheet = game_of(state), unit.sheet
    badges = badges_of(state, unit, open_book)
    return Figure(
        *(unit.id, sheet.name, unit.side, sheet.size, sheet.icon, sheet.portrait, unit.at),
        *(min(1, unit.hp / unit.full_hp), unit.hp, bool(unit.hp) and not unit.left, active, badges),
        numbers=tuple(game.forms.numbers(unit)),
        hidden=unit.secret or is_concealed(state, unit),
        supplies=supplies(unit),
        altitude=unit.altitude,
        height=height_label(state, unit),
        colour=unit.colour,
        fate=Fate("left") if unit.left else None if unit.hp else game.forms.fate(unit),
    )


def glows(state: Encounter, within: int) -> tuple[Glow, ...]:
    """Return the lights that fall on the squares `within`. By day there are none to draw."""
    shining = (Glow(*source, lit_by(state.board, source) & within) for source in sources(state))
    return tuple(glow for glow in shining if glow.squares) if state.is_dark else ()


def _shown_glows(state: Encounter) -> tuple[Glow, ...]:
    """Return the lights that players are shown. Outside the party's own sight, an unseen unit's would give it away."""
    lit = state if state.fog.mode == "sight" or not state.is_dark else without_unseen(state)
    return glows(lit, in_sight(state))


def has_public_numbers(state: Encounter, unit: Unit) -> bool:
    return state.foe_numbers or is_open_book(unit)


def _meters(state: Encounter, unit: Unit) -> tuple[Meter, ...]:
    """Return a turn's meters for players. Lists of deeds are left out, as they may name an unseen unit."""
    game, turn = game_of(state), state.turns[unit.id]
    counts = (meter for meter in game.forms.meters(state, unit, turn) if not meter.items)
    # The meter of its reaction would tell that a foe has a trigger.
    counts = (meter for meter in counts if meter.rule != "R2" or is_open_book(unit))
    return *counts, movement_meter(state, turn)


def _up_next(state: Encounter, shown: Container[str]) -> tuple[str, ...]:
    """Return the ids of the units that act next, as if there were no unseen units."""
    if state.phase != "fight" or state.outcome:
        return ()
    now = next((index + 1 for index, slot in enumerate(state.order) if slot.id == state.slot), 0)
    waiting = state.order[now - 1].waiters if now else ()
    later = (
        key for slot in state.order[now:] for key in (*(key for key in slot.units if key in state.due), *slot.waiters)
    )
    game, coming = game_of(state), list[str]()
    for key in chain(waiting, later, (key for slot in state.order for key in slot.units)):
        if key in shown and key not in coming and key not in state.turns and game.can_act(state.units[key]):
            coming.append(key)
            if len(coming) == _UP_NEXT:
                break
    return tuple(coming)


def _figures(state: Encounter, shown: Mapping[str, Unit]) -> tuple[Figure, ...]:
    active, concerned = state.active, game_of(state).forms.concerned(state)
    fresh = {key: _public(state, shown[key], key in active) for key in (*active, *concerned) if key in shown}
    return tuple((_resting_figures(state.layout) | fresh).values())


@cached
def _resting_figures(layout: Encounter) -> dict[str, Figure]:
    """Return each shown unit's figure as it is when the turn does not concern it.

    Figures are cached: an unchanged unit gets the identical object, which costs nothing to compare, send or draw.
    """
    concerned = game_of(layout).forms.concerned(layout)
    table = _bare_table(layout.game, layout.settings, layout.foe_numbers)
    return {
        key: _public(layout, unit, False)
        if key in concerned or layout.board.level_at(unit.at, unit.size)
        else _figure_alone(as_seen(layout, unit), table)
        for key, unit in shown_units(layout).items()
    }


@cached(keep=2)
def _bare_table(game: str, settings: Settings, foe_numbers: bool) -> _Table:
    return _Table(game, "Table", settings, game_named(game).game_state(), foe_numbers=foe_numbers)


class _Table(Encounter):
    """An encounter with only its settings. It is hashed by identity, so that it can be a cache key."""

    __hash__ = object.__hash__


@cached
def _figure_alone(unit: Unit, table: _Table) -> Figure:
    return _public(table.but(units={unit.id: unit}), unit, False)


def _public(state: Encounter, unit: Unit, active: bool) -> Figure:
    whole = figure(state, as_seen(state, unit.but(group=None) if unit.group else unit), active, is_open_book(unit))
    exact = has_public_numbers(state, unit)
    return Figure(
        *(whole.id, whole.name, whole.side, whole.size, whole.icon, whole.portrait, whole.at),
        health=whole.health if exact else ceil(whole.health * 4) / 4,
        hp=whole.hp if exact else None,
        standing=whole.standing,
        active=active,
        badges=tuple(Badge(badge.told or badge.text, badge.tone, icon=badge.icon) for badge in whole.badges),
        numbers=whole.numbers if exact else (),
        altitude=whole.altitude,
        height=whole.height,
        colour=whole.colour,
        fate=whole.fate,
        supplies=whole.supplies if unit.side == PARTY else (),
        meters=_meters(state, unit) if active and exact else (),
    )


def shown_units(state: Encounter) -> Mapping[str, Unit]:
    return _shown_units(state.layout)


@cached
def _shown_units(layout: Encounter) -> Mapping[str, Unit]:
    return {key: unit for key, unit in layout.units.items() if is_shown(layout, unit)}


@cached(keep=2)
def _shown_order(order: tuple[Slot, ...], shown: Container[str]) -> tuple[tuple[str, ...], ...]:
    return tuple(filter(None, (tuple([unit for unit in slot.units if unit in shown]) for slot in order)))


def players_view(fight: Viewed) -> PlayersView:
    """Return what players may see: nothing hidden or under fog, and foes' exact numbers only if the GM allows."""
    state, board = fight.state, known_board(fight.state.board)
    shown = shown_units(state)
    revealed = revealed_squares(state)
    zones = (area.seen_in(board.grid, revealed) for area in shown_areas(state, of_party=True))
    news = (event for event in fight.latest_news if event.kind in ("deed", "notice") and not event.is_routine)
    told = [event for event in news if event.audience == "everyone" and all(unit in shown for unit in event.units)]
    return PlayersView(
        board=board if state.fog.mode == "off" else _revealed_board(board, revealed),
        mat=state.mat,
        revealed=revealed,
        sight=in_sight(state),
        zones=tuple(zone for zone in zones if zone.squares),
        figures=_figures(state, shown),
        order=_shown_order(state.order, shown),
        round=state.round,
        verdict=verdict(state.outcome) if state.outcome else "",
        log=_gist(state, told),
        up_next=_up_next(state, shown),
        ended=state.phase == "ended",
        exploring=state.phase == "exploring",
        dark=state.is_dark,
        glows=_shown_glows(state),
        pins=tuple(ShownPin(p.at, p.title) for p in state.pins if not p.secret and board.grid.has(revealed, p.at)),
        # Built afresh, without where they lead (X19).
        stairs=tuple(
            Stairs(s.at, s.kind, s.way) for s in state.stairs if not s.secret and board.grid.has(revealed, s.at)
        ),
        handout=state.handout and redacted(state.handout, Audience.EVERYONE),
    )


def _gist(state: Encounter, told: list[Event]) -> tuple[str, ...]:
    """Return a caption's lines, in order. It prefers the first deed, then notices such as falls, then party news."""

    def weight(index: int) -> tuple[bool, ...]:
        event = told[index]
        party = bool(event.flash) and state.units[event.units[-1]].side == PARTY
        return index == 0, event.kind == "notice" and bool(event.units), party

    kept = sorted(sorted(range(len(told)), key=weight)[-_CAPTION_LINES:])
    return tuple(f"… {told[index].text}" if index > 0 and index - 1 not in kept else told[index].text for index in kept)


def shown_route(state: Encounter, unit: Unit, route: tuple[Square, ...]) -> tuple[Square, ...]:
    """Return the part of a dragged route up to where it leaves the players' sight."""
    if not is_shown(state, unit):
        return ()
    sight, grid = in_sight(state), state.board.grid
    return route[: next((i for i, square in enumerate(route) if not grid.has(sight, square)), len(route))]


@cached(keep=2)
def _revealed_board(board: Board, revealed: int) -> Board:
    squares, floors = board.grid.digits(revealed), board.grid.digits(revealed & ~board.solid)

    def is_near(point: Point, digits: str, reach: float) -> bool:
        across, down = (range(floor(value - reach), floor(value + reach) + 1) for value in point)
        return any(board.holds((x, y)) and digits[y * board.columns + x] == "1" for x in across for y in down)

    def seen(point: Point) -> bool:
        """Return whether the point is on a revealed square, or on its edge."""
        return is_near(point, squares, 0.25)

    def seen_from_floor(point: Point) -> bool:
        """Return whether the point is seen, and not merely on the far side of a revealed face of rock."""
        return seen(point) and (not board.solid or is_near(point, floors, 0.75))

    def parts(line: Segment, unbroken: bool = False, is_seen: Callable[[Point], bool] = seen) -> list[Segment]:
        """Return the revealed parts of a line.

        `unbroken` bridges gaps of one square, which in a slanted wall would look like a way through.
        """
        count = max(1, ceil(dist(line[:2], line[2:])))
        shown = [is_seen(part_of(line, (index + 0.5) / count, 1)[:2]) for index in range(count)]
        found, start = [], 0
        for end in range(count + 1):
            bridged = unbroken and 0 < end < count - 1 and shown[end - 1] and shown[end + 1]
            if end == count or not (shown[end] or bridged):
                if end > start:
                    found.append(part_of(line, start / count, end / count))
                start = end + 1
        return found

    def strokes(mark: Mark) -> list[Mark]:
        if len(mark.points) == 1:
            return [mark] if seen(mark.points[0]) else []
        runs: list[list[Point]] = []
        for a, b in zip(mark.points, mark.points[1:], strict=False):
            for part in parts((*a, *b)):
                if not runs or runs[-1][-1] != part[:2]:
                    runs.append([part[:2]])
                runs[-1].append(part[2:])
        return [Mark(tuple(run), mark.ink) for run in runs]

    ground = board.with_ground(lambda squares: squares & revealed)
    return Board(
        board.columns,
        board.rows,
        ground.solid,
        ground.difficult,
        tuple(part for w in board.walls for part in parts(w, w[0] != w[2] and w[1] != w[3], seen_from_floor)),
        tuple(portal for portal in board.portals if parts(portal.line, is_seen=seen_from_floor)),
        tuple(stroke for mark in board.marks for stroke in strokes(mark)),
        board.picture,
        board.theme,
        ground.levels,
        ground.water,
        tuple(decal for decal in board.decals if seen_from_floor(decal.at)),
    )

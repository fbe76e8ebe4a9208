"""The state of an encounter. Everything pending is data here, so undo and saves work at any time."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from .. import limits
from ..board import Board, Diagonals, Square, Template
from ..board.board import Squares
from ..board.templates import caught_squares
from ..records import Field, Own, Public, Record, cached
from ..records.record import assembled
from ..records.schema import shapes
from .effects import Effect
from .occupancy import follow, occupancy
from .powers import Power, Routine, moments_of
from .props import Handout, Light, Pin, Stairs, Trap
from .triggers import When
from .units import DRAW, FOES, PARTY, Unit


class _TableRules(Record, kw_only=True):
    """The settings that are given by name alone.

    `conditions` are the GM's own in place of the game's, and `actions` are powers that every unit has. The roll
    modifiers of the `situations` count for every unit's attacks.
    """

    cover: Public[
        Annotated[
            bool, Field("Cover", help="Walls and creatures between an attacker and its target protect it.", rule="C4")
        ]
    ] = False
    conditions: Public[Annotated[tuple[Effect, ...], Field(high=40)] | None] = None
    actions: Own[Annotated[tuple[Power, ...], Field(high=40, kind="powers")]] = ()
    situations: Public[Annotated[tuple[Effect, ...], Field(high=40)]] = ()


class Settings(_TableRules):
    diagonals: Public[
        Annotated[
            Diagonals,
            Field(
                "Diagonals",
                help="A diagonal step costs 1 (equal), 1 then 2 (alternating) or √2 (exact), or is not allowed.",
                rule="T7",
            ),
        ]
    ] = "equal"
    light: Public[
        Annotated[
            Literal["day", "dark"],
            Field(
                "Light",
                help="By day everything is lit. In the dark, creatures see by lights and darkvision.",
                rule="X5",
            ),
        ]
    ] = "day"

    # For a game with presets: the headings of its form with their fields, and what the form calls each choice.
    FORM: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    WORDS: ClassVar[Mapping[str, str]] = {}

    @property
    @cached
    def moments(self) -> frozenset[When]:
        return moments_of(self.actions)

    def with_rules_of(self, other: Settings) -> Self:
        """Return these settings with those of the other that a preset keeps. The rest, such as the light, stay."""
        kept = ("conditions", "actions", "situations", *(name for names in self.FORM.values() for name in names))
        return self.but(**{name: getattr(other, name) for name in kept})

    def following(self, before: Settings) -> Self:
        """Return these settings plus the knock-on changes of the one edit that the GM has made since `before`."""
        return self

    def matters(self, name: str) -> bool:
        """Return whether the named setting has any effect, given the others."""
        return True

    @property
    def sentence(self) -> str:
        """A summary of the settings, in a game that has presets."""
        return ""


class Turn(Record):
    """An open turn. Each game adds its own budget. `powers` names the powers that have been used in it.

    In a game where a unit can be struck out of turn anywhere along its latest move, `passed` has that move's squares.
    """

    allowance: Own[Annotated[int, Field("Squares a turn", 0, 100_000, kind="distance")]] = 0
    moved: Own[Annotated[float, Field("Squares moved", 0, kind="distance")]] = 0.0
    powers: Own[tuple[str, ...]] = ()
    passed: Public[tuple[Square, ...]] = ()
    # Where its latest move began, and what is left of the routine that it has begun (R12).
    came_from: Own[Square | None] = None
    routine: Own[Routine | None] = None
    # The squares that it has risen or sunk in a move that is paid for and not yet finished (H3).
    risen: Own[Annotated[int, Field(low=0, high=100_000)]] = 0
    # Whether what is left of its allowance has been halved, as it crawls (F4).
    crawls: Own[bool] = False


class GameState(Record):
    """A game's own data about the fight as a whole. An encounter holds it as `play`."""


class Slot(Record):
    """A place in the turn order. An emptied slot stays until the round ends, to keep the place.

    `absent` lists units that left the slot after giving an effect that lasts until their next turn. The slot stays
    until it next opens, so that the effect ends on time (P9).
    """

    id: int
    units: tuple[str, ...]
    rank: tuple[int, ...] = ()
    waiters: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()


class Fog(Record):
    mode: Literal["off", "painted", "sight"] = "off"
    revealed: Squares = 0


class Zone(Record):
    """An area with an effect. If a power left it, `rounds` is how many remain, or 0 for the whole fight (P15)."""

    template: Template
    effect: Effect
    rounds: Annotated[int, Field(low=0)] | None = None
    secret: bool = False


T = TypeVar("T")
# Marks a field that changes from turn to turn even if nothing happens. See `Encounter.layout`.
PerTurn = Annotated[T, Field(kind="per-turn")]


class Encounter(Record):
    """A snapshot of a whole encounter: its map, its units, the turn order and the settings.

    - `slot` is the id of the slot in play. `due` lists the units whose own slot has not opened for them this round.
    - `rolled` counts the dice that the app has rolled, `serial` the slots made, and `clock` the commands run.
    - `issued` counts the ids given to units, by series (see `rules/ids.py`).
    - `stepped_out` has the units taken out of the order this round, and whether each is still owed its turn (T17).
    - `parked` has each unit's square from when the mat was put away.
    - `provisional` lists the units whose number may still change (T22).
    - `origin` is how far resizing has shifted everything on the mat.
    - `campaign` is the id of its campaign. `marks` and `catch_ups` are explained in `engine/campaign/sharing.py`.
    - `paused` is set after a round in which nobody could act (P10).
    """

    game: str
    name: Annotated[str, Field("Name", 1, 120)]
    settings: Settings
    play: GameState
    board: Board = Board()
    mat: bool = True
    fog: Fog = Fog()
    zones: Annotated[tuple[Zone, ...], Field(high=limits.ZONES)] = ()
    units: Annotated[Mapping[str, Unit], Field(high=limits.UNITS)] = {}
    phase: Literal["setup", "exploring", "fight", "ended"] = "setup"
    round: Annotated[int, Field(low=0, kind="per-turn")] = 0
    order: PerTurn[tuple[Slot, ...]] = ()
    slot: PerTurn[int] = 0
    due: PerTurn[tuple[str, ...]] = ()
    turns: PerTurn[Mapping[str, Turn]] = {}
    real_dice: bool = False
    foe_numbers: bool = False
    seed: Annotated[int, Field(low=0, high=2**53)] = 0
    rolled: PerTurn[int] = 0
    serial: PerTurn[int] = 0
    clock: PerTurn[int] = 0
    stepped_out: PerTurn[Mapping[str, bool]] = {}
    parked: Mapping[str, Square | None] = {}
    provisional: tuple[str, ...] = ()
    origin: Square = (0, 0)
    paused: PerTurn[bool] = False
    pins: Annotated[tuple[Pin, ...], Field(high=limits.PROPS)] = ()
    lights: Annotated[tuple[Light, ...], Field(high=limits.PROPS)] = ()
    traps: Annotated[tuple[Trap, ...], Field(high=limits.PROPS)] = ()
    handout: Handout | None = None
    issued: Mapping[str, Annotated[int, Field(low=0)]] = {}
    stairs: Annotated[tuple[Stairs, ...], Field(high=limits.PROPS)] = ()
    campaign: Annotated[str, Field(high=200)] = ""
    marks: PerTurn[Mapping[str, str]] = {}
    catch_ups: PerTurn[int] = 0

    @property
    @cached
    def layout(self) -> Self:
        """A copy of the encounter without the fields that are marked `PerTurn`, for use as a cache key.

        Most turns end without changing a unit or the map, and then the layout stays the identical object. So a `cached`
        function of it is worked out once for all of those turns.
        """
        fields, per_turn = vars(self), _per_turn_fields()
        layout: Self = _layout(type(self), *[fields[name] for name in self.FIELDS if name not in per_turn])
        return layout

    @property
    def is_before_a_fight(self) -> bool:
        return self.phase in ("setup", "exploring")

    @property
    def is_dark(self) -> bool:
        return self.settings.light == "dark"

    def with_unit(self, unit: Unit) -> Self:
        """Return the state with one unit changed, for asking what would hold then."""
        units = {**self.units, unit.id: unit}
        follow(self.units, units, (unit,))
        return self.but(units=units)

    def party(self) -> list[Unit]:
        """Return the party's units, except those that are dormant or due."""
        return [unit for unit in self.units.values() if unit.side == PARTY and not unit.waits]

    def fighters(self) -> list[Unit]:
        """Return the units in the turn order, first to last."""
        return [self.units[unit] for slot in self.order for unit in slot.units]

    @property
    def outcome(self) -> str:
        """The winning side, "draw", or "" while undecided (T5)."""
        winner = occupancy(self.units).winner(self.order)
        return "" if winner is None or self.is_before_a_fight else winner or DRAW

    @property
    def active(self) -> tuple[str, ...]:
        """The ids of the units that may act now."""
        return () if self.outcome else tuple(self.turns)

    @property
    def in_play(self) -> tuple[str, ...]:
        """The ids of the units whose moves obey the rules now: the active ones or, while exploring, the party."""
        if self.phase != "exploring":
            return self.active
        return tuple([unit.id for unit in self.party() if unit.standing])

    @property
    def has_more_to_explore(self) -> bool:
        groups = occupancy(self.units).static.groups.values()
        if self.pins or self.traps or self.stairs or self.is_dark or any(each.stance != "awake" for each in groups):
            return True
        if self.fog.mode == "off" or self.is_before_a_fight:
            return False
        # Foes who took no part in this fight may be waiting under the fog.
        fighting = {unit for slot in self.order for unit in slot.units}
        return any(unit.standing and unit.side == FOES and unit.id not in fighting for unit in self.units.values())

    @property
    def unexplored(self) -> int:
        """A bit mask of the squares unknown to whoever plans on this state. It is 0 except on a player's device."""
        return 0

    def zone_squares(self, feature: Literal["difficult", "obscures"]) -> int:
        """Return a bit mask of the zones that are difficult ground, or that block sight. No secret one counts (R14)."""
        squares = 0
        for zone in self.zones:
            if getattr(zone.effect, feature) and not zone.secret:
                squares |= caught_squares(self.board, zone.template)
        return squares

    def knows_numbers_of(self, unit: str) -> bool:
        """Return whether the unit's numbers are known. A player's device gives no odds against a foe without them."""
        return True

    def slot_of(self, unit: str) -> Slot | None:
        for slot in self.order:
            if unit in slot.units:
                return slot
        return None

    def units_on(self, squares: int) -> list[Unit]:
        """Return the units, fallen or not, that overlap this bit mask of squares."""
        if not squares:
            return []
        grid = self.board.grid
        # Checking the row first rules out most units cheaply.
        top = ((squares & -squares).bit_length() - 1) // grid.columns
        bottom = (squares.bit_length() - 1) // grid.columns
        return [
            unit
            for unit in self.units.values()
            if (at := unit.at)
            and top - (size := unit.sheet.size) < at[1] <= bottom
            and (grid.has(squares, at) if size == 1 else squares & grid.box(*at, size, size))
        ]


@cache
def _per_turn_fields() -> frozenset[str]:
    return frozenset(name for name, shape in shapes(Encounter).items() if shape.field.kind == "per-turn")


@cached(keep=4)
def _layout(kind: type[Encounter], *values: object) -> Any:
    names = [name for name in kind.FIELDS if name not in _per_turn_fields()]
    return assembled(kind, dict(zip(names, values, strict=True)))

"""The interface between the shared engine and a game, and the registry of games."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any, Generic, Self

from ..board import Board
from ..limits import BadInput
from ..model.effects import Effect
from ..model.scale import Scale
from ..model.state import Encounter, GameState, Settings, Turn
from ..model.units import Sheet, Status, Unit
from ..records.codec import checked
from ..records.record import DEFERRED
from ..words import listed
from .damage import DamageRules
from .forms import Forms, SettingsT, SheetT, TurnT
from .plan import FREE, Plan
from .powers import PowerRules
from .step import Step
from .tactics import Tactics


class Game(Generic[SheetT, TurnT, SettingsT]):
    """The rules of one game. Subclass it and `register` one instance.

    Methods that raise NotImplementedError are required. A game is only ever handed its own types of sheet, turn and
    settings: `integrity.check` ensures that.
    """

    key: str
    title: str
    sheet: type[Sheet] = Sheet
    status: type[Status] = Status
    turn: type[Turn] = Turn
    game_state: type[GameState] = GameState
    effect: type[Effect] = Effect
    settings: type[Settings] = Settings
    # The other parts of the interface.
    powers = PowerRules()
    damage = DamageRules()
    forms: Forms[SheetT, TurnT, SettingsT]

    # Whether its attributes depend on its settings. Such a game overrides `under`.
    varies = False
    # Whether units with the same rank act in one slot.
    shares_slots = False
    # How many levels up or down a step of a move may go, without a climbing or a flying speed (H1).
    stride = 1
    # The numbers that effects can change. With `any_stat`, they can also change those that only some sheets name.
    stats: tuple[str, ...] = ()
    any_stat = False
    # The codes of refusals caused by a turn's budget. They do not apply while exploring (X16).
    budget_refusals: tuple[str, ...] = ("no-actions",)

    @property
    def scale(self) -> Scale:
        return self.forms.scale

    def under(self, settings: SettingsT) -> Self:
        """Return the game as configured by these settings. Override it if the game's attributes depend on them."""
        return self

    def fitted(self, sheet: SheetT) -> Sheet:
        """Return the sheet with its distances in this game's scale. Every sheet that enters an encounter is fitted."""
        return sheet

    def fitted_unit(self, unit: Unit) -> Unit:
        """Return a unit from another encounter with all its distances in this game's scale."""
        return unit

    def settings_changed(self, step: Step, old: SettingsT) -> None:
        """Make whatever changes to the encounter follow from its new settings."""

    def sheet_changed(self, step: Step, old: Unit) -> None:
        """Update whatever the game stores under the name of a piece of gear, after an edit of a unit's sheet."""

    def fresh_status(self, sheet: SheetT) -> Status:
        return self.status()

    def initiative(self, step: Step, unit: Unit) -> tuple[int, ...]:
        """Roll and return a unit's rank in the order. Higher goes first."""
        raise NotImplementedError

    def ranked(self, step: Step, units: Sequence[str]) -> None:
        """React to these units having just been put in the order by their ranks."""

    def fresh_turn(self, state: Encounter, unit: Unit) -> TurnT:
        raise NotImplementedError

    def gets_turns(self, unit: Unit) -> bool:
        """Return whether the unit is given turns. Override it if fallen units still get them, as for a last stand."""
        return unit.standing

    def can_act(self, unit: Unit) -> bool:
        """Return whether the unit is able to act. Play stops while no unit is."""
        return self.gets_turns(unit)

    def open_slot(self, step: Step, units: Sequence[str]) -> None:
        """Open the turns of these units: the members of a slot who get turns, or one unit that waited."""
        raise NotImplementedError

    def effect_added(self, step: Step, unit: str, effect: Effect) -> None: ...

    def review(self, step: Step) -> None:
        """React to any change in a fight, before play moves on."""

    def round_ended(self, step: Step) -> None: ...

    def fight_ended(self, step: Step) -> None: ...

    def plan_end(self, state: Encounter, unit: Unit, turn: TurnT) -> Plan:
        return FREE

    def plan_move(self, state: Encounter, unit: Unit, turn: TurnT) -> Plan:
        """Return what a move costs apart from its squares."""
        return FREE

    def before_deed(self, step: Step, unit: str) -> None: ...

    def pay_move(self, step: Step, unit: str, plan: Plan) -> None: ...

    def squares_spent(self, state: Encounter, turn: TurnT) -> float:
        """Return how much of the turn's movement allowance counts as spent when the next move starts."""
        return turn.moved

    def is_past_moving(self, state: Encounter, turn: TurnT) -> bool:
        """Return whether the turn's time for moving is over, whatever is left of its allowance."""
        return False

    def known_play(self, state: Encounter, shown: Collection[str], party: Collection[str]) -> GameState:
        """Return the part of `state.play` that players need for planning, with nothing about units not `shown`."""
        return self.game_state()

    @cached_property
    def tactics(self) -> Tactics:
        """The game's part in the bot. It is made on first use, as the page starts without the bot's code."""
        return self.new_tactics()

    def new_tactics(self) -> Tactics:
        raise NotImplementedError


AnyGame = Game[Any, Any, Any]


class _Games(dict[str, AnyGame]):
    """The games that have been imported, by key. Looking up any other game imports it."""

    def __missing__(self, key: str) -> AnyGame:
        DEFERRED[key]()
        return self[key]


GAMES = _Games()
# Each game's title and the address of its rule book, by key, whether or not it has been imported.
TITLES: dict[str, str] = {}
HOMES: dict[str, str] = {}


def register(game: AnyGame, home: str = "") -> None:
    GAMES[game.key], TITLES[game.key] = game, game.title
    HOMES.setdefault(game.key, home)


def register_late(key: str, title: str, load: Callable[[], object], home: str = "") -> None:
    """Register a game without importing it, to keep start-up fast.

    `load` imports it on first use. The game's tags must begin with its key.
    """
    DEFERRED[key], TITLES[key], HOMES[key] = load, title, home


def game_of(state: Encounter) -> AnyGame:
    game = GAMES[state.game]
    return game.under(state.settings) if game.varies else game


def current_turn(state: Encounter, unit: str) -> Turn:
    """Return the unit's open turn or, if it has none, a fresh one.

    So a deed that the GM allows out of turn is paid from a fresh budget, which is then thrown away.
    """
    if turn := state.turns.get(unit):
        return turn
    fresh: Turn = game_of(state).fresh_turn(state, state.units[unit])
    given = state.units[unit].recent.may_move
    return fresh.but(allowance=given) if given else fresh


def conditions_of(state: Encounter) -> Sequence[Effect]:
    """Return the conditions that the GM puts on with one tap: their own, or else the game's (P12)."""
    own = state.settings.conditions
    return game_of(state).powers.conditions if own is None else own


def time_elapsed(state: Encounter) -> str:
    """Return the fight's clock in words, or "" in a game whose rounds have no length."""
    return game_of(state).forms.time_elapsed(state)


def game_named(key: str) -> AnyGame:
    if key not in GAMES and key not in TITLES:
        raise BadInput(f"Inchmat knows no game called “{key[:40]}”, only {listed(TITLES)}.")
    return GAMES[key]


def new_encounter(
    game: str, name: str = "New encounter", board: Board | None = None, seed: int = 0, **settings: object
) -> Encounter:
    """Return an empty encounter. Further keywords are the game's settings."""
    rules = game_named(game)
    return checked(
        Encounter(game, name, rules.settings().but(**settings), rules.game_state(), board or Board(), seed=seed)
    )

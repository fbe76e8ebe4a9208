"""Changes to the movement of an open turn: crawling, and powers that give or cost some (F4, R17)."""

from __future__ import annotations

from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.events import Acted
from ..model.fields import MOST_SQUARES
from ..model.state import Encounter, Turn
from ..model.units import Unit
from .movement import squares_left


def _with_left(state: Encounter, turn: Turn, left: int) -> Turn:
    return turn.but(allowance=max(0, min(MOST_SQUARES, turn.allowance - squares_left(state, turn) + left)))


def follow_crawling(step: Step, key: str) -> None:
    """Halve what is left of a turn's movement if its unit has begun to crawl, or double it if it has got up."""
    state, turn = step.state, step.state.turns.get(key)
    if turn and turn.crawls != bool(state.units[key].in_state("crawling")):
        left = squares_left(state, turn)
        step.put_turn(key, _with_left(state, turn, left * 2 if turn.crawls else left // 2).but(crawls=not turn.crawls))


def keep_given_move(step: Step, key: str) -> None:
    """Add a move that was given just before the unit's turn to that turn, as there was no time to make it."""
    unit, turn = step.unit(key), step.state.turns[key]
    step.put_turn(key, _with_left(step.state, turn, squares_left(step.state, turn) + unit.recent.may_move))
    step.put(unit.but(recent=unit.recent.but(may_move=0)))


def _share_of_speed(state: Encounter, unit: Unit, percent: int) -> int:
    speed: int = 0 if unit.barred_from("move") else game_of(state).fresh_turn(state, unit).allowance
    return speed * abs(percent) // 100


def lacks_movement(state: Encounter, unit: Unit, percent: int) -> bool:
    """Return whether the unit cannot spend this percentage of its speed in its open turn."""
    turn = state.turns.get(unit.id)
    if turn is None:
        return False
    left = squares_left(state, turn) * (2 if turn.crawls else 1)
    return not _share_of_speed(state, unit, 100) or left < _share_of_speed(state, unit, percent)


def change_movement(step: Step, key: str, percent: int, flying: bool = False) -> None:
    """Add a percentage of the unit's speed to its turn, or take it off if below 0. Out of turn, give one move."""
    follow_crawling(step, key)
    state, unit, turn = step.state, step.unit(key), step.state.turns.get(key)
    mover = unit.but(altitude=max(1, unit.altitude)) if flying else unit
    squares = _share_of_speed(state, mover, percent) // (2 if unit.in_state("crawling") else 1)
    if turn:
        left = max(0, squares_left(state, turn) + (squares if percent > 0 else -squares))
        step.put_turn(key, _with_left(state, turn, left))
    elif percent > 0 and state.phase == "fight":
        step.put(unit.but(recent=unit.recent.but(may_move=min(MOST_SQUARES, squares))))
    if percent > 0 and state.phase == "fight":
        far = game_of(state).scale.words(squares)
        step.log(Acted(f"{unit.name} can move {far} {'more' if turn else 'now'}.", rule="R17", unit=key))

"""What the GM is about to do for a unit, as the players may see it. It is planned as if unseen units were not there."""

from __future__ import annotations

from collections.abc import Iterable

from ..board import Segment, Square
from ..board.board import Squares
from ..board.templates import caught_squares
from ..commands.moving import reachable
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.offers import Offer
from ..model.state import Encounter
from ..records import Record
from ..rules.aiming import area_from
from ..visibility.beats import Place
from ..visibility.fog import in_sight, is_shown
from ..visibility.players import has_public_numbers, shown_route
from ..visibility.secrets import as_known
from .foresight import foresee


class Intent(Record):
    """`lines` lead from the unit to what it aims at, and `landings` are where others would come to stand.

    `targets` has each unit that it may be aimed at, with the chance to hit if that is no secret.
    """

    unit: str = ""
    words: str = ""
    route: tuple[Square, ...] = ()
    refused: bool = False
    reach: Squares = 0
    area: Squares = 0
    lines: tuple[Place, ...] = ()
    landings: tuple[Place, ...] = ()
    wall: Segment | None = None
    targets: tuple[tuple[str, float | None], ...] = ()


def carrying(state: Encounter, by: str, via: tuple[Square, ...], move: Command | None) -> Intent:
    """A miniature in hand, with the `move` that putting it down would be."""
    unit, known = state.units[by], as_known(state)
    if not is_shown(state, unit):
        return Intent()
    intent = Intent(by, reach=state.board.grid.covered(reachable(known, unit, via), unit.size) & in_sight(state))
    plan = move.plan(known) if move else None
    if not (plan and plan.route):
        return intent
    route = shown_route(state, unit, plan.route.squares)
    if route != plan.route.squares:
        return intent.but(route=route)
    words = game_of(state).scale.words(plan.squares_used)
    if has_public_numbers(state, unit):
        words += f" · {plan.price}"
    return intent.but(route=route, words=words, refused=bool(plan.refusals))


def at_targets(state: Encounter, intent: Intent, chances: Iterable[tuple[str, float | None]], line: str = "") -> Intent:
    """With those of these targets that are seen, and a `line` to one of them."""
    if not intent.unit:
        return intent
    own = has_public_numbers(state, state.units[intent.unit])
    seen = ((state.units[key], chance) for key, chance in chances if is_shown(state, state.units[key]))
    targets = tuple((unit.id, chance if own and has_public_numbers(state, unit) else None) for unit, chance in seen)
    return intent.but(targets=targets, lines=intent.lines + _places(state, [line] if line in dict(targets) else []))


def aiming(state: Encounter, by: str, offer: Offer, target: str, cursor: Square | None, deed: Command | None) -> Intent:
    """An offer in hand, and the `deed` that confirming would be. Aimed at an unseen unit, it shows nothing."""
    unit, grid, sight = state.units[by], state.board.grid, in_sight(state)
    chosen = [key for key in (*offer.chosen, target) if key in state.units]
    if not all(is_shown(state, state.units[key]) for key in (by, *chosen)):
        return Intent()
    foreseen = foresee(as_known(state), deed or offer.command)
    area = foreseen.area
    if not area and offer.area and cursor:
        area = caught_squares(state.board, area_from(unit, *offer.area, cursor))
    lines = _places(state, chosen)
    if cursor and offer.aim == "square" and grid.has(sight, cursor):
        lines += ((*cursor, 1),)
    landings = tuple((*each.at, each.size) for each, _ in foreseen.moves if each.at and grid.has(sight, each.at))
    wall = foreseen.wall
    if wall and not all(grid.box(int(x) - 1, int(y) - 1, 2, 2) & sight for x, y in (wall[:2], wall[2:])):
        wall = None
    return Intent(by, offer.label, area=area & sight, lines=lines, landings=landings, wall=wall)


def _places(state: Encounter, keys: Iterable[str]) -> tuple[Place, ...]:
    return tuple((*unit.at, unit.size) for unit in map(state.units.__getitem__, keys) if unit.at)

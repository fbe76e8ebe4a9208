"""What the GM is about to do for a unit, as the players may see it. It is planned on what they know."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..board import Segment, Square, Template
from ..board.board import Place, Squares
from ..board.templates import caught_squares
from ..commands.dropping import is_placed_freely, move_of
from ..commands.engaging import Engage
from ..commands.moving import reachable
from ..commands.targeting import possible_targets
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.offers import Offer
from ..kernel.plan import Plan
from ..model.natures import nature_of_power
from ..model.powers import Nature
from ..model.state import Encounter
from ..records import Record
from ..rules.aiming import area_from
from ..rules.powers.provoking import provoked
from ..visibility.areas import seen_templates
from ..visibility.fog import in_sight, is_shown
from ..visibility.players import has_public_numbers, is_open_book, shown_route
from ..visibility.secrets import as_known
from .foresight import foresee
from .odds import Odds

# Returns a deed's odds against a target. The page computes them between frames, and returns None until then.
OddsOf = Callable[[Encounter, Command, str], Odds | None]


class Intent(Record):
    """A drag or an aim, as the player screen draws it.

    `lines` lead from the unit to what it aims at, and `landings` are where others would come to stand.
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
    # Each enemy that the route would provoke, with the index of the square that is left.
    provoked: tuple[tuple[str, int], ...] = ()
    templates: tuple[Template, ...] = ()
    nature: Nature = ""


def carrying(
    state: Encounter, by: str, at: Square | None, via: tuple[Square, ...], trail: Sequence[Square], odds_of: OddsOf
) -> Intent:
    """Return the intent of holding a miniature over the square `at`. See `move_of` for `via` and `trail`."""
    unit, known = state.units[by], as_known(state)
    if not is_shown(state, unit) or is_placed_freely(state, by):
        return Intent()
    intent = Intent(by, reach=state.board.grid.covered(reachable(known, unit, via), unit.size) & in_sight(state))
    if not (at and unit.at and (at != unit.at or via)):
        return intent
    move = move_of(known, by, at, via, trail)
    intent = _with_route(state, intent, move.plan(known))
    intent = intent.but(provoked=_provoked(state, by, intent.route))
    if isinstance(move, Engage) and (offer := move.offer(known)):
        chance = _chance(state, by, move, move.target, odds_of)
        words = f"{offer.label} on {state.units[move.target].name}"
        return intent.but(words=words, targets=((move.target, chance),), lines=_places(state, [move.target]))
    return intent


def _provoked(state: Encounter, by: str, route: Sequence[Square]) -> tuple[tuple[str, int], ...]:
    """Return whom players know that a route provokes: a foe's own powers are secret, and the common actions are not."""
    known = as_known(state)
    return tuple(
        (question.unit, index)
        for index, question in provoked(known, known.units[by], route)
        if is_shown(state, unit := state.units[question.unit])
        and (is_open_book(unit) or any(power.name == question.power for power in state.settings.actions))
    )


def _with_route(state: Encounter, intent: Intent, plan: Plan) -> Intent:
    if not plan.route:
        return intent
    unit = state.units[intent.unit]
    route = shown_route(state, unit, plan.route.squares)
    if route != plan.route.squares:
        return intent.but(route=route)
    words = game_of(state).scale.words(plan.squares_used)
    if has_public_numbers(state, unit):
        words += f" · {plan.price}"
    return intent.but(route=route, words=words, refused=bool(plan.refusals))


def aiming(
    state: Encounter, by: str, offer: Offer, target: str, cursor: Square | None, deed: Command | None, odds_of: OddsOf
) -> Intent:
    """Return the intent of aiming an offer, where confirming would do `deed`. An aim at an unseen unit is not shown."""
    unit, grid, sight = state.units[by], state.board.grid, in_sight(state)
    chosen = [key for key in (*offer.chosen, target) if key in state.units]
    if not all(is_shown(state, state.units[key]) for key in (by, *chosen)):
        return Intent()
    foreseen = foresee(as_known(state), deed or offer.command)
    area, templates = foreseen.area, foreseen.templates
    if not area and offer.area and cursor:
        templates = (area_from(unit, *offer.area, cursor, offer.area_width, offer.area_flows),)
        area = caught_squares(state.board, templates[0])
    lines = _places(state, chosen)
    if cursor and offer.aim == "square" and grid.has(sight, cursor):
        lines += ((*cursor, 1),)
    landings = tuple((*each.at, each.size) for each, _ in foreseen.moves if each.at and grid.has(sight, each.at))
    wall = foreseen.wall
    if wall and not all(grid.box(int(x) - 1, int(y) - 1, 2, 2) & sight for x, y in (wall[:2], wall[2:])):
        wall = None
    targets = tuple(
        (each.id, _chance(state, by, command, each.id, odds_of) if offer.chancy else None)
        for each, command, plan in possible_targets(as_known(state), by, offer, deed, partial(is_shown, state))
        if not plan.refusals
    )
    intent = Intent(by, offer.label, area=area & sight, lines=lines, landings=landings, wall=wall, targets=targets)
    # What a foe's power does is secret until it lands.
    power = unit.sheet.power_named(offer.label) if is_open_book(unit) else None
    nature = nature_of_power(power) if power else ""
    return intent.but(templates=seen_templates(grid, templates, sight) if intent.area else (), nature=nature)


def _chance(state: Encounter, by: str, deed: Command, target: str, odds_of: OddsOf) -> float | None:
    """Return the chance to hit, unless it is a secret, or the deed cannot fail and changes no HP."""
    if not (has_public_numbers(state, state.units[by]) and has_public_numbers(state, state.units[target])):
        return None
    odds = odds_of(as_known(state), deed, target)
    return odds.hit if odds and (odds.damage or odds.hit < 1 - 1e-9) else None


def _places(state: Encounter, keys: Iterable[str]) -> tuple[Place, ...]:
    return tuple((*unit.at, unit.size) for unit in map(state.units.__getitem__, keys) if unit.at)

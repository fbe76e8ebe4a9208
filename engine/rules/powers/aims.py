"""Where a power may be aimed, and whom it catches (P5, P14, P15)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ... import limits
from ...board import Square, Template, distance
from ...board.footing import Footing
from ...board.segments import fine, touches
from ...kernel.cues import Attempt
from ...kernel.damage import DamageRules
from ...kernel.game import game_of
from ...kernel.plan import NO_TARGET, Refusal
from ...model import trigger_words
from ...model.effects import Effect
from ...model.powers import Power, Result, Using
from ...model.state import Encounter
from ...model.summary import affected, named
from ...model.units import Unit
from ...records import cached
from ...words import counted
from ..aiming import aim_refusals, aim_warning, area_from, area_warning, dark_warning, square_refusals, units_in
from ..circumstances import hold
from ..doors import door_at
from ..heights import altitude_aimed_at, height_of
from ..movement import occupied
from ..positions import gap
from .resolution import Volley
from .results import Alter, Damage, Give, Heal, Lift, MoveZone, Revive, Save, Teleport, Wall
from .zone_places import destination, own_zone


def needs_square(power: Power) -> bool:
    return power.aim == "square" or power.has(Teleport)


def needs_a_standing_unit(power: Power) -> bool:
    """Return whether the power is wasted if it catches no standing unit."""
    return not (power.has(Revive, Teleport) or any(result.ONCE for result in power.results))


@cached
def reach_of_power(power: Power) -> int | None:
    """Return how far away a unit can be for the power to be aimed at it, or to catch it in an area from its user."""
    from_user = power.is_pointed or (power.aim == "self" and power.area != "none")
    if from_user and power.aim == "unit" and power.range is not None:
        return min(power.range, power.area_size)
    if from_user and power.area == "cube":
        return power.area_size // 2
    return power.area_size if from_user else power.farthest if power.long_range else power.range


def happens_once(power: Power, result: Result) -> bool:
    """Return whether a result happens once whoever is caught, rather than to each recipient (P6)."""
    return result.ONCE or (isinstance(result, Teleport) and power.aim == "square")


def is_for_user(power: Power, result: Result) -> bool:
    """Return whether a result applies once, to the user, rather than to each unit that is caught (P6)."""
    return happens_once(power, result) or result.to == "user" or (result.to == "target" and power.aim == "self")


def is_halved(power: Power, result: Result) -> bool:
    """Return whether a unit that saves, or is missed, still takes half of this result."""
    is_harm = isinstance(result, Damage) and (power.save == "half" or result.grazes)
    return is_harm and result.on == "hit" and result.to != "user"


def goes_to(volley: Volley, result: Result, caught: str) -> bool:
    return result.to == "caught" or (caught in volley.targets) == (result.to == "target")


def reaches(rules: DamageRules, unit: Unit, results: Iterable[Result]) -> bool:
    """Return whether any of these results can be applied to the unit (P6)."""
    if unit.hp or unit.left:
        return unit.standing
    kinds: tuple[type[Result], ...] = (Revive, Heal) if rules.heals_the_fallen and not unit.is_dead else (Revive,)
    if rules.lingers(unit):
        kinds += (Damage, Give, Lift, Save)
    return any(isinstance(each, kinds) for each in results)


def unmet_needs(state: Encounter, user: Unit, using: Using) -> tuple[Refusal, ...]:
    """Return a refusal if the circumstances that the power needs do not hold, for any of its targets (C7)."""
    power = using.power
    for key in using.targets if power.aim == "unit" else ("",):
        if not hold(state, power.needs, user, Attempt(user.id, key, power), power.name):
            clause = trigger_words.only_if(power.needs, game_of(state).scale, trigger_words.OF_A_RESULT)
            return (Refusal("unmet", "C7", f"{power.name} can be used only{clause}."),)
    return ()


def is_for(user: Unit, power: Power, other: Unit) -> bool:
    if power.catches == "all":
        return True
    if power.catches == "all-but-allies":
        return other.id == user.id or other.side != user.side
    return user.is_enemy_of(other) if power.catches == "enemies" else user.side == other.side


def volleys(state: Encounter, user: Unit, using: Using) -> list[Volley]:
    power = using.power
    if power.aim == "unit" and power.area == "none" and len(using.targets) == 1 and using.targets[0] in state.units:
        return _at_one_unit(using)
    if power.aim != "unit":
        return [_volley(state, user, using, (user.id,) if power.aim == "self" else ())]
    targets = tuple(filter(state.units.__contains__, using.targets))
    if power.beams:
        return [_volley(state, user, using, (key,)) for key in targets]
    return [_volley(state, user, using, targets)]


@cached
def _at_one_unit(using: Using) -> list[Volley]:
    return [Volley(using.targets, using.targets)]


def _volley(state: Encounter, user: Unit, using: Using, targets: tuple[str, ...]) -> Volley:
    power = using.power
    if power.area == "none" and power.aim != "square":
        return Volley(targets, targets)
    areas, rules = tuple(_areas(state, user, using, targets)), game_of(state).damage
    inside = {unit.id: unit for unit in units_in(state, *areas)}
    if power.aim == "square":
        targets = tuple([key for key, unit in inside.items() if using.at in unit.squares()])
    # Off the mat, the targets and the units that the GM names are caught instead (T4).
    listed = [state.units[key] for key in (*targets, *using.caught) if key in state.units]
    first = {key: inside[key] for key in targets if key in inside}
    units = first | {unit.id: unit for unit in listed if not (unit.at and user.at)} | inside
    if (power.aim == "self" and power.catches != "allies") or power.area == "half-circle":
        units.pop(user.id, None)
    caught = [key for key, unit in units.items() if is_for(user, power, unit) and reaches(rules, unit, power.results)]
    return Volley(targets, tuple(caught), areas)


def _areas(state: Encounter, user: Unit, using: Using, targets: tuple[str, ...]) -> Iterator[Template]:
    power = using.power
    if power.aim == "square" and using.at and not power.has(Wall):
        yield _area_at(state, user, power, using.at, altitude_aimed_at(state, using.at))
    for unit in map(state.units.__getitem__, targets):
        if unit.at and power.area != "none" and not power.is_pointed:
            yield Template(power.area, unit.at, power.area_size, across=unit.size, altitude=unit.altitude)
        elif unit.at and power.area != "none":
            middle = (unit.at[0] + unit.size // 2, unit.at[1] + unit.size // 2)
            yield _area_at(state, user, power, middle, height_of(state, unit) - state.board.level_at(middle))


def _area_at(state: Encounter, user: Unit, power: Power, at: Square, altitude: int) -> Template:
    """Return the power's area when it is aimed `altitude` squares above the ground of a square."""
    if power.area == "none":
        return Template("circle", at, 0, altitude=altitude)
    area, board = area_from(user, power.area, power.area_size, at, power.area_width, power.flows), state.board
    if not (board.levels or altitude or user.altitude):
        return area
    if not (power.is_pointed and user.at):
        return area.but(altitude=altitude)
    own = height_of(state, user)
    above = min(limits.MAT, own - board.level_at(area.origin))
    return area.but(altitude=above, rise=board.level_at(at) + altitude - own)


def caught_by(state: Encounter, user: Unit, using: Using) -> tuple[str, ...]:
    every, caught = volleys(state, user, using), list[str]()
    if len(every) == 1 and len(every[0].caught) < 2:
        return every[0].caught
    for volley in every:
        caught += volley.caught
    return tuple(dict.fromkeys(caught))


def traveller(state: Encounter, user: Unit, using: Using) -> Unit | None:
    """Return the unit that the power teleports, if any."""
    teleport = next((each for each in using.power.results if isinstance(each, Teleport)), None)
    if teleport is None:
        return None
    if using.power.aim != "unit" or teleport.to == "user":
        return user
    return next((state.units[key] for key in using.targets if key in state.units), None)


def wrong_aim(state: Encounter, user: Unit, using: Using, out_of_turn: bool = False) -> tuple[Refusal, ...]:
    power = using.power
    refusals = _target_refusals(state, user, using, out_of_turn) if power.aim == "unit" else ()
    if not _concerns_a_square(power):
        return refusals
    if power.has(MoveZone):
        refusals += tuple(_zone_refusals(state, user, using))
    if power.aim != "square" and not power.has(Wall, Teleport):
        return refusals
    if power.has(Wall):
        return _wall_refusals(state, user, using) if user.at else ()
    moved = traveller(state, user, using)
    if using.at is None and (moved or user).at is None:
        return refusals
    if using.at is None:
        return (*refusals, NO_TARGET)
    of_square = square_refusals(state, user, using.at, power.range, moved.size if moved else 1)
    if power.is_pointed and not moved:
        # The square only gives a direction.
        of_square = tuple(refusal for refusal in of_square if refusal.final)
    if power.has(Alter) and not any(refusal.final for refusal in of_square):
        # A door or a solid square is never in line: it is what blocks the line.
        of_square = tuple(refusal for refusal in of_square if refusal.code != "no-line")
        if Alter("door") in power.results and door_at(state.board, using.at) is None:
            of_square = (Refusal("no-door", "P15", "No door touches that square.", True),)
    if moved and not any(refusal.final for refusal in of_square):
        if not state.board.grid.has(Footing.of(state.board, moved.size).fits, using.at):
            of_square += (Refusal("no-path", "P14", f"{moved.name} does not fit there."),)
        elif state.board.grid.has(occupied(state, moved), using.at):
            of_square += (Refusal("occupied", "P14", "Another creature is standing there."),)
    return refusals + of_square


@cached
def _concerns_a_square(power: Power) -> bool:
    return power.aim == "square" or power.has(MoveZone, Wall, Teleport)


def _target_refusals(state: Encounter, user: Unit, using: Using, out_of_turn: bool) -> tuple[Refusal, ...]:
    power, targets = using.power, using.targets
    refusals = tuple(_choice_refusals(state, user, using)) if len(targets) != 1 or _given_alone(power) else ()
    for key in targets if len(targets) == 1 else dict.fromkeys(targets):
        refusals += aim_refusals(state, user, key, reach_of_power(power), out_of_turn)
        target = state.units.get(key)
        if target and power.area == "none" and (power.catches != "all" or user.effects or not target.hp):
            refusals += tuple(_unsuited_refusals(state, user, power, target))
    return refusals


@cached
def _given_alone(power: Power) -> list[str]:
    """Return the names of the effects that the power may have on only one unit at a time (R19)."""
    return [each.effect.name for each in power.results if isinstance(each, Give) and each.alone]


def _choice_refusals(state: Encounter, user: Unit, using: Using) -> Iterator[Refusal]:
    """Yield what is wrong with the targets taken together."""
    power = using.power
    if not using.targets:
        yield NO_TARGET
    if len(using.targets) > power.count:
        yield Refusal(
            "too-many-targets", "P5", f"{power.name} can be aimed at {counted(power.count, 'creature')} at most."
        )
    for name in _given_alone(power):
        borne = (e for unit in state.units.values() if unit.standing for e in unit.effects)
        if any(each.name == name and each.giver == user.id for each in borne):
            yield Refusal("unmet", "R19", f"{user.name}'s last {name} has not fallen yet.")
    aimed = [state.units[key] for key in using.targets if key in state.units] if power.spread else []
    if stray := [each for each in aimed[1:] if gap(state, aimed[0], each) > power.spread]:
        far = game_of(state).scale.words(power.spread)
        yield Refusal("out-of-range", "R19", f"{named(stray)} must be within {far} of {aimed[0].name}.")


def _unsuited_refusals(state: Encounter, user: Unit, power: Power, target: Unit) -> Iterator[Refusal]:
    if not is_for(user, power, target):
        yield Refusal("wrong-side", "P5", f"{power.name} is only for {power.catches.replace('-', ' ')}.")
    if power.meant_for == "foe" and user.in_state("charmed") and (charm := _charm_by(user, target.id)):
        yield Refusal("charmed", "F4", f"{affected(user.name, charm.name)}, and can't harm {target.name}.")
    if not target.hp and power.has(Heal) and not reaches(game_of(state).damage, target, power.results):
        yield Refusal("slain", "P6", f"Only reviving reaches {target.name} now.")


def _zone_refusals(state: Encounter, user: Unit, using: Using) -> Iterator[Refusal]:
    for move in (each for each in using.power.results if isinstance(each, MoveZone)):
        zone = own_zone(state, user.id, move.zone)
        goal = zone and destination(state, using, zone.template.origin)
        if zone and goal and (far := distance(zone.template.origin, goal, state.settings.diagonals)) > move.squares:
            scale = game_of(state).scale
            message = f"{move.zone} would go {scale.words(far)}, and can move {scale.number(move.squares)}."
            yield Refusal("out-of-range", "P15", message)


def _charm_by(user: Unit, giver: str) -> Effect | None:
    return next((each for each in user.acting if "charmed" in each.states and each.giver == giver), None)


def _wall_refusals(state: Encounter, user: Unit, using: Using) -> tuple[Refusal, ...]:
    board, start, end = state.board, using.at, using.to
    corners = [corner for corner in (start, end) if corner]
    if any(not (0 <= x <= board.columns and 0 <= y <= board.rows) for x, y in corners):
        return (Refusal("off-mat", "T9", "That corner is off the mat.", True),)
    refusals: tuple[Refusal, ...] = ()
    for x, y in corners:
        beside = {board.clamped((x - dx, y - dy)) for dx in (0, 1) for dy in (0, 1)}
        tries = (square_refusals(state, user, at, using.power.range, name="That corner") for at in sorted(beside))
        refusals += min(tries, key=len)
    if start is None or end is None or start == end:
        return (*refusals, NO_TARGET)
    longest = next(each.squares for each in using.power.results if isinstance(each, Wall))
    if (length := distance(start, end, state.settings.diagonals)) > longest:
        scale = game_of(state).scale
        refusals += (
            Refusal("too-long", "P15", f"That is {scale.words(length)} long, and the most is {scale.number(longest)}."),
        )
    if crossed := units_across(state, start, end):
        refusals += (Refusal("occupied", "P15", f"A wall cannot go through {named(crossed)}."),)
    return refusals


def units_across(state: Encounter, start: Square, end: Square) -> list[Unit]:
    """Return the standing units that a line between two corners goes through. Running along an edge does not count."""

    def crosses(x: int, y: int, size: int) -> bool:
        near, far = 0.001, size - 0.001
        line, *slashes = fine(
            [(*start, *end), (x + near, y + near, x + far, y + far), (x + far, y + near, x + near, y + far)]
        )
        return any(touches(line, slash) for slash in slashes)

    return [unit for unit in state.units.values() if unit.at and unit.standing and crosses(*unit.at, unit.size)]


def doubts(state: Encounter, user: Unit, using: Using, caught: Sequence[str]) -> Iterator[str]:
    """Yield the warnings of a senseless aim (T24)."""
    power = using.power
    if game_of(state).powers.continues(user, using):
        # A target can fall, or leave an area, while a slow cast is under way.
        if needs_a_standing_unit(power) and not any(state.units[key].standing for key in caught):
            yield f"{power.name} is aimed at nobody who still stands."
            return
        if power.area == "none":
            # The GM agreed to the target as the cast began.
            return
    if _only_heals_others(power):
        helped = [state.units[key] for key in caught]
        if helped and all(state.knows_numbers_of(unit.id) and unit.hp == unit.full_hp for unit in helped):
            yield f"{named(helped)} {'is' if len(helped) == 1 else 'are'} already at full HP."
    if power.area != "none":
        yield dark_warning(state, user, using.targets)
        yield area_warning(state, user, power.name, caught, power.meant_for)
        return
    for key in dict.fromkeys(using.targets):
        yield aim_warning(state, user, key, power.meant_for)
        target = state.units.get(key)
        if target and target.hp and _only_revives(power):
            yield f"{target.name} is not down."


@cached
def _only_heals_others(power: Power) -> bool:
    return bool(power.results) and all(isinstance(each, Heal) and each.to != "user" for each in power.results)


@cached
def _only_revives(power: Power) -> bool:
    return bool(power.results) and all(isinstance(each, Revive) for each in power.results)


def named_areas(state: Encounter, user: Unit, using: Using) -> Iterator[tuple[str, Template]]:
    """Yield the areas that a power would cover if it landed now, each with its name."""
    for volley in volleys(state, user, using) if using.power.area != "none" else ():
        yield from ((using.power.name, area) for area in volley.areas)

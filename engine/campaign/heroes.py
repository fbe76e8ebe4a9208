"""Which units of an encounter are heroes, and what a hero keeps from one encounter to the next (X18)."""

from __future__ import annotations

from collections.abc import Iterable

from ..kernel.game import GAMES, AnyGame, new_encounter
from ..kernel.step import QuietStep
from ..model.effects import Effect
from ..model.state import Encounter
from ..model.units import PARTY, Unit
from ..records import cached
from ..rules.powers.counts import after_a_fight
from ..rules.sustaining import with_traits
from .record import Member

# These belong to one encounter. Any other field of a unit belongs to the hero.
_LOCAL = ("at", "hidden", "left", "summoned", "group", "shown_off_mat", "home_side", "altitude", "concentrating")
_NOT_CONDITION = (*_LOCAL, "id", "member", "side", "sheet")
CONDITION = tuple(name for name in Unit.FIELDS if name not in _NOT_CONDITION)


def heroes_in(state: Encounter) -> dict[str, Unit]:
    """Return the encounter's heroes, by identity."""
    return {unit.member: unit for unit in state.units.values() if unit.member and unit.is_hero}


def _has_the_name(unit: Unit, member: Member) -> bool:
    return unit.name.casefold() == member.name.casefold()


def _had_the_name(unit: Unit, member: Member) -> bool:
    return unit.name.casefold() in map(str.casefold, member.former_names)


def _was_the_unit(unit: Unit, member: Member) -> bool:
    """Return whether the hero is this unit, renamed before the campaign began. Old ids recur, so the icon counts."""
    return unit.id == member.first_id and unit.sheet.icon == member.unit.sheet.icon


def recognised(units: Iterable[Unit], members: Iterable[Member], by_former_names: bool) -> dict[str, Member]:
    """Return the member that each of these units is by its name, keyed by the unit's id. No member is given twice."""
    free, strangers, found = list(members), list(units), {}
    for matches in (_has_the_name, _had_the_name, _was_the_unit) if by_former_names else (_has_the_name,):
        for unit in (each for each in strangers if each.id not in found):
            if member := next((each for each in free if matches(unit, each)), None):
                found[unit.id] = member
                free.remove(member)
    return found


def _travels(effect: Effect) -> bool:
    """Return whether an effect goes with its hero. One that depends on another unit stays with this encounter."""
    return effect.outlasts_a_fight and not (effect.lent_by or effect.sustainer)


@cached
def between_fights(unit: Unit, game: str) -> Unit:
    """Return what the unit would be once any fight is over, with nothing that belongs to one encounter."""
    effects = tuple(each.but(giver="") for each in unit.effects if _travels(each))
    local = {name: Unit.DEFAULTS[name] for name in _LOCAL}
    alone = after_a_fight(unit.but(id=unit.member, side=PARTY, effects=effects, **local))
    step = QuietStep(_blank(game).but(units={alone.id: alone}))
    GAMES[game].fight_ended(step)
    return with_traits(step.unit(alone.id))


@cached(keep=4)
def _blank(game: str) -> Encounter:
    return new_encounter(game)


def condition_of(hero: Unit) -> dict[str, object]:
    """Return the HP, counters and so on of a hero between fights, by field, without the traits of its sheet."""
    fields = {name: getattr(hero, name) for name in CONDITION}
    return fields | {"effects": tuple(each for each in hero.effects if not each.trait)}


def in_scale_of(game: AnyGame, hero: Unit, unit: Unit) -> Unit:
    """Return a hero in the scale of the encounter that has this unit. Converting is slow, and seldom needed."""
    return hero if hero.sheet == unit.sheet else game.fitted_unit(hero)


def brought_up(game: AnyGame, unit: Unit, hero: Unit, sheet: bool = True, condition: bool = True) -> Unit:
    """Return the unit with the hero's `sheet` and `condition`. What it has for this fight only is kept."""
    hero, own = in_scale_of(game, hero, unit), condition_of(between_fights(unit, game.key))
    changes = {name: value for name, value in condition_of(hero).items() if value != own[name]} if condition else {}
    if "effects" in changes:
        passing = (each for each in unit.effects if not _travels(each))
        changes["effects"] = (*hero.effects, *passing)
    if "used" in changes:
        daily = after_a_fight(unit).used
        changes["used"] = {**{name: count for name, count in unit.used.items() if name not in daily}, **hero.used}
    if sheet and hero.sheet != unit.sheet:
        changes["sheet"] = hero.sheet
    return with_traits(unit.but(**changes)) if changes else unit

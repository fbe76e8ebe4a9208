"""Checks that a sheet, a power or an effect can be played in a game."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..model.effects import ALL_TYPES, Effect, Resistance
from ..model.powers import MOST_TRIGGERS, Power
from ..model.props import Trap
from ..model.triggers import RollModifier
from ..model.units import Sheet
from ..records import Record, cached
from ..records.record import parts_of
from ..records.schema import shapes
from ..words import listed, titled
from .game import AnyGame
from .plan import OTHER_GAME, Plan, impossible


def unfit(game: AnyGame, record: Record) -> Plan | None:
    """Return a refusal if the record holds anything that the game could not run."""
    return _first_fault(record, game)


@cached
def _first_fault(record: Record, game: AnyGame) -> Plan | None:
    return next(_faults(game, record), None)


def _faults(game: AnyGame, record: Record) -> Iterator[Plan]:
    for part in parts_of(record, Record):
        if isinstance(part, Effect):
            if type(part) is not game.effect:
                yield OTHER_GAME
            for modifier in part.modifiers:
                if not (game.any_stat or modifier.stat in (*game.stats, "hp")):
                    known = listed(game.stats, "or") or "none"
                    yield impossible(
                        "no-stat", "T15", f"{part.name} cannot change “{modifier.stat}”. It can change {known}."
                    )
            if part.aura and (part.shield or part.shield_dice):
                yield impossible("bad-aura", "X11", f"{part.name} is an aura, and so cannot be a shield.")
        if isinstance(part, Power):
            yield from (impossible("bad-power", "P1", f"{part.name} {fault}.") for fault in _power_faults(game, part))
        if isinstance(part, RollModifier) and part.edge.endswith("advantage") and not game.powers.has_advantage:
            yield impossible("bad-power", "C2", f"{game.title} has no {part.edge}.")
        if isinstance(part, Effect) and any(each.powers for power in part.powers for each in parts_of(power, Effect)):
            yield impossible("bad-power", "R14", f"{part.name} gives a power that gives powers in its turn.")
        if isinstance(part, Sheet) and sum(bool(power.trigger) for power in part.repertoire) > MOST_TRIGGERS:
            yield impossible("limit", "R1", f"{part.name} is past the limit of {MOST_TRIGGERS} triggers.")
        if isinstance(part, Trap) and not all(e.IN_TRAPS for result in part.results for e in (result, *result.inner)):
            yield impossible("bad-trap", "X10", f"{part.name} has a result that only a creature's power can have.")
        if isinstance(part, Sheet) and type(part) is not game.sheet:
            yield impossible("bad-power", "P1", f"{part.name} has a sheet that is not one of {game.title}.")
        if not game.damage.any_type:
            yield from _unknown_types(game, part)


def _unknown_types(game: AnyGame, part: Record) -> Iterator[Plan]:
    for name, shape in shapes(type(part)).items():
        is_for_all = isinstance(part, Resistance) and part.type == ALL_TYPES
        if (
            shape.field.kind == "damage-type"
            and not is_for_all
            and game.damage.type_of(getattr(part, name)) not in game.damage.types
        ):
            types = listed(map(titled, game.damage.types))
            message = f"{game.title} has no damage of the type “{getattr(part, name)}”, only {types}."
            yield impossible("no-type", "P7", message)


def _power_faults(game: AnyGame, power: Power) -> Iterator[str]:
    rules = game.powers
    words: list[tuple[str, str, Collection[str]]] = [("be of the kind", power.kind, rules.kinds)]
    if not rules.any_word:
        words += [
            ("have the cost", power.price, rules.prices),
            ("roll", power.skill, rules.skills),
            ("be rolled against", power.against, rules.defences),
        ]
    if power.save and not rules.saves:
        yield f"cannot let its target save: {game.title} has no saves"
    if power.contest and not rules.has_contests:
        yield f"cannot be a contest: {game.title} has none"
    if power.recharge and power.uses:
        yield "recharges, so it cannot also have a number of uses"
    if power.trigger and any(result.NEEDS_A_SQUARE for result in power.results):
        yield "has a trigger, so nobody could choose a square for it"
    if power.save and not power.check:
        yield "lets its target save, so it must make a check"
    for what, word, known in words:
        if word and word not in known:
            yield f"cannot {what} “{word}”: {game.title} has {listed(known) or 'no choice of that'}"
    if power.aim == "self" and power.is_pointed:
        yield f"is a {power.area}, so it must be aimed at a square or a creature"
    for result in power.results:
        if not result.TAG:
            yield "has a result of no known kind"
        elif fault := result.fault(power):
            yield fault

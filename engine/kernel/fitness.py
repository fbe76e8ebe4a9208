"""Whether a sheet, a power or an effect can be played in a game."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..model.effects import Effect, Resistance
from ..model.powers import Power
from ..model.props import TRAP_RESULTS, Trap
from ..model.results import RESULTS, Damage, Summon, Teleport, Wall
from ..records import Record
from ..records.record import parts_of
from ..words import listed, titled
from .game import AnyGame
from .plan import OTHER_GAME, Plan, impossible


def unfit(game: AnyGame, record: Record) -> Plan | None:
    """Refuses a record that holds anything which the game could not run."""
    for effect in parts_of(record, Effect):
        if effect.stat and not _has_stat(game, effect.stat):
            return _no_stat(game, effect, effect.stat)
    return unplayable(game, record)


def unplayable(game: AnyGame, record: Record) -> Plan | None:
    """As `unfit`, for what is stored: format 1 kept effects on numbers that do not exist."""
    return record.recall((unplayable, game.key), lambda: next(_faults(game, record), None))


def _has_stat(game: AnyGame, stat: str) -> bool:
    return game.any_stat or stat in game.stats + game.rare_stats


def _no_stat(game: AnyGame, effect: Effect, stat: str) -> Plan:
    known = listed(game.stats, "or") or "none"
    return impossible("no-stat", "T15", f"{effect.name} cannot change “{stat}”. It can change {known}.")


def _faults(game: AnyGame, record: Record) -> Iterator[Plan]:
    rules = game.powers
    for part in parts_of(record, Record):
        if isinstance(part, Effect):
            if type(part) is not game.effect:
                yield OTHER_GAME
            if part.aura and (part.shield or part.shield_dice):
                yield impossible("bad-aura", "X11", f"{part.name} is an aura, and so cannot be a shield.")
            for modifier in part.modifiers:
                if not _has_stat(game, modifier.stat):
                    yield _no_stat(game, part, modifier.stat)
        if isinstance(part, Power):
            yield from (impossible("bad-power", "P1", f"{part.name} {fault}.") for fault in _of_power(game, part))
        if isinstance(part, Trap) and not all(type(result) in TRAP_RESULTS for result in part.results):
            yield impossible("bad-trap", "X10", f"{part.name} has a result that only a unit's power can have.")
        written = part.type if isinstance(part, (Damage, Resistance)) else getattr(part, "damage_type", "")
        if not rules.any_damage_type and rules.damage_type(written) not in rules.damage_types:
            types = listed(map(titled, rules.damage_types))
            yield impossible("no-type", "P7", f"{game.title} has no damage of the type “{written}”, only {types}.")


def _of_power(game: AnyGame, power: Power) -> Iterator[str]:
    rules = game.powers
    words: list[tuple[str, str, Collection[str]]] = [("be of the kind", power.kind, rules.kinds)]
    if not rules.any_word:
        words += [
            ("have the price", power.price, rules.prices),
            ("roll", power.skill, rules.skills),
            ("be rolled against", power.against, rules.defences),
        ]
    if power.save and not rules.saves:
        yield f"cannot let its target save: {game.title} has no saves"
    if power.save and not power.check:
        yield "lets its target save, so it must make a check"
    for what, word, known in words:
        if word and word not in known:
            yield f"cannot {what} “{word}”: {game.title} has {listed(known) or 'no choice of that'}"
    if power.aim == "self" and power.area in ("cone", "line"):
        yield f"is a {power.area}, so it must be aimed at a square or a unit"
    if power.has(Wall) and (power.aim != "square" or power.area != "none" or power.has(Teleport)):
        yield "raises a wall, so it must be aimed at a square, with no area and no teleport"
    for result in power.results:
        if type(result) not in RESULTS:
            yield "has a result of no known kind"
        elif isinstance(result, Summon):
            if type(result.sheet) is not game.sheet:
                yield f"summons from a sheet that is not one of {game.title}"
            if any(other.has(Summon) for other in result.sheet.repertoire):
                yield f"could go on without end: {result.sheet.name} is summoned, and so cannot summon"

"""A player's own sheet: how it is sent without the table, and what a proposed change to it says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..history.fight import Fight
from ..history.moments import Moment
from ..kernel.game import AnyGame, game_of
from ..model.effects import Effect
from ..model.powers import Power, Routine
from ..model.state import Encounter
from ..model.units import PARTY, Gear, Sheet, Unit
from ..records import Record
from ..records.record import Audience
from ..records.schema import Shape, shapes
from ..records.secrecy import redacted
from ..rules.powers.sentences import effect_sentence, routine_sentence, sentence
from ..words import titled
from .snapshot import SeatSnapshot, snapshot_of


def sheets_alone(rules: Encounter, heroes: Sequence[Unit]) -> SeatSnapshot:
    """Return a snapshot with nothing but these heroes and the rules of this encounter. It has the heroes in order."""
    alone = [
        Unit(f"hero-{number}", hero.sheet, PARTY, hero.hp, hero.status).but(
            effects=tuple(effect.but(giver="") for effect in hero.effects if not effect.lent_by),
            **{name: getattr(hero, name) for name in ("cooldowns", "used", "stock", "real_dice")},
        )
        for number, hero in enumerate(heroes)
    ]
    settings, play = rules.settings.but(light="day"), game_of(rules).game_state()
    bare = Encounter(rules.game, "Sheets", settings, play, mat=False, units={unit.id: unit for unit in alone})
    return snapshot_of(Fight((Moment(bare),)))


def as_its_player_knows(sheet: Sheet) -> Sheet:
    return redacted(sheet, Audience.OWN_SIDE)


def proposal_in_words(game: AnyGame, old: Sheet, new: Sheet) -> list[str]:
    """Return a line for each difference between two sheets. It covers all, as the GM accepts them with one tap."""
    return list(_changes(game, old, new))


def _changes(game: AnyGame, old: Record, new: Record) -> Iterator[str]:
    for name, shape in shapes(type(new)).items():
        before, after = getattr(old, name), getattr(new, name)
        label = game.forms.label(shape.field) or titled(name)
        if before == after:
            continue
        if shape.kind == "list" and shape.item.kind == "record":
            yield from _changed_parts(game, label, before, after)
        else:
            yield f"{label}: {_value(game, before, shape)} → {_value(game, after, shape)}"


def _changed_parts(game: AnyGame, label: str, old: Sequence[Record], new: Sequence[Record]) -> Iterator[str]:
    gone, come = [part for part in old if part not in new], [part for part in new if part not in old]
    if not (gone or come):
        yield f"{label}: in another order or number"
    for part in come:
        was = next((each for each in gone if _title(each) and _title(each) == _title(part)), None)
        if was is None:
            yield f"{label}, new: {_described(game, part)}"
            continue
        gone.remove(was)
        is_plain = not any(isinstance(value, (tuple, Record)) and value for value in vars(part).values())
        told = ", ".join(_changes(game, was, part)) if is_plain else ""
        yield f"{_title(part)}: {told}" if told else f"{label}, changed: {_described(game, part)}"
    yield from (f"{label}, removed: {_title(part) or _described(game, part)}" for part in gone)


def _title(part: Record) -> str:
    return part.title if isinstance(part, Gear) else str(vars(part).get("name", ""))


def _described(game: AnyGame, part: Record) -> str:
    match part:
        case Power():
            does = " ".join(filter(None, (sentence(game, part), part.text, part.by_hand)))
        case Effect():
            does = effect_sentence(game, part)
        case Routine():
            does = routine_sentence(part)
        case Gear():
            does = part.sentence
        case _:
            fields = ((name, shape, getattr(part, name)) for name, shape in shapes(type(part)).items())
            does = ", ".join(
                f"{(shape.field.label or titled(name)).lower()} {_value(game, value, shape)}"
                for name, shape, value in fields
                if name != "name" and value not in ("", (), None)
            )
    return f"{_title(part)} ({does.rstrip('.')})" if _title(part) else does


def _value(game: AnyGame, value: Any, shape: Shape) -> str:
    if value in (None, "", ()):
        return "none"
    if isinstance(value, Record):
        return _described(game, value)
    if isinstance(value, tuple):
        return ", ".join(_value(game, each, shape.item) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if shape.field.kind == "distance":
        return game.scale.words(value)
    return f"{value:g}" if isinstance(value, float) else str(value)

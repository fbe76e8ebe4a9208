"""The log as it is read: without edits of the map, with an attack on one line, and with an area's damage in a table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..kernel.game import game_of
from ..model.events import Acted, Damaged, Event, Fell, Hit, LeftToGm, MapEdited, Missed, Moved, Sprung, Used
from ..model.throws import Contest, Throw
from ..records import cached
from .moments import Moment

# The rule under which an effect harms its bearer as a turn passes.
_UPKEEP = "T15"
_VERDICTS = {"success": "made", "failure": "failed"}

# An area's table in words: a row of headings, and then a row for each unit.
Cells = tuple[tuple[str, ...], ...]


class Caught(NamedTuple):
    """A row of an area's table: a unit, the roll that decided how it fared, and the damage that it took."""

    unit: str
    contest: Contest | None = None
    damage: int = 0
    fell: bool = False
    # Whether `damage` is less than was dealt, as the unit had no more HP to lose.
    capped: bool = False


class Entry(NamedTuple):
    """A line of the log. Under the use of an area is a `table`, which sums up the events in `folded`."""

    event: Event
    table: tuple[Caught, ...] = ()
    folded: tuple[Event, ...] = ()


def worth_telling(events: Sequence[Event]) -> list[Event]:
    """Return the events without edits of the map, and without any "uses Claw" before "hits with Claw".

    The attack takes over the detail of the use, such as the charges that are left.
    """
    told: list[Event] = []
    for event in events:
        if isinstance(event, (Hit, Missed)) and told:
            # A reminder for the GM may come between the two.
            index = -2 if isinstance(told[-1], LeftToGm) and len(told) > 1 else -1
            if isinstance(used := told[index], Used) and _is_repeated_by(used, event):
                del told[index]
                if used.detail:
                    event = event.but(detail=f"{event.detail} · {used.detail}")
        if not isinstance(event, MapEdited):
            told.append(event)
    return told


def _is_repeated_by(used: Used, attack: Acted) -> bool:
    """Return whether the attack's line says all that the use does: who, on whom and with what."""
    name = attack.contest.what if attack.contest else ""
    is_same = bool(name) and name in used.text and name in attack.text and used.units == attack.units
    return is_same and not used.areas and used.audience == attack.audience


@cached
def entries(moment: Moment) -> tuple[Entry, ...]:
    """Return the lines that a moment adds to the GM's log. A fall shares the line of the damage that caused it."""
    found: list[Entry] = []
    for entry in with_tables(worth_telling(moment.events)):
        event, last = entry.event, found[-1].event if found else None
        if isinstance(event, Fell) and isinstance(last, Damaged) and last.unit == event.unit:
            text = f"{last.text.removesuffix('.')} and {game_of(moment.state).forms.fallen}."
            found[-1] = Entry(event.but(text=text, detail=last.detail, rule=last.rule))
        else:
            found.append(entry)
    return tuple(found)


def with_tables(events: Sequence[Event]) -> list[Entry]:
    """Return an entry for each event, except for those that an area's table sums up."""
    found, in_tables = list[Entry](), set[int]()
    for index, event in enumerate(events):
        if index in in_tables:
            continue
        # Where two powers land together, the events do not say which did what.
        is_alone = not (index and isinstance(before := events[index - 1], Used) and before.unit not in event.units)
        table, taken = _tabulated(event, events, index + 1) if isinstance(event, Used) and is_alone else ((), [])
        in_tables.update(taken)
        found.append(Entry(event, table, tuple([events[each] for each in taken])))
    return found


def cells(entry: Entry, names: Sequence[str], is_known: Callable[[Throw], bool] = lambda throw: True) -> Cells:
    """Return an entry's table in words, with the totals of the throws that are known. `names` are those of its rows."""

    def roll(contest: Contest | None) -> str:
        total = f"{contest.own.total + contest.own.bonus}, " if contest and is_known(contest.own) else ""
        return total + _VERDICTS.get(contest.verdict, contest.verdict) if contest else ""

    def harm(row: Caught) -> str:
        return "drops" if row.fell and row.capped else f"{row.damage}{' and drops' if row.fell else ''}"

    check = next((row.contest.what for row in entry.table if row.contest), None)
    throws = dict.fromkeys(t for each in entry.folded if isinstance(each, Damaged) for t in each.throws if is_known(t))
    dice = ", ".join(f"{throw.dice}: {throw.total}" for throw in throws) if len(throws) < 3 else ""
    rows = [("Caught", check or "", dice or "Damage")]
    rows += [(name, roll(row.contest), harm(row)) for name, row in zip(names, entry.table, strict=True)]
    return tuple(rows if check is not None else [(name, last) for name, _, last in rows])


def _tabulated(used: Used, events: Sequence[Event], start: int) -> tuple[tuple[Caught, ...], list[int]]:
    """Return the table for a use and the indexes of the events in it. Both are empty unless an area harmed several."""
    rows: dict[str, Caught] = {}
    taken: list[int] = []
    has_harmed = False
    for index in range(start, len(events) if used.areas else 0):
        event = events[index]
        if _begins_something_else(used, event, has_harmed):
            break
        key = event.units[-1] if event.units else ""
        if isinstance(event, Acted) and event.contest and not has_harmed and key not in rows:
            if key == used.unit and event.contest.what in used.text:
                # The user's own roll, to cast at all.
                continue
            rows[key] = Caught(key, event.contest)
        elif isinstance(event, Damaged):
            row, has_harmed = rows.get(key, Caught(key)), True
            rows[key] = row._replace(damage=row.damage + event.amount, capped=row.capped or event.capped)
        elif isinstance(event, Fell) and key in rows:
            rows[key] = rows[key]._replace(fell=True)
        else:
            continue
        taken.append(index)
    return (tuple(rows.values()), taken) if has_harmed and len(rows) > 1 else ((), [])


def _begins_something_else(used: Used, event: Event, has_harmed: bool) -> bool:
    if isinstance(event, Damaged):
        return event.rule == _UPKEEP or event.by_gm or not event.throws
    if isinstance(event, (Hit, Missed)):
        return has_harmed or event.unit != used.unit
    is_walk = isinstance(event, Moved) and event.unit == used.unit
    return is_walk or isinstance(event, (Used, Sprung)) or event.kind in ("round", "turn")

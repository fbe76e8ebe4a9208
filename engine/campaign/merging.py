"""Merging two copies of a campaign, from two tabs or two browsers, one value at a time.

Each value that has ever changed has a stamp: who wrote it, and when. A new stamp is later than any that its writer has
seen, whatever the clock says. `Campaign.seen` has the latest time seen of each writer, so it tells a value that was
replaced from one that was changed in both copies.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..kernel.game import GAMES
from ..limits import BadInput
from ..model.state import Settings
from ..model.units import Sheet
from ..records import cached
from ..records.codec import checked
from ..records.edits import joined
from ..rules.sustaining import with_traits
from .heroes import CONDITION
from .record import Campaign, Member, Stamp

_OWN = ("name", "settings", "at")


class Merged(NamedTuple):
    """A merged campaign, and each sheet that lost a value because both copies had changed that value."""

    campaign: Campaign
    set_aside: list[Sheet]


@cached
def _values_of(member: Member) -> dict[str, Any]:
    key, unit = member.id, member.unit
    return {
        key: True,
        f"{key}/presence": member.presence,
        f"{key}/former_names": member.former_names,
        **{f"{key}/{name}": getattr(unit, name) for name in CONDITION},
        **{f"{key}/sheet/{name}": value for name, value in vars(unit.sheet).items()},
    }


def _own_values(campaign: Campaign) -> dict[str, Any]:
    marks = {f"marks/{part}": mark for part, mark in campaign.marks.items()}
    return {name: getattr(campaign, name) for name in _OWN} | marks


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    return (path for path in {**old, **new} if old.get(path) != new.get(path))


def stamped(old: Campaign, new: Campaign, writer: str, now: float) -> Campaign:
    """Return `new`, with the stamps of `old` and a fresh one on each value that differs. If none does, return `old`."""
    paths = list(_differences(_own_values(old), _own_values(new)))
    for key in {**old.members, **new.members}:
        was, member = old.members.get(key), new.members.get(key)
        if was is not member:
            paths += _differences(_values_of(was), _values_of(member)) if was and member else [key]
    if not paths:
        return old
    time = max(int(now), max(old.seen.values(), default=0) + 1)
    return new.but(stamps={**old.stamps, **dict.fromkeys(paths, (writer, time))}, seen={**old.seen, writer: time})


def merged(mine: Campaign, theirs: Campaign) -> Merged:
    """Return the campaign with the changes of both copies.

    Where both changed one value, the later change counts. Lists of named things, such as powers, keep those of both.
    """
    merge = _Merge(mine, theirs)
    own = merge.values(_own_values(mine), _own_values(theirs))
    if mine.settings != theirs.settings:
        merge.fit_heroes_to(own["settings"])
    members = {key: member for key in {**mine.members, **theirs.members} if (member := merge.member(key))}
    members = merge.without_doubles(members)
    marks = {path.removeprefix("marks/"): mark for path, mark in own.items() if path not in _OWN and mark}
    campaign = mine.but(
        **{name: own[name] for name in _OWN}, members=members, marks=marks, stamps=merge.stamps, seen=merge.seen
    )
    campaign = campaign.but(began=max(mine.began, theirs.began))
    return Merged(mine if campaign == mine else campaign, merge.set_aside)


def _has_seen(campaign: Campaign, stamp: Stamp) -> bool:
    return not stamp[0] or stamp[1] <= campaign.seen.get(stamp[0], 0)


def _order(stamp: Stamp) -> tuple[bool, int, str]:
    return bool(stamp[0]), stamp[1], stamp[0]


def _stamps_of(stamps: Mapping[str, Stamp], hero: str) -> Iterator[Stamp]:
    return (stamp for path, stamp in stamps.items() if path.partition("/")[0] == hero)


def _latest_stamp(campaign: Campaign, hero: str) -> tuple[bool, int, str]:
    return max(map(_order, _stamps_of(campaign.stamps, hero)), default=(False, 0, ""))


class _Merge:
    def __init__(self, mine: Campaign, theirs: Campaign) -> None:
        self.mine, self.theirs = mine, theirs
        self.stamps = {path: max(self._stamps(path), key=_order) for path in {**mine.stamps, **theirs.stamps}}
        self.seen = {key: max(mine.seen.get(key, 0), theirs.seen.get(key, 0)) for key in {**mine.seen, **theirs.seen}}
        self.set_aside: list[Sheet] = []
        # The paths that both copies changed and that lost something, and whether the loser is mine.
        self._lost: dict[str, bool] = {}

    def fit_heroes_to(self, settings: Settings) -> None:
        """Put both copies' heroes in one scale, as a distance from one may go with the unit from the other."""
        game = GAMES[self.mine.game].under(settings)
        self.mine, self.theirs = (
            copy.but(members={key: each.but(unit=game.fitted_unit(each.unit)) for key, each in copy.members.items()})
            for copy in (self.mine, self.theirs)
        )

    def _stamps(self, path: str) -> tuple[Stamp, Stamp]:
        """Return my stamp and theirs. A value that has never changed has no writer, and is as old as its campaign."""
        mine, theirs = self.mine, self.theirs
        return mine.stamps.get(path, ("", mine.began)), theirs.stamps.get(path, ("", theirs.began))

    def values(self, mine: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
        return mine | {path: self._value(path, mine.get(path), theirs.get(path)) for path in _differences(mine, theirs)}

    def _value(self, path: str, mine: Any, theirs: Any) -> Any:
        own, other = self._stamps(path)
        is_theirs = _order(other) > _order(own)
        later, earlier = (theirs, mine) if is_theirs else (mine, theirs)
        if _has_seen(self.theirs, own) or _has_seen(self.mine, other):
            return later
        both = joined((), later, earlier) if isinstance(later, tuple) and earlier else later
        if both != later:
            # The union is a new value. Both browsers give it the same stamp.
            writer, time = f"{self.stamps[path][0][:16]}+", self.stamps[path][1] + 1
            self.stamps[path], self.seen[writer] = (writer, time), max(time, self.seen.get(writer, 0))
        if not (isinstance(both, tuple) and all(each in both for each in earlier)):
            self._lost[path] = is_theirs
        return both

    def without_doubles(self, members: dict[str, Member]) -> dict[str, Member]:
        """Return the members with one hero for each name that joined in both copies. The one changed later stays."""
        only_mine = {each.name.casefold(): key for key, each in members.items() if key not in self.theirs.members}
        doubles = set()
        for key, member in members.items():
            if key not in self.mine.members and (twin := only_mine.pop(member.name.casefold(), None)):
                earlier, later = sorted((key, twin), key=self._last_change)
                doubles.add(earlier)
                if members[earlier].unit.sheet != members[later].unit.sheet:
                    self.set_aside.append(members[earlier].unit.sheet)
        return {key: member for key, member in members.items() if key not in doubles}

    def _last_change(self, key: str) -> tuple[int, str]:
        return max((time for _, time in _stamps_of(self.stamps, key)), default=0), key

    def member(self, key: str) -> Member | None:
        mine, theirs = self.mine.members.get(key), self.theirs.members.get(key)
        if not (mine and theirs):
            keeper, other = (self.mine, self.theirs) if mine else (self.theirs, self.mine)
            changes = _stamps_of(keeper.stamps, key)
            is_forgotten = key in other.stamps and all(_has_seen(other, stamp) for stamp in changes)
            return None if is_forgotten else mine or theirs
        if mine == theirs:
            return mine
        self._lost = {}
        values = self.values(_values_of(mine), _values_of(theirs))
        losers = {is_mine for path, is_mine in self._lost.items() if "/sheet/" in path}
        self.set_aside += [(mine if is_mine else theirs).unit.sheet for is_mine in sorted(losers)]
        sheet = mine.unit.sheet.but(**{name: values[f"{key}/sheet/{name}"] for name in mine.unit.sheet.FIELDS})
        unit = mine.unit.but(sheet=sheet, **{name: values[f"{key}/{name}"] for name in CONDITION})
        try:
            checked(unit)
        except BadInput:
            # Each copy is sound, but together they pass a limit. The one that changed later stays whole.
            earlier, later = sorted((self.mine, self.theirs), key=lambda copy: _latest_stamp(copy, key))
            self.set_aside.append(earlier.members[key].unit.sheet)
            return later.members[key]
        first_id = max(mine.first_id, theirs.first_id)
        return Member(with_traits(unit), values[f"{key}/presence"], values[f"{key}/former_names"], first_id)

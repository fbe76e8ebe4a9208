"""Who stands on stairs, and how stairs on two maps are paired (X19)."""

from __future__ import annotations

from ..board import Square
from ..model.props import Link, Stairs
from ..model.state import Encounter
from ..model.units import Unit


def stairs_at(state: Encounter, at: Square) -> int | None:
    """Return the index of the stairs on this square. A square has room for one."""
    return next((index for index, stairs in enumerate(state.stairs) if stairs.at == at), None)


def is_undecided(state: Encounter) -> bool:
    return state.phase == "fight" and not state.outcome


def stairs_underfoot(state: Encounter) -> list[tuple[Stairs, Unit]]:
    """Return each of the party that stands on stairs, with those stairs. In an undecided fight there are none."""
    if not state.mat or is_undecided(state):
        return []
    party = [unit for unit in state.party() if unit.standing]
    return [(stairs, unit) for unit in party for stairs in state.stairs if stairs.at in unit.squares()]


def far_end(there: Encounter, link: Link) -> Stairs | None:
    """Return the stairs that a link leads to on its map: the other of its pair, or else those on its square."""
    paired = (stairs for stairs in there.stairs if link.pair and stairs.link and stairs.link.pair == link.pair)
    return next(paired, None) or next((stairs for stairs in there.stairs if stairs.at == link.at), None)


def first_unlinked(state: Encounter, way: str) -> Stairs | None:
    return next((stairs for stairs in state.stairs if stairs.way == way and not stairs.link), None)


def open_ends(there: Encounter, here: Encounter, identity: str, stairs: Stairs) -> list[Stairs]:
    """Return the stairs `there` that are free to be linked to these, the likeliest first.

    They are those that lead nowhere, and those that lead `here`, the map with this `identity`, but to no other stairs.
    """
    taken = {other.link.pair for other in here.stairs if other.link and other != stairs}
    free = (end for end in there.stairs if not end.link or (end.link.map == identity and end.link.pair not in taken))
    return sorted(free, key=lambda end: (end.way == stairs.way, end.kind != stairs.kind))


def other_end(there: Encounter, at: Square, stairs: Stairs) -> Stairs:
    """Return the stairs on this square of another map or, if it has none, new ones that lead back."""
    index = stairs_at(there, at)
    way = "up" if stairs.way == "down" else "down"
    return stairs.but(at=at, way=way, link=None) if index is None else there.stairs[index]

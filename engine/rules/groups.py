"""Groups that are dormant or due, and when the GM is asked about them (X12-X14)."""

from __future__ import annotations

from collections.abc import Collection

from ..board import Square
from ..kernel.step import Step
from ..model.events import Announced, GmNote
from ..model.occupancy import occupancy
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import Group, Unit
from ..visibility.fog import is_shown
from ..words import listed
from .off_mat import show_off_mat
from .placing import FreeSquares, tell_stranded


def groups(state: Encounter) -> dict[str, Group]:
    return occupancy(state.units).static.groups


def members(state: Encounter, names: Collection[str]) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.group and unit.group.name in names]


def change_groups(step: Step, names: Collection[str], **changes: object) -> None:
    if names:
        step.put(*(unit.but(group=unit.group.but(**changes)) for unit in members(step.state, names) if unit.group))


def expected(state: Encounter) -> list[Group]:
    """Return the groups that are due in this fight, in any round."""
    if state.phase != "fight":
        return []
    known = groups(state)
    due = [group for group in known.values() if group.stance == "due"]
    if not due:
        return []
    fighting = {unit.group.name for unit in state.fighters() if unit.group}
    able = {unit.group.name for unit in state.units.values() if unit.group and unit.hp and not unit.left}
    return [group for group in due if group.name in able and (group.joins in fighting or group.joins not in known)]


def still_to_come(state: Encounter) -> str:
    """Return a reminder of the groups that are still due, for a fight that ends before they arrive (X14)."""
    late = listed(f"{group.name} in round {group.round}" for group in expected(state))
    return late and f"Still to come: {late}."


def asked_about(state: Encounter) -> list[Group]:
    """Return the groups that wait for the GM's answer: those just met, and those due by this round."""
    if state.phase not in ("exploring", "fight"):
        return []
    met = [group for group in groups(state).values() if group.stance == "dormant" and group.meeting == "asked"]
    return met + [group for group in expected(state) if group.round <= state.round and not state.outcome]


def meet(step: Step, names: Collection[str]) -> None:
    change_groups(step, names, meeting="asked")
    for name in sorted(names):
        step.log(GmNote(f"The party comes upon {name}.", rule="X13"))


def review_meetings(step: Step) -> None:
    """Update which dormant groups are met. A door, a light or any other change may have altered what is in sight."""
    known = groups(step.state)
    dormant = known and [group for group in known.values() if group.stance == "dormant"]
    if not dormant or step.state.phase not in ("exploring", "fight"):
        return
    from ..visibility.lookout import in_contact

    seen = in_contact(step.state)
    change_groups(step, [g.name for g in dormant if g.meeting == "put-off" and g.name not in seen], meeting="")
    meet(step, [group.name for group in dormant if not group.meeting and group.name in seen])


def pass_over_questions(step: Step) -> None:
    """Answer "not now" for each group just met, because the party walks on."""
    if known := groups(step.state):
        change_groups(step, [name for name, group in known.items() if group.meeting == "asked"], meeting="put-off")


def rouse(step: Step, keys: Collection[str]) -> None:
    """Wake units that are about to enter the order. A group wakes if all of it enters; otherwise they leave it."""
    if not step.state.mat:
        # Units added since the mat was put away have never been under its fog.
        show_off_mat(step, [key for key in keys if key not in step.state.parked])
    roused = {key: unit for key in keys if (unit := step.unit(key)).waits}
    if not roused:
        return
    names = {unit.group.name for unit in roused.values() if unit.group}
    resting = (u for u in members(step.state, names) if u.id not in roused and u.hp and not u.left)
    split = {unit.group.name for unit in resting if unit.group}
    free = FreeSquares(step.state.board, (unit for unit in step.state.units.values() if unit.standing))
    arrivals = [_arrived(free, unit, unit.at) for unit in roused.values() if unit.is_due and unit.at]
    step.put(*arrivals)
    step.put(*(step.unit(key).but(group=None) for key, u in roused.items() if u.group and u.group.name in split))
    change_groups(step, names - split, stance="awake", meeting="")
    tell_stranded(step, arrivals)
    # The sentence names nobody, as the arrivals may still be renumbered (T22).
    if seen := tuple(unit.id for unit in arrivals if unit.at and is_shown(step.state, step.unit(unit.id))):
        step.log(Announced("Newcomers arrive.", named(map(step.unit, seen)), "X14", about=seen))


def _arrived(free: FreeSquares, unit: Unit, place: Square) -> Unit:
    if not free.board.grid.has(free.free(unit.size), place):
        return unit.but(at=free.step_aside(place, unit.size, [place]))
    free.claim(place, unit.size)
    return unit

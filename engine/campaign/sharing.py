"""How an encounter and its campaign pass changes to each other (X18).

The campaign has the present. An encounter has copies of the heroes, so that its history stays as it was played.

What is shared comes in parts: the rules and, for each hero, the sheet, the condition and the presence. A step that
changes a part gives it a new random mark, in `Campaign.marks` and in the step's `Encounter.marks`. So an undo can tell
whether a part is still as that step left it, and only then takes the change back in the campaign too. A part that has
no mark has not changed since the campaign began.

Before a command, an encounter that is behind gets a moment of its own that brings it up to date. That moment raises
`Encounter.catch_ups`. It changes nothing in the campaign, so neither does undoing it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..commands.configuring import Configure
from ..kernel.game import game_of
from ..kernel.plan import FREE
from ..kernel.step import Step
from ..model.state import Encounter, Settings
from ..model.summary import named
from ..model.units import Unit
from ..records.edits import joined
from ..rules.auras import spread_auras
from ..rules.placing import move_misfits
from ..rules.sustaining import with_traits
from .heroes import between_fights, brought_up, condition_of, heroes_in, in_scale_of, recognised
from .record import Campaign, Member, Presence

RULES = "rules"
_MOST_FORMER_NAMES = 20


def rules_of(settings: Settings) -> Settings:
    """Return the settings without the light, which each map has for itself."""
    return settings.but(light="day")


def catch_up(step: Step, campaign: Campaign, wholly: bool) -> None:
    """Bring the encounter's rules and heroes up to date.

    Unless `wholly`, a part that neither has a mark for is left as it is, so an encounter of a folder opens as it was.
    """
    before, marks = step.state, campaign.marks
    marked = {*marks, *before.marks}
    if RULES in marked and rules_of(before.settings) != campaign.settings:
        Configure(settings=campaign.settings.but(light=before.settings.light)).resolve(step, FREE)
    state, game = step.state, game_of(step.state)
    here = {unit.member for unit in state.units.values()}
    strangers = (unit for unit in state.units.values() if unit.is_hero and unit.member not in campaign.members)
    absent = (member for key, member in campaign.members.items() if key not in here)
    if found := recognised(strangers, absent, by_former_names=True):
        step.put(*(state.units[key].but(member=member.id) for key, member in found.items()))
    changed = []
    for key, unit in heroes_in(step.state).items():
        if member := campaign.members.get(key):
            parts = (wholly or f"{key}/{part}" in marked for part in ("sheet", "condition"))
            changed += [new] if (new := brought_up(game, unit, member.unit, *parts)) is not unit else []
    if changed:
        keys = {unit.id for unit in changed}
        step.put(*changed)
        step.change(provisional=tuple(key for key in state.provisional if key not in keys))
        step.log_edit(f"Brought up to date from the campaign: {named(changed)}.")
        move_misfits(step, changed, before)
        spread_auras(step)
    if wholly and marks != state.marks:
        step.change(marks=marks)


def enrol(step: Step, units: list[Unit], campaign: Campaign, mark: str) -> None:
    """Give an identity to units that have just joined the party. One with the name of an absent hero is that hero."""
    here, game = {unit.member for unit in step.state.units.values()}, game_of(step.state)
    absent = (member for key, member in campaign.members.items() if key not in here and member.presence != "left")
    found = recognised(units, absent, by_former_names=False)
    for place, unit in enumerate(units):
        if member := found.get(unit.id):
            step.put(brought_up(game, unit.but(member=member.id), member.unit))
        else:
            step.put(unit.but(member=f"{mark}-{place}"))


def changed_parts(campaign: Campaign, before: Encounter, after: Encounter, is_here: bool) -> Iterator[str]:
    """Yield the shared parts that a command has changed. A hero's going counts only where the party `is_here`."""
    if before.settings is not after.settings and rules_of(before.settings) != rules_of(after.settings):
        yield RULES
    old, new = heroes_in(before), heroes_in(after)
    for key, unit in new.items():
        member = campaign.members.get(key)
        if key not in old and (member is None or member.presence != "playing"):
            yield f"{key}/presence"
        if key in old and member and unit is not old[key]:
            was, now = between_fights(old[key], after.game), between_fights(unit, after.game)
            if was.sheet != now.sheet:
                yield f"{key}/sheet"
            if condition_of(was) != condition_of(now):
                yield f"{key}/condition"
    if is_here:
        playing = (hero.member for hero in campaign.party())
        yield from (f"{key}/presence" for key in playing if key in old and key not in new)


def with_part(campaign: Campaign, part: str, before: Encounter, after: Encounter) -> Campaign:
    """Return the campaign with one part changed as it changes between these states, and marked as `after` has it."""
    marks = {key: mark for key, mark in campaign.marks.items() if key != part}
    campaign = campaign.but(marks=marks | ({part: after.marks[part]} if part in after.marks else {}))
    if part == RULES:
        return campaign.but(settings=rules_of(after.settings))
    key, _, kind = part.rpartition("/")
    member, old, new = campaign.members.get(key), heroes_in(before).get(key), heroes_in(after).get(key)
    if kind == "presence":
        if member is None:
            return campaign.with_member(Member(between_fights(new, after.game))) if new else campaign
        if not new and part not in after.marks:
            return without(campaign, key)
        return campaign.with_presence(key, _presence_in(after, key))
    if not (member and old and new):
        return campaign
    hero, now = in_scale_of(game_of(after), member.unit, new), between_fights(new, after.game)
    fields: dict[str, Any] = {"sheet": now.sheet} if kind == "sheet" else condition_of(now)
    return campaign.with_member(with_unit(member, hero.but(**fields)))


def _presence_in(state: Encounter, hero: str) -> Presence:
    unit = next((unit for unit in state.units.values() if unit.member == hero), None)
    return "sitting-out" if unit is None else "playing" if unit.is_hero else "left"


def with_unit(member: Member, unit: Unit) -> Member:
    """Return the member as this unit, remembering the name that it had."""
    former = (name for name in dict.fromkeys((member.name, *member.former_names)) if name != unit.name)
    return member.but(unit=with_traits(unit), former_names=tuple(former)[:_MOST_FORMER_NAMES])


def without(campaign: Campaign, hero: str) -> Campaign:
    """Return the campaign as if this hero had never joined it."""
    return campaign.but(
        members={key: member for key, member in campaign.members.items() if key != hero},
        marks={part: mark for part, mark in campaign.marks.items() if part.rpartition("/")[0] != hero},
    )


def rewound(campaign: Campaign, before: Encounter, after: Encounter) -> tuple[Campaign, set[str], set[str]]:
    """Follow the undo or the redo of one step.

    Return the campaign, the parts that followed, and those that did not because they have been changed since.
    """
    if before.catch_ups != after.catch_ups:
        return campaign, set(), set()
    parts = {part for part in {*before.marks, *after.marks} if before.marks.get(part) != after.marks.get(part)}
    followed = {part for part in parts if _is_as_in(campaign, part, before, after)}
    # The sheet comes before the condition, as it limits the HP.
    for part in sorted(followed, reverse=True):
        campaign = with_part(campaign, part, before, after)
    return campaign, followed, parts - followed


def _is_as_in(campaign: Campaign, part: str, state: Encounter, goal: Encounter) -> bool:
    """Return whether the campaign has this part as the state has it. After a merge, equal marks do not prove that."""
    if campaign.marks.get(part) != state.marks.get(part):
        return False
    if part == RULES:
        return part not in state.marks or campaign.settings == rules_of(state.settings)
    key, _, kind = part.rpartition("/")
    member, unit = campaign.members.get(key), heroes_in(state).get(key)
    if kind == "presence":
        # A hero who has done anything since joining is not wiped out by undoing the joining.
        is_wiped = part not in goal.marks and key not in heroes_in(goal)
        own = (f"{key}/sheet", f"{key}/condition")
        return not is_wiped or all(campaign.marks.get(each) == state.marks.get(each) for each in own)
    if not (member and unit):
        return False
    hero, here = in_scale_of(game_of(state), member.unit, unit), between_fights(unit, state.game)
    if kind == "sheet":
        return hero.sheet == here.sheet
    return condition_of(hero) == condition_of(here.but(hp=min(here.hp, hero.full_hp)))


def rebase(step: Step, shown: Encounter, present: Encounter) -> None:
    """Make a step that was taken on heroes as they were `shown` into the same changes to their `present` selves."""
    after, units = step.state, dict(step.state.units)
    for key, hero in present.units.items():
        if key in units and hero is not shown.units[key]:
            was, edited = shown.units[key], units[key]
            unit = joined(was, edited, hero)
            # A new maximum moves an unhurt hero's HP with it. That must not heal or harm the hero of today.
            if was.hp == was.full_hp != edited.full_hp == edited.hp:
                unit = unit.but(hp=unit.full_hp if hero.hp == hero.full_hp else hero.hp)
            units[key] = with_traits(unit)
    step.state = after.but(
        units=units,
        settings=joined(shown.settings, after.settings, present.settings),
        marks=present.marks,
        catch_ups=present.catch_ups,
        clock=after.clock + present.clock - shown.clock,
    )

"""Changes to a campaign that are no command of an encounter: founding it, and changing a hero who is elsewhere."""

from __future__ import annotations

from zlib import crc32

from ..commands.campaign import BringParty
from ..commands.edit_units import Edit
from ..history.fight import Fight
from ..kernel.game import AnyGame, game_named
from ..kernel.plan import FREE
from ..kernel.step import QuietStep
from ..model.state import Encounter
from ..model.units import Sheet
from ..records.codec import checked
from ..records.edits import joined
from ..rules.auras import spread_auras
from .heroes import between_fights, recognised
from .record import FORGOTTEN, Campaign, Member, Presence
from .sharing import rules_of, with_unit, without


def game_of_campaign(campaign: Campaign) -> AnyGame:
    return game_named(campaign.game).under(campaign.settings)


def founded(key: str, name: str, state: Encounter, place: str) -> Campaign:
    """Return a new campaign with the game, the rules and the party of the encounter whose id is `place`."""
    return with_party_of(checked(Campaign(key, name, state.game, rules_of(state.settings), at=place)), state)


def begun_in(campaign: Campaign, blank: Encounter) -> Fight:
    """Return an empty encounter as a new one of the campaign, with its rules and the heroes who are playing."""
    step = QuietStep(blank.but(settings=campaign.settings, campaign=campaign.id, marks=campaign.marks))
    BringParty(campaign.game, tuple(campaign.party())).resolve(step, FREE)
    spread_auras(step)
    return Fight.of(step.state)


def with_party_of(campaign: Campaign, state: Encounter) -> Campaign:
    """Return the campaign joined by those of an encounter's party that it does not know, by identity or by name.

    Identities follow from names, so two browsers that each make a campaign of one folder agree on who is who.
    """
    party = [unit for unit in state.party() if unit.is_hero and unit.member not in campaign.members]
    known = recognised(party, campaign.members.values(), by_former_names=True)
    for unit in (each for each in party if each.id not in known):
        key = unit.member or f"{crc32(unit.name.casefold().encode()):08x}"
        while key in campaign.members:
            key = f"{crc32(key.encode()):08x}"
        campaign = campaign.with_member(Member(between_fights(unit.but(member=key), state.game), first_id=unit.id))
    return campaign


def with_presence(campaign: Campaign, hero: str, presence: Presence, mark: str) -> Campaign:
    """Return the campaign with a hero playing, sitting out or gone."""
    if campaign.members[hero].presence == presence:
        return campaign
    return campaign.with_presence(hero, presence).but(marks={f"{hero}/presence": mark, **campaign.marks})


def forgetting(campaign: Campaign, hero: str, mark: str) -> Campaign:
    """Return the campaign without a hero, who then does not join again from an old encounter."""
    campaign = without(campaign, hero)
    return campaign.but(marks={**campaign.marks, hero + FORGOTTEN: mark})


def with_sheet(campaign: Campaign, hero: str, sheet: Sheet, mark: str) -> Campaign:
    """Return the campaign with a hero's sheet edited, as `Edit` does in an encounter. Raises `Refused`."""
    game, member = game_of_campaign(campaign), campaign.members[hero]
    units = {hero: game.fitted_unit(member.unit)}
    alone = Encounter(campaign.game, campaign.name, campaign.settings, game.game_state(), mat=False, units=units)
    unit = between_fights(Fight.of(alone).do(Edit(hero, sheet)).state.units[hero], campaign.game)
    if unit == member.unit:
        return campaign
    parts = ("sheet",) if unit.but(sheet=member.unit.sheet) == member.unit else ("sheet", "condition")
    marks = {**campaign.marks, **{f"{hero}/{part}": mark for part in parts}}
    return campaign.with_member(with_unit(member, unit)).but(marks=marks)


def owners(campaigns: list[Campaign], sheet: Sheet) -> list[tuple[Campaign, Member]]:
    """Return the heroes whose sheet this one of the library is (X18).

    Those are the heroes who have exactly this sheet or, if none has, the only hero of its name.
    """
    namesakes = [
        (campaign, member)
        for campaign in campaigns
        for member in campaign.members.values()
        if member.name == sheet.name and type(member.unit.sheet) is type(sheet)
    ]
    fitted = [(game_of_campaign(campaign).fitted, campaign, member) for campaign, member in namesakes]
    alike = [(campaign, member) for fit, campaign, member in fitted if fit(member.unit.sheet) == fit(sheet)]
    return alike or (namesakes if len(namesakes) == 1 else [])


def edited_alike(campaign: Campaign, sheet: Sheet, old: Sheet, new: Sheet) -> Sheet:
    """Return the sheet with the changes that turned `old` into `new`, in the campaign's scale."""
    fit = game_of_campaign(campaign).fitted
    edited: Sheet = joined(fit(old), fit(new), fit(sheet))
    return edited

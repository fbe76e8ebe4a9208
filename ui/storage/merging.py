"""Merging an opened backup into storage, by identity. A stored version is replaced only by one descended from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.campaign.merging import merged
from engine.campaign.record import Campaign
from engine.formats import backups, saves
from engine.formats.backups import Backup, Kept, Preset
from engine.formats.lineage import Lineage, Match, Relation, matches
from engine.history.fight import Fight
from engine.kernel.game import game_named
from engine.limits import BadInput
from engine.model.units import Sheet
from ui.browser import device, dom
from ui.browser.database import Write
from ui.storage.campaigns import Batch, StoredCampaigns
from ui.storage.encounters import Damaged, Entry, StoredEncounters, new_key
from ui.storage.library_entries import Entry as LibraryEntry
from ui.storage.library_entries import called, key_of, name_of, numbered, write_of
from ui.storage.open_encounter import OpenEncounter
from ui.storage.sheets import Names, StoredSheets

_WRITTEN = ("new", "newer", "diverged")


class MergedFight(NamedTuple):
    """An encounter of the backup, and the entry that represents it in storage after the merge."""

    relation: Relation
    fight: Fight
    entry: Entry


class MergedItem(NamedTuple):
    """A sheet, power or preset of the backup, and the item that represents it in the library after the merge."""

    relation: Relation
    item: Kept
    kept: Kept


class Merged(NamedTuple):
    """All that a merge did. `set_aside` are the heroes' sheets that were changed in both places, and lost a value."""

    fights: list[MergedFight]
    library: list[MergedItem]
    campaigns: Sequence[Relation] = ()
    set_aside: Sequence[Sheet] = ()

    def tally(self, *relations: Relation) -> Counter[str]:
        """Count the items that have one of these relations, by their part of the export, such as "sheets"."""
        parts = [backups.part_for(each.item) for each in self.library if each.relation in relations]
        parts += ["campaigns" for relation in self.campaigns if relation in relations]
        return Counter(["encounters" for each in self.fights if each.relation in relations] + parts)


async def merge(encounter: OpenEncounter, backup: Backup) -> Merged:
    """Store all that the backup adds, or none of it. If it updates the open encounter, that is opened again."""
    await encounter.saver.settled()
    fights = await _plan_fights(encounter.stored, backup)
    heroes = {key_of(member.unit.sheet) for campaign in backup.campaigns for member in campaign.members.values()}
    library, writes = await _plan_library(encounter.sheets, backup, heroes)
    replaced = [
        LibraryEntry(key, data) for _, key, new in writes if not new and (data := await encounter.sheets.text(key))
    ]
    plan = _CampaignPlan(encounter.campaigns, {each.key for each in replaced})
    await plan.add(backup)
    updated = [each for each in fights if each.relation == "newer"]
    async with encounter.alone_with(*(each.entry for each in updated)):
        written = [(each.entry, each.fight) for each in fights if each.relation in _WRITTEN]
        await encounter.stored.store_all(written, [*writes, *plan.batch.writes], backup.images, plan.batch.claims)
    plan.batch.done()
    aside = [called(sheet, f"{sheet.name[:60]} (other version)") for sheet in plan.set_aside]
    if aside:
        await encounter.sheets.keep_all(aside)
    for each in updated:
        if each.entry.key == encounter.key:
            encounter.open(each.fight, each.entry, campaign=await encounter.campaign_of(each.fight))
    if not backup.campaigns:
        await _follow_sheets(encounter, replaced)
    return Merged(fights, library, plan.relations, aside)


async def _follow_sheets(encounter: OpenEncounter, replaced: Sequence[LibraryEntry]) -> None:
    """Pass on to a campaign's heroes the newer sheets that have come without it, as from a player."""
    for old in replaced:
        if old.sheet and (new := await encounter.sheets.current(old)) and new.sheet:
            await encounter.sheet_edited(old.sheet, new.sheet)


class _CampaignPlan:
    """The writes that merge a backup's campaigns and journals. `replaced` are library keys that the backup rewrites."""

    def __init__(self, campaigns: StoredCampaigns, replaced: Collection[str]) -> None:
        self._campaigns, self._replaced = campaigns, replaced
        self.batch = Batch()
        self.relations: list[Relation] = []
        self.set_aside: list[Sheet] = []

    async def add(self, backup: Backup) -> None:
        shelf, written = self._campaigns.journals, set()
        for key, journal in {each.of: each.journal for each in backup.journals}.items():
            stored = await shelf.readable(key)
            if (new := stored.record.merged(journal) if stored.record else journal) != stored.record:
                write, claim = shelf.write_of(key, new, stored)
                self.batch |= Batch([write], [claim], [partial(shelf.written.send, key)])
                written.add(key)
        for campaign in {each.id: each for each in backup.campaigns}.values():
            relation = await self._add_campaign(campaign)
            self.relations.append("newer" if relation == "same" and campaign.id in written else relation)

    async def _add_campaign(self, arriving: Campaign) -> Relation:
        shelf = self._campaigns.records
        stored = await shelf.readable(arriving.id)
        here = stored.record or await self._campaigns.of_folder(arriving.id)
        if here and here.game != arriving.game:
            raise BadInput(f"The file is damaged: its campaign “{arriving.name}” is of another game than the one here.")
        new, set_aside = merged(here, arriving) if here else (arriving, [])
        if new == stored.record:
            return "same"
        write, claim = shelf.write_of(new.id, new, stored)
        library = await self._campaigns.library_writes(here, new, self._replaced) if here else []
        self.batch |= Batch([write, *library], [claim], [partial(shelf.written.send, new.id)])
        self.set_aside += set_aside
        return "newer" if here else "new"


async def _plan_fights(stored: StoredEncounters, backup: Backup) -> list[MergedFight]:
    now, fights = device.now(), backup.fights
    # Encounters with no date are dated in the order of the file, which is newest first.
    arriving = [
        lineage.identified(saves.save(fight)).but(updated=lineage.updated or now - place)
        for place, (fight, lineage) in enumerate(backup.encounters())
    ]
    identities, names = {each.identity for each in arriving}, {fight.state.name for fight in fights}
    here: dict[str, tuple[Fight, Entry]] = {}
    for entry in await stored.entries():
        if entry.lineage.identity in identities or entry.name in names:
            # A damaged encounter does not count as stored, so the backup's version is added beside it.
            with suppress(Damaged):
                here |= {entry.key: found} if (found := await stored.load(entry.key)) else {}
            await dom.pause()
    planned: list[MergedFight] = []
    paired = matches(arriving, {key: entry.lineage for key, (_, entry) in here.items()})
    for fight, lineage, (relation, key) in zip(fights, arriving, paired, strict=True):
        if relation == "newer":
            entry = Entry(key, here[key][1].name, lineage=lineage, revision=here[key][1].revision + 1)
        elif key and (relation == "older" or here[key][0] == fight):
            entry = here[key][1]
        elif twin := next((entry for other, entry in here.values() if other == fight), None):
            relation, entry = "same", twin
        else:
            if relation == "same":
                # The lineage matches but the content differs, as after an edit by hand.
                relation, lineage = "diverged", Lineage((), lineage.updated).identified(saves.save(fight))
            entry = Entry(new_key(), lineage=lineage, revision=1)
            here[entry.key] = fight, entry
        planned.append(MergedFight(relation, fight, entry))
    return planned


def _is_shipped(item: Kept) -> bool:
    return isinstance(item, Preset) and game_named(item.game).forms.presets.get(item.name) == item.settings


def _unlike_shipped(item: Kept) -> Kept:
    """Return the item under a name that no built-in preset of its game has."""
    shipped = game_named(item.game).forms.presets if isinstance(item, Preset) else {}
    return called(item, next(name for name in numbered(name_of(item)) if name not in shipped))


async def _plan_library(
    sheets: StoredSheets, backup: Backup, heroes: Collection[str]
) -> tuple[list[MergedItem], list[Write]]:
    """Plan the library's part of a merge. `heroes` are the keys of the sheets that the backup's campaigns have."""
    arriving = [(item, each.identified(backups.text_of(item))) for item, each in backup.library()]
    here = await sheets.read() if arriving else {}
    lineages = {entry.key: entry.lineage async for entry in dom.paced(_possible_kin(here, arriving)) if entry.item}
    paired = matches([lineage for _, lineage in arriving], lineages)
    replaced = {key for relation, key in paired if relation == "newer"}
    names = Names({key: entry for key, entry in here.items() if key not in replaced})
    writes: list[Write] = [("sheets", key, None) for key in replaced]
    planned: dict[int, MergedItem] = {}
    # Replacements get their names first, so that no new namesake takes the name that they had.
    for place in sorted(range(len(arriving)), key=lambda place: paired[place].relation != "newer"):
        (item, lineage), match = arriving[place], paired[place]
        stored = here[match.key].item if match.key else None
        # A hero who was changed in both places is merged in the campaign, and the library follows that.
        if _is_shipped(item) or (match.relation == "diverged" and key_of(item) in heroes):
            planned[place] = MergedItem("same", item, item)
        elif stored and _is_skipped(match, item, stored):
            planned[place] = MergedItem(match.relation, item, stored)
        else:
            clashes = stored and match.relation == "newer" and key_of(item) in here and key_of(item) not in replaced
            kept, is_new = names.place(_unlike_shipped(called(item, name_of(stored)) if stored and clashes else item))
            relation = match.relation
            if relation == "same":
                # The lineage matches but the content differs, as after an edit by hand.
                relation, lineage = "diverged", Lineage().identified(backups.text_of(item))
            writes += [write_of(kept, lineage)] if is_new else []
            planned[place] = MergedItem(relation if is_new else "same", item, kept)
    return [planned[place] for place in sorted(planned)], writes


def _possible_kin(here: Mapping[str, LibraryEntry], arriving: Sequence[tuple[Kept, Lineage]]) -> list[LibraryEntry]:
    """Return the entries that may be versions of those that arrive, so that the rest need not be decoded."""
    identities, keys = {each.identity for _, each in arriving}, {key_of(item) for item, _ in arriving}
    # An entry with no stated identity has never been edited. Only an edit can have given its kin another name.
    any_edited = any(len(each.runs) > 1 for _, each in arriving)
    return [
        entry
        for key, entry in here.items()
        if (entry.stated_identity in identities if entry.stated_identity else any_edited or key in keys)
    ]


def _is_skipped(match: Match, item: Kept, stored: Kept) -> bool:
    """Return whether the library has this version, perhaps under a numbered name, or a later one."""
    return match.relation == "older" or (match.relation == "same" and called(item, name_of(stored)) == stored)

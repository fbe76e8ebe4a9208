"""Putting an encounter in a campaign, and taking it out."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Annotated

from engine.campaign import changes
from engine.campaign.visit import Visit
from engine.limits import BadInput
from engine.records import Field, Record
from ui.features.encounters.opening import Opening
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.widgets import button, submit
from ui.storage.campaigns import Batch, Heading
from ui.storage.encounters import Entry, new_mark, relabelled
from ui.storage.open_encounter import OpenEncounter


async def file_under(encounter: OpenEncounter, entry: Entry, key: str = "", new_name: str = "") -> None:
    """Move an encounter to the campaign with this `key`, to a new one with `new_name`, or else out of any.

    Those of its party whom the campaign does not know join it. Its history is unchanged.
    """
    campaigns = encounter.campaigns
    await encounter.saver.settled()
    if entry.key == encounter.key and encounter.saver.has_unsaved:
        raise BadInput("This encounter is not saved, so it cannot be moved.")
    async with encounter.alone_with(entry):
        if not (found := await encounter.stored.load(entry.key)):
            raise BadInput("That encounter is no longer stored in this browser.")
        (fight, entry), batch, campaign = found, Batch(), None
        if old := await encounter.campaign_of(fight):
            # A folder's party is read from its encounters until it is stored.
            batch = await campaigns.batch_for(old)
            visit = Visit(fight, old, entry.identity)
            fight = fight if visit.shown is fight or fight.can_redo else visit.present
        if new_name:
            campaign = changes.founded(new_mark(), new_name, fight.state, entry.identity)
        elif known := await campaigns.get(key):
            campaign = campaigns.stamped(known, changes.with_party_of(known, fight.state))
        elif key:
            raise BadInput("That campaign is no longer stored in this browser.")
        batch |= await campaigns.batch_for(campaign) if campaign else Batch()
        filed = relabelled(entry), fight.renamed(fight.state.name, campaign.id if campaign else "")
        await encounter.stored.store_all([filed], batch.writes, {}, batch.claims)
    if entry.key == encounter.key:
        await encounter.latest()
    batch.done()
    if campaign and not old:
        await campaigns.take_journal(entry.identity, campaign.id)


class _New(Record):
    name: Annotated[str, Field("A new campaign called", 1, 80)]


class Filing(Form[_New]):
    """The choice of an encounter's campaign. `filed` is awaited once it has moved."""

    help = "campaigns"
    stays = True

    def __init__(
        self, opening: Opening, entry: Entry, known: Iterable[Heading], filed: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(opening.page, _New(entry.name[:80]))
        self.title, self.encounter, self.entry = f"A campaign for “{entry.name}”", opening.encounter, entry
        self.known, self._filed = {each.id: each for each in known if each.game == entry.game}, filed
        self._is_moving = False

    async def choose(self, key: str, new_name: str = "") -> None:
        if not self._is_moving:
            self._is_moving = True
            try:
                if new_name or key != self.entry.campaign:
                    await file_under(self.encounter, self.entry, key, new_name)
                await self._filed()
                self.close()
            finally:
                self._is_moving = False

    def body(self) -> Child:
        others = [each for each in self.known.values() if each.id != self.entry.campaign]
        buttons = [button(each.name, partial(self.choose, each.id), "book-marked") for each in others]
        return (
            h("p", "A campaign's encounters share one party and one set of rules. This one's heroes join that party."),
            self.field("name", autofocus=not others),
            bool(others) and (h("h3", "Or one that you have"), h("div.grid.known", buttons)),
        )

    def footer(self) -> Child:
        return self.entry.campaign in self.known and button("No campaign", partial(self.choose, "")), submit("OK")

    async def submit(self) -> None:
        """Take the campaign that has the typed name, whatever its case and spacing, or else make one."""
        words = self.checked().name.split()
        alike = (each.id for each in self.known.values() if each.name.casefold().split() == [*map(str.casefold, words)])
        key = next(alike, "")
        await self.choose(key, "" if key else " ".join(words))

"""What a campaign stores. Its encounters are stored by themselves, and each names it in `Encounter.campaign`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Literal

from .. import limits
from ..kernel import integrity
from ..kernel.game import GAMES, TITLES
from ..limits import BadInput
from ..model.fields import Name
from ..model.state import Encounter, Settings
from ..model.units import Unit
from ..records import Field, Record

Presence = Literal["playing", "sitting-out", "left"]
# A stamp says who last changed a value, and when: see `merging.py`.
Stamp = tuple[str, int]
# Ends the mark of a hero who has been forgotten, and whom old encounters still hold.
FORGOTTEN = "/forgotten"


class Member(Record):
    """A hero of the party. `unit` has the hero's one sheet, and all that lasts from one fight to the next.

    The unit's `id` and `member` are both the hero's identity. `former_names` find the hero in an encounter that has
    never been told of that identity. So does `first_id`, the id that it had in the encounter that it came from.
    """

    unit: Unit
    presence: Presence = "playing"
    former_names: tuple[Name, ...] = ()
    first_id: str = ""

    @property
    def id(self) -> str:
        return self.unit.member

    @property
    def name(self) -> str:
        return self.unit.name


class Campaign(Record):
    """A game, its rules and one party.

    `at` is the id of the encounter where the party is. For one that was a folder, `began` is the date of the encounter
    that its party came from. `sharing.py` explains `marks`, and `merging.py` explains `stamps` and `seen`.
    """

    id: Annotated[str, Field(low=1, high=200)]
    name: Annotated[str, Field("Name", 1, 80)]
    game: str
    settings: Settings
    members: Annotated[Mapping[str, Member], Field(high=limits.UNITS)] = {}
    at: str = ""
    began: Annotated[int, Field(low=0)] = 0
    marks: Mapping[str, str] = {}
    stamps: Mapping[str, Stamp] = {}
    seen: Mapping[str, int] = {}

    def party(self) -> list[Unit]:
        """Return the heroes who are playing."""
        return [member.unit for member in self.members.values() if member.presence == "playing"]

    def absent(self) -> tuple[str, ...]:
        """Return the identities of the heroes who sit out, have left or have been forgotten."""
        away = (key for key, member in self.members.items() if member.presence != "playing")
        forgotten = (part.removesuffix(FORGOTTEN) for part in self.marks if part.endswith(FORGOTTEN))
        return (*away, *(key for key in forgotten if key not in self.members))

    def with_member(self, member: Member) -> Campaign:
        return self.but(members={**self.members, member.id: member})

    def with_presence(self, hero: str, presence: Presence) -> Campaign:
        return self.with_member(self.members[hero].but(presence=presence))


def check(campaign: Campaign) -> Campaign:
    """Return the campaign if its rules and heroes can be played in its game. Raises `BadInput`."""
    if campaign.game not in TITLES:
        raise BadInput("It belongs to no game.")
    if any(not key == member.id == member.unit.id for key, member in campaign.members.items()):
        raise BadInput("Its heroes cannot be told apart.")
    units = {key: member.unit for key, member in campaign.members.items()}
    play = GAMES[campaign.game].game_state()
    integrity.check(Encounter(campaign.game, campaign.name, campaign.settings, play, units=units))
    return campaign

"""An encounter that is open in its campaign. Commands and undo go through here, so that both stay in step."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..commands.add_units import Remove
from ..commands.campaign import BringParty, travellers
from ..commands.edit_units import Edit
from ..history.fight import Fight
from ..history.moments import loadable
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.plan import Refused
from ..kernel.questions import Answer
from ..kernel.step import QuietStep, Step
from ..limits import BadInput
from ..model.state import Encounter
from ..records import Record, cached
from ..words import listed
from . import sharing
from .heroes import heroes_in
from .record import Campaign, Presence


class Rewound(NamedTuple):
    """A visit after undo or redo, and what the GM should be told of its reach, if anything."""

    visit: Visit
    note: str


class Visit(Record):
    """An open encounter as it is `recorded`, with its campaign. `place` is the encounter's id.

    Only a command, an undo or a redo changes either. Looking changes nothing, not even what is stored.
    """

    recorded: Fight
    campaign: Campaign
    place: str

    @property
    def is_past(self) -> bool:
        """True within a fight that has been fought to its end, if the party has been elsewhere since."""
        states = [moment.state for moment in self.recorded.moments[self.recorded.cursor :]]
        has_left = self.campaign.at != self.place or states[0].catch_ups != states[-1].catch_ups
        return has_left and any(state.phase == "ended" or state.outcome for state in states)

    @property
    @cached
    def shown(self) -> Fight:
        """The fight to draw. It has the heroes as they are now, unless it is past."""
        recorded = self.recorded
        if self.is_past:
            return recorded
        sharing.catch_up(step := QuietStep(recorded.state), self.campaign, wholly=False)
        if step.state is not recorded.state:
            with suppress(BadInput):
                loadable(step.state, recorded.state)
                return recorded.with_state(step.state)
        return recorded

    @property
    @cached
    def present(self) -> Fight:
        """The fight that a command is done on: the recorded one, with a moment that catches up if it is behind."""
        state = self.recorded.state
        sharing.catch_up(step := Step(state), self.campaign, wholly=True)
        if step.state is not state:
            step.change(catch_ups=state.catch_ups + 1, clock=state.clock + 1)
            with suppress(Refused):
                return self.recorded.then(step)
        return self.recorded

    def setting_out(self) -> BringParty:
        """Return the command that brings the heroes who are playing into another encounter of the campaign.

        Those who are in this one keep what lasts between fights, such as a spell that was cast on the stairs.
        """
        state, campaign = self.present.state, self.campaign
        here = {unit.member: unit for unit in travellers(state)}
        party = (here.get(hero.member) or game_of(state).fitted_unit(hero) for hero in campaign.party())
        return BringParty(campaign.game, tuple(party), absent=campaign.absent())

    @property
    def has_the_party(self) -> bool:
        """True if the heroes in this encounter are exactly those who are playing."""
        here = heroes_in(self.shown.state).keys() & self.campaign.members.keys()
        return here == {hero.member for hero in self.campaign.party()}

    def command_for(self, hero: str, presence: Presence) -> Command | None:
        """Return the command that brings a hero into this encounter or takes one out, if this presence needs any."""
        here = heroes_in(self.shown.state).get(hero)
        if self.is_past or bool(here) == (presence == "playing"):
            return None
        if here:
            return Remove((here.id,))
        return BringParty(self.campaign.game, (self.campaign.members[hero].unit,)).unplaced_in(self.shown.state, True)

    def do(
        self,
        command: Command,
        mark: str,
        rolls: Iterable[int | None] = (),
        force: bool = False,
        answers: Iterable[Answer] = (),
    ) -> Visit:
        """Return the visit after a command, as `Fight.do` does. `mark` is text that no other step has had."""
        if isinstance(command, Edit):
            # It holds a whole sheet as the GM saw it, of which only the differences are meant.
            return self.then(self.shown.step(command, rolls, force, answers), mark)
        return self._shared(self.present.step(command, rolls, force, answers), mark, isinstance(command, BringParty))

    def then(self, step: Step, mark: str) -> Visit:
        """Return the visit with the work of a step that was taken on the `shown` fight."""
        if self.present is not self.shown:
            sharing.rebase(step, self.shown.state, self.present.state)
        return self._shared(step, mark)

    def _shared(self, step: Step, mark: str, arrives: bool = False) -> Visit:
        before, campaign = self.present.state, self.campaign
        if step.state.units is not before.units:
            had = () if arrives else {key for key, u in before.units.items() if u.is_hero and not u.waits}
            party = (unit for unit in step.state.party() if unit.is_hero and unit.id not in had)
            sharing.enrol(step, [unit for unit in party if unit.member not in campaign.members], campaign, mark)
        after = step.state
        parts = list(sharing.changed_parts(campaign, before, after, campaign.at == self.place))
        if parts:
            step.change(marks={**after.marks, **dict.fromkeys(parts, mark)})
        fight = self.present.then(step)
        for part in parts:
            campaign = sharing.with_part(campaign, part, before, fight.state)
        is_played = arrives or after.phase != "setup" or any(part != sharing.RULES for part in parts)
        if is_played and campaign.at != self.place and heroes_in(after):
            campaign = campaign.but(at=self.place)
        return Visit(fight, campaign, self.place)

    def beside(self, way: int) -> int:
        """Return the cursor that an undo (-1) or a redo (1) leads to. Catching up is no step of its own."""
        states, cursor = [moment.state for moment in self.recorded.moments], self.recorded.cursor
        while 0 <= cursor + way < len(states):
            cursor += way
            if states[cursor].catch_ups == states[cursor - way].catch_ups:
                break
        return cursor

    def at(self, cursor: int) -> Rewound:
        """Go back or forward in history. The campaign follows in whatever has not been changed since."""
        fight, campaign, followed, kept = self.recorded.at(cursor), self.campaign, set[str](), set[str]()
        way = 1 if fight.cursor > self.recorded.cursor else -1
        states = [fight.moments[at].state for at in range(self.recorded.cursor, fight.cursor + way, way)]
        for before, after in pairwise(states):
            campaign, did, did_not = sharing.rewound(campaign, before, after)
            followed, kept = followed | did, kept | did_not
        visit, done = Visit(fight, campaign, self.place), "Redone" if way > 0 else "Undone"
        notes = []
        if followed and campaign.at != self.place:
            notes.append(f"{done} in the whole campaign for {visit._named(followed, states)}.")
        if kept:
            notes.append(f"A later change to {visit._named(kept, states)} still holds in the campaign.")
        return Rewound(visit, " ".join(notes))

    def _named(self, parts: set[str], states: list[Encounter]) -> str:
        names = {key: unit.name for state in states for key, unit in heroes_in(state).items()}
        names |= {key: member.name for key, member in self.campaign.members.items()} | {"": "the rules"}
        return listed(sorted({names.get(part.rpartition("/")[0], "a hero") for part in parts}))

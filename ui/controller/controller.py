"""The one way in which the open fight changes, whoever asks: a mouse, a key or a bot."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.history.fight import Fight
from engine.history.moments import Moment
from engine.kernel.command import Command
from engine.kernel.game import GAMES, new_encounter
from engine.kernel.plan import FREE
from engine.kernel.plan import Refused as RulesRefused
from engine.kernel.questions import Answer as Reply
from engine.kernel.questions import AnswerNeeded
from engine.kernel.step import RollNeeded, Step
from engine.model.events import Event
from engine.model.state import Encounter
from ui.controller.answers import READ_ONLY, Answer, Done, NeedsAnswer, NeedsConfirm, NeedsRoll, Refused
from ui.controller.hand import Hand
from ui.controller.signal import Signal

if TYPE_CHECKING:
    from engine.campaign.record import Campaign
    from engine.campaign.visit import Visit
    from engine.model.units import Sheet

Kind = Literal["played", "rewound", "amended", "caught up", "opened"]


class Change(NamedTuple):
    """A change of the fight, as subscribers receive it. Its `kind` is:

    - "played" for a new moment, with its `events` and perhaps its `command`;
    - "rewound" for undo, redo and going back;
    - "amended" for a name, a line of the log or a change to the campaign alone, which cannot be undone;
    - "caught up" with what another tab has saved;
    - "opened" for another encounter.

    A `remote` change was made on another device, and must not get in the way of whoever is at this one.
    """

    kind: Kind
    before: Encounter
    new_turn: bool = False
    events: tuple[Event, ...] = ()
    command: Command | None = None
    remote: bool = False


def new_mark() -> str:
    """Return a mark for a change or a run of changes, which no other on any computer has."""
    return os.urandom(8).hex()


class BaseController(ABC):
    """The source that any page is drawn from: a state, the hand, and change signals. A seat's has no history."""

    def __init__(self) -> None:
        self.hand = Hand()
        self._vetting: Signal[[Change]] = Signal()
        self._changed: Signal[[Change]] = Signal()

    @property
    @abstractmethod
    def state(self) -> Encounter: ...

    def subscribe(self, listener: Callable[[Change], object], vets: bool = False) -> None:
        """Call a listener on each change. A listener that `vets` is called first, and vetoes the change by raising."""
        (self._vetting if vets else self._changed).subscribe(listener)


class Controller(BaseController):
    """The controller of the GM's fight. A change is rolled back if a vetting listener raises.

    In a campaign every change goes through the `visit`. `fight` is then what is shown, and `recorded` what is saved.
    """

    def __init__(self, fight: Fight | None = None) -> None:
        super().__init__()
        # The blank fight is a placeholder until one is opened, so it skips the checks of `Fight.of`.
        self.fight = fight or Fight((Moment(new_encounter(next(iter(GAMES)))),))
        self.visit: Visit | None = None
        # Sent with what the GM should know of how far an undo or a redo has reached in the campaign.
        self.undo_noted: Signal[[str]] = Signal()
        self.hand.follow(self.state, same_turn=False)
        # Asked before each change. It receives a function that makes the change later, in case it must say no for now.
        self.may_change: Callable[[Callable[[], object]], bool] = lambda _: True
        # Drops a command that waits for an answer, and returns whether there was one.
        self.drop_unfinished: Callable[[], bool] = lambda: False

    @property
    def state(self) -> Encounter:
        return self.fight.state

    @property
    def recorded(self) -> Fight:
        return self.visit.recorded if self.visit else self.fight

    @property
    def campaign(self) -> Campaign | None:
        return self.visit.campaign if self.visit else None

    def submit(
        self,
        command: Command,
        force: bool = False,
        warned: str = "",
        rolls: tuple[int | None, ...] = (),
        answers: tuple[Reply, ...] = (),
        remote: bool = False,
    ) -> Answer:
        """Do a command, or say why not. `warned` is a warning that the GM has already seen."""
        # A whole map is too big to check twice.
        plan = self.fight.plan(command) if command.WARNS else FREE
        if plan.warning not in ("", warned) and not (plan.refusals or rolls or answers):
            return NeedsConfirm(plan.warning)
        try:
            if self.visit:
                return self._change(
                    self.visit.do(command, new_mark(), rolls, force, answers), "played", command, remote
                )
            return self._change(self.fight.do(command, rolls, force, answers), "played", command, remote)
        except RollNeeded as needed:
            return NeedsRoll(needed.request)
        except AnswerNeeded as asked:
            return NeedsAnswer(asked.questions)
        except RulesRefused as refused:
            refusal = refused.refusal
            if refusal.final or plan.final:
                return Refused(refusal.message, refusal.rule)
            # Forcing overrides every refusal and skips the warning, so the GM must read them all.
            said = (*(each.message for each in plan.refusals or (refusal,)), refused.warning)
            return Refused(" ".join(filter(None, said)), refusal.rule, can_force=True)

    def revise(self, command: Command) -> Answer:
        """Do a command in place of the last one, as when more is typed into a note. It must wait for nothing."""
        try:
            if visit := self.visit:
                return self._change(visit.at(visit.beside(-1)).visit.do(command, new_mark()), "played", command)
            return self._change(self.fight.undo().do(command), "played", command)
        except RulesRefused as refused:
            return Refused(refused.refusal.message, refused.refusal.rule)

    def take_step(self, step: Step) -> bool:
        """Keep the work of several commands that have been run together, so that one undo takes them all back."""
        return (
            self._change(self.visit.then(step, new_mark()) if self.visit else self.fight.then(step), "played") == Done()
        )

    def undo(self) -> None:
        """Take back the last command, which may be one that still waits for an answer (R3)."""
        if not self.drop_unfinished():
            self.go_to(self.visit.beside(-1) if self.visit else self.fight.cursor - 1)

    def redo(self) -> None:
        self.go_to(self.visit.beside(1) if self.visit else self.fight.cursor + 1)

    def go_to(self, cursor: int) -> bool:
        fight = self.fight.at(cursor)
        rewound, note = self.visit.at(cursor) if self.visit else (fight, "")
        is_done = fight.cursor != self.fight.cursor and self._change(rewound, "rewound") == Done()
        if is_done and note:
            self.undo_noted.send(note)
        return is_done

    def rename(self, name: str) -> bool:
        return self._amend(self.recorded.renamed(name))

    def log_aside(self, command: Command, seed: int) -> bool:
        """Run a command, and keep only its lines of the log: see `Fight.aside`."""
        return self._amend(self.recorded.aside(command, seed))

    def _amend(self, fight: Fight) -> bool:
        return self._change(self.visit.but(recorded=fight) if self.visit else fight, "amended") == Done()

    def change_campaign(self, campaign: Campaign) -> bool:
        """Change the campaign without a step of this encounter, as for a hero who is not in it."""
        return self.visit is not None and self._change(self.visit.but(campaign=campaign), "amended") == Done()

    def change_hero(self, hero: str, sheet: Sheet) -> bool:
        """Change the sheet of a hero of the campaign, who need not be in this encounter."""
        from engine.campaign.changes import with_sheet

        return self.campaign is not None and self.change_campaign(with_sheet(self.campaign, hero, sheet, new_mark()))

    def follow_campaign(self, campaign: Campaign) -> None:
        """Take the campaign as it has been changed elsewhere: in another tab, in the library or by a backup."""
        if self.visit:
            self._adopt(self.visit.but(campaign=campaign), "amended", remote=True)

    def open(self, fight: Fight | Visit) -> None:
        self._adopt(fight, "opened")

    def catch_up(self, fight: Fight | Visit) -> None:
        self._adopt(fight, "caught up")

    def _change(self, new: Fight | Visit, kind: Kind, command: Command | None = None, remote: bool = False) -> Answer:
        if not self.may_change(lambda: self._adopt(new, kind, command)):
            return READ_ONLY
        self._adopt(new, kind, command, remote)
        return Done()

    def _adopt(self, new: Fight | Visit, kind: Kind, command: Command | None = None, remote: bool = False) -> None:
        before, visit, hand = self.fight, self.visit, self.hand
        actor = hand.actor
        played = kind == "played"
        self.fight, self.visit = (new, None) if isinstance(new, Fight) else (new.shown, new)
        fight = self.fight
        try:
            if kind == "opened":
                hand.choose_tool("play")
                hand.switch_to("")
            if remote:
                hand.hold_on(before.state, fight.state)
            elif kind != "amended":
                hand.follow(fight.state, same_turn=played and fight.state.round == before.state.round)
            if played and hand.actor != actor and hand.tool == "play" and not remote:
                hand.select(())
            events = fight.moments[fight.cursor].events if played else ()
            change = Change(kind, before.state, hand.actor != actor, events, command, remote)
            self._vetting.send(change)
        except Exception:
            # An encounter that has been opened has its own key by now, so it must stay.
            if kind != "opened":
                self.fight, self.visit = before, visit
                hand.follow(before.state, same_turn=False)
            raise
        self._changed.send(change)

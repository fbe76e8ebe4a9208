"""A seat's controller and page. A command is checked here, sent, and shown only once the GM's page has done it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from engine.commands.exploring import March
from engine.kernel.command import Command
from engine.kernel.offers import Offer
from engine.model.events import Announced
from engine.seats.harm import victims
from engine.seats.known import KnownEncounter, known_encounter
from engine.seats.permission import Allowed, Forbidden, is_for_players, judge_known
from engine.seats.snapshot import SeatSnapshot
from engine.visibility.beats import Scene
from engine.visibility.players import PlayersView
from ui.controller.controller import BaseController, Change
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.remote.guest import Guest
from ui.remote.messages import Commanded, Thrown


def _tells_more(before: SeatSnapshot, after: SeatSnapshot) -> bool:
    """Return whether the caption is news. It may repeat the last, as when a locked door is tried again."""
    if after.view.log != before.view.log:
        return True
    # Old lines come back into the log with a unit that is seen again.
    return after.log != before.log and len(after.view.figures) == len(before.view.figures)


class SeatController(BaseController):
    """The table as the guest's latest snapshot has it."""

    def __init__(self, guest: Guest) -> None:
        super().__init__()
        self._guest = guest
        self.hand.toggle_together()
        self._take(None)

    @property
    def state(self) -> KnownEncounter:
        return self.known

    def _take(self, scene: Scene | None) -> None:
        guest = self._guest
        snapshot = guest.table or guest.snapshot
        assert snapshot and guest.status
        self.snapshot: SeatSnapshot = snapshot
        self.revision = guest.revision
        # The scene of the latest change, if it has one.
        self.scene = scene
        self.view: PlayersView = snapshot.view
        self.known: KnownEncounter = known_encounter(snapshot, guest.status.own).but(clock=guest.revision[1])

    def begin(self) -> None:
        self.hand.follow(self.known, same_turn=False)
        self._announce(Change("opened", self.known))

    def reopen(self) -> None:
        """Go over from the table to the player's own sheets, or back."""
        before = self.known
        self._take(None)
        self.hand.follow(self.known, same_turn=False)
        self._announce(Change("opened", before, remote=True))

    def follow(self, scene: Scene | None) -> None:
        """Catch up with the guest's snapshot, and with the units that it now holds."""
        snapshot, known, actor = self.snapshot, self.known, self.hand.actor
        self._take(scene)
        self.hand.hold_on(known, self.known)
        is_news = scene is not None and (bool(scene.beats) or _tells_more(snapshot, self.snapshot))
        news = tuple(Announced(line) for line in self.view.log) if is_news else ()
        self._announce(Change("played", known, self.hand.actor != actor, news, remote=True))

    def _announce(self, change: Change) -> None:
        self._vetting.send(change)
        self._changed.send(change)


class SeatPage(Page):
    rulings_title = "Besides"
    is_gm = False

    def __init__(self, controller: SeatController, guest: Guest) -> None:
        super().__init__(controller)
        self.seat, self.guest = controller, guest
        # The command to send once the one that is on its way has been done.
        self._next: Command | None = None
        guest.changed.subscribe(self._send_next)

    def offered(self, offers: Iterable[Offer]) -> Iterable[Offer]:
        for offer in filter(is_for_players, offers):
            yield offer.but(asks=tuple(ask for ask in offer.asks if not ask.by_gm))

    def do(self, command: Command, force: bool = False, warned: str = "") -> bool:
        """Send a command, and return whether it was sent. With `force`, the GM is asked to allow it."""
        known = self.seat.known
        if isinstance(command, March):
            command = command.but(followers=tuple(key for key in command.followers if key in known.own))
        verdict = judge_known(known, command, force)
        if isinstance(verdict, Forbidden):
            ask = ("Ask the GM", partial(self.do, command, force=True))
            self.tell(Notice(verdict.text, (*self.dashes(command), ask) if verdict.can_ask else (), verdict.rule))
            return False
        if not force and (warning := command.plan(known).warning) not in ("", warned):
            self.tell(Notice(warning, (("Do it", partial(self.do, command, warned=warning)),)))
            return False
        has_real_dice = known.real_dice or any(known.units[key].real_dice for key in known.own)
        # What the GM must allow first is rolled for afterwards, when the GM's page asks.
        if has_real_dice and isinstance(verdict, Allowed) and not victims(known, command):
            from ui.seat.dice import OwnRolls, own_rolls

            if own_rolls(known, command, {}):
                self.show(OwnRolls(self, command, partial(self._send, command, force)))
                return False
        self._send(command, force)
        return True

    def do_both(self, first: Command, second: Command) -> bool:
        is_sent = self.do(first)
        self._next = second if is_sent else None
        return is_sent

    def _send_next(self) -> None:
        if self._next and not self.guest.sending:
            command, self._next = self._next, None
            # If the first was refused or lost, the player has been told of that.
            if isinstance(judge_known(self.seat.known, command, False), Allowed):
                self.run(partial(self.do, command))

    def _send(self, command: Command, asking: bool, thrown: tuple[Thrown, ...] = ()) -> None:
        self.guest.ask(Commanded, self.seat.revision, command, thrown, asking)
        self.hand.select(())
        self.show(None)

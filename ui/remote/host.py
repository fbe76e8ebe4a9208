"""The GM's end of the protocol. It only answers and announces, so the GM's own play never waits on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from engine.board.board import Point
from engine.history.fight import Fight
from engine.kernel.command import Command
from engine.limits import BadInput
from engine.model.state import Encounter
from engine.records import cached
from engine.records.codec import encode
from engine.seats.holding import claimable, held, heroes_by_key, key_of
from engine.seats.snapshot import snapshot_of
from engine.visibility.players import PlayersView
from engine.visibility.staging import scene
from engine.words import listed
from ui.controller.controller import Change, Controller
from ui.controller.showing import news_after
from ui.controller.signal import Signal
from ui.remote import messages, undoing
from ui.remote.heroes import Heroes
from ui.remote.messages import Claim, FromHost, GuestStatus, Here, Offered, Revision, Ticketed
from ui.remote.own_sheets import OwnSheets
from ui.remote.pictures import pictures_of
from ui.remote.referee import TOO_LATE, WITH_THE_GM, Gm, Referee
from ui.remote.requests import Request, Requests
from ui.remote.revisions import Revisions
from ui.remote.roll_calls import RollCall, RollCalls
from ui.remote.seats import Allowance, KeptSeat, Seat, Seats, plain_name


class Surroundings(NamedTuple):
    """The callbacks that a host needs. `send` takes peers and a text, and `now` is in seconds. See also `Gm`."""

    send: Callable[[Sequence[str], str], object]
    now: Callable[[], float]
    # A host whose only guest is a screen in this browser needs none of these.
    send_picture: Callable[[str, str, PlayersView], object] = lambda peer, key, view: None
    show_call: Callable[[RollCall, bool], object] = lambda call, at_once: None
    do: Callable[[Command], object] = lambda command: None
    heroes: Heroes | None = None


@cached
def _claimable_units(layout: Encounter) -> list[tuple[str, str, str, int]]:
    return [(key_of(unit), unit.name, unit.sheet.icon, unit.colour) for unit in claimable(layout)]


class Host:
    def __init__(self, controller: Controller, around: Surroundings, visit: int, kept: Iterable[KeptSeat] = ()) -> None:
        """Seat the `kept` guests. `visit` must be greater than that of any host that they have had before."""
        self._controller, self._around = controller, around
        self.seats, self.requests, self.revisions = Seats(kept), Requests(), Revisions(visit)
        self.calls = RollCalls(visit, self._seat_of)
        self.paused = self.ended = False
        # Asked each time: while it says no, devices are sent nothing of the table.
        self.may_show: Callable[[], bool] = lambda: True
        # Sent when the seats or the requests have changed.
        self.changed: Signal[[]] = Signal()
        self.told: Signal[[str]] = Signal()
        self.pinged: Signal[[Point]] = Signal()
        gm = Gm(self.told.send, around.do, around.show_call, self.publish)
        self._referee = Referee(controller, self.revisions, self.requests, self.calls, gm)
        self.heroes = around.heroes or Heroes(controller)
        self._own_sheets = OwnSheets(self.heroes, self.requests, gm)
        self.screen_reported: Signal[[messages.ScreenReport]] = Signal()
        # Limits how much each guest may say. Guests in the GM's own browser need no limit.
        self.allowance: Allowance | None = Allowance()
        self._published: object = None
        self._news: Change | None = None
        self._outdates_all = False
        # The fight before the undo or redo that devices have yet to hear of, and the fight as it last changed.
        self._rewound_from: Fight | None = None
        self._fight = controller.fight
        self._serial = 0
        self._offered: tuple[object, tuple[Offered, ...]] = None, ()
        self._listed: object = None
        controller.subscribe(self._note)
        self._follow_keys(Change("opened", controller.state))

    # What the GM does

    def answer(self, number: int, choice: int | None) -> None:
        """Answer a request with one of its choices, or turn it down with None."""
        self.publish()
        if request := self.requests.take(number):
            if choice is not None:
                request.answers[choice][1]()
            elif request.topic == "seat":
                self._turn_away(request.seat)
            else:
                request.seat.say(TOO_LATE if request.secret else "The GM says no.")
            self.publish()

    def remove(self, key: str) -> None:
        if seat := self.seats.get(key):
            seat.admission, seat.units = "removed", ()
            self.requests.drop(seat)
            self.publish()

    def hand_over(self, key: str, units: tuple[str, ...]) -> None:
        if seat := self.seats.get(key):
            seat.units = seat.claimed = units
            self.requests.drop(seat)
            self.publish()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.publish()

    def end(self) -> None:
        self.ended = True
        for seat in self.seats:
            self.requests.drop(seat)
        self.publish()

    def announce(self, message: FromHost, but: Seat | None = None) -> None:
        """Send a message to all who are seated, if the table is being shown."""
        if self.is_showing:
            self.send([seat.peer for seat in self.seats.seated if seat is not but], message)

    def send(self, peers: Iterable[str], message: FromHost) -> None:
        if reachable := [peer for peer in peers if peer]:
            self._around.send(reachable, messages.text_of(message))

    # Keeping guests told

    @property
    def is_showing(self) -> bool:
        return not self.ended and self.may_show()

    def _note(self, change: Change) -> None:
        self._news = news_after(self._news, change)
        self._outdates_all |= change.kind in ("rewound", "caught up", "opened")
        self._rewound_from = (self._rewound_from or self._fight) if change.kind == "rewound" else None
        self._fight = self._controller.fight
        if change.before.units is not self._controller.state.units:
            self._follow_keys(change)

    def _follow_keys(self, change: Change) -> None:
        """Keep seats with their heroes when a key changes: on a rename outside a campaign, or on joining one."""
        state = self._controller.state
        heroes = heroes_by_key(state)
        moved = {unit.name: key for key, unit in heroes.items() if unit.name not in heroes}
        if change.kind != "opened":
            now = {unit.id: key for key, unit in heroes.items()}
            before = heroes_by_key(change.before).items()
            moved |= {key: now[old.id] for key, old in before if now.get(old.id, key) != key}
        for seat in self.seats if moved else ():
            for hero in moved.keys() & seat.units:
                self.heroes.carry_notes(hero, moved[hero])
            seat.units, seat.claimed = (
                tuple(dict.fromkeys(moved.get(key, key) for key in keys)) for keys in (seat.units, seat.claimed)
            )

    def publish(self) -> None:
        """Send whatever guests have not been told. The page calls it soon after each change."""
        fight = self._controller.fight
        if self.is_showing and fight is not self._published and self.seats.seated:
            news, self._news, self._published = self._news, None, fight
            played = scene(news.before, fight.state, news.events, True) if news and news.kind == "played" else None
            is_first = self.revisions.snapshot is None
            patch = self.revisions.advance(
                snapshot_of(fight), self._outdates_all, self._referee.acted, bool(played and played.beats)
            )
            self._outdates_all, self._referee.acted = False, set()
            if patch is not None and not is_first:
                self.announce(messages.Patch(self.revisions.now, patch, played))
                self._tell_of_undo()
        self._rewound_from = None
        for request in self.requests.lapse():
            request.seat.say(TOO_LATE if request.secret else "Things changed before the GM could answer.", alert=False)
        self._send_statuses()

    def _tell_of_undo(self) -> None:
        if self._rewound_from and (players := [seat for seat in self.seats.seated if not seat.screen]):
            text = undoing.for_players(self._rewound_from, self._controller.fight)
            for seat in players:
                seat.say(text, alert=False)

    @property
    def _lets_play(self) -> bool:
        return self.is_showing and not self.paused

    def _seat_of(self, unit: str) -> Seat | None:
        """Return the first seat that holds the unit and could roll for it. A phone that is asleep can be woken."""
        state = self._controller.state
        # Initiative is rolled while setting up, before the table is shown.
        if self.paused or self.ended or not (self.is_showing or state.phase == "setup"):
            return None
        return next((seat for seat in self.seats.seated if seat.peer and unit in held(state, seat.units)), None)

    def _send_statuses(self) -> None:
        party, now = self._party(), self._around.now()
        self.calls.lapse()
        for seat in self.seats:
            seat.review_reply()
            status = self._status_of(seat, party)
            if status != seat.status:
                self._serial += 1
                seat.status = status.but(serial=(self.revisions.now[0], self._serial))
                self.send([seat.peer], seat.status)
        listing = (
            [(s.name, s.units, s.admission, s.peer, s.is_connected(now)) for s in self.seats],
            [*self.requests],
            self.paused,
        )
        if listing != self._listed:
            self._listed = listing
            self.changed.send()

    def _party(self) -> tuple[Offered, ...]:
        state, holders = self._controller.state, [(seat.name, seat.units) for seat in self.seats.seated]
        units = _claimable_units(state.layout)
        if (units, holders) != self._offered[0]:
            party = (
                Offered(name, icon, tuple([who for who, own in holders if key in own]), colour)
                for key, name, icon, colour in units
            )
            self._offered = (units, holders), tuple(party)
        return self._offered[1]

    def _status_of(self, seat: Seat, party: tuple[Offered, ...]) -> GuestStatus:
        if self.ended or seat.admission == "removed":
            return GuestStatus(seat.status.serial, "ended" if self.ended else "removed")
        is_full = not seat.is_seated and len(self.seats.seated) >= messages.MOST_SEATS
        request, showing = self.requests.of(seat), self.is_showing
        # While an unseen unit's reaction is decided, the command seems to be still on its way (R8).
        is_secret = bool(request and request.secret)
        if not seat.is_seated:
            # Anyone may have the link, and need know only which units are taken.
            party = tuple([unit.but(holders=("another player",)) if unit.holders else unit for unit in party])
        handout = self._controller.state.handout
        heroes, sheets = self._own_sheets.sent_to(seat, self._shown_unit)
        return GuestStatus(
            serial=seat.status.serial,
            admission="full" if is_full else seat.admission,
            name=seat.name,
            claimed=self.heroes.names(seat.claimed),
            own=held(self._controller.state, seat.units) if showing else (),
            screen=seat.screen,
            party=party,
            paused=self.paused,
            showing=showing,
            ticket=seat.status.ticket if is_secret else seat.ticket,
            # What a request says is the GM's: it may name a roll against an unseen unit.
            asked=request.topic if request and not is_secret else "",
            reply=seat.reply,
            rolls=self.calls.asked_of(seat, self._controller.state),
            questions=self.calls.questions_for(seat),
            heroes=heroes,
            sheets=sheets,
            recap=handout if seat.is_seated and not showing and handout and handout.is_recap else None,
        )

    def _shown_unit(self, hero: str) -> str:
        """Return the id of the hero's unit on the table that devices are shown, or ""."""
        return next(iter(held(self._controller.state, (hero,))), "") if self.is_showing else ""

    # What guests say

    def left(self, peer: str) -> None:
        for seat in self.seats:
            if seat.peer == peer:
                seat.peer = ""
        self._send_statuses()

    def heard(self, peer: str, text: str) -> None:
        """Handle a message. It is dropped if it is unreadable, or exceeds the guest's rate limit."""
        if self.allowance and not self.allowance.spend(peer, len(text), self._around.now()):
            return
        try:
            message = messages.read_from_guest(text)
        except BadInput:
            return
        seat = self.seats.of(message.key, peer)
        was_connected, seat.heard_at = seat.is_connected(self._around.now()), self._around.now()
        # A heartbeat changes nothing, and most messages are heartbeats.
        if not was_connected or self._controller.fight is not self._published:
            self.publish()
        is_heeded = not self.ended and seat.admission != "removed"
        if is_heeded and isinstance(message, Ticketed) and message.ticket > seat.ticket:
            seat.ticket = message.ticket
            self._take(seat, message)
            self.publish()
            return
        if seat.screen and isinstance(message, messages.ScreenReport):
            self.screen_reported.send(message)
        elif is_heeded and seat.is_seated and isinstance(message, messages.Want):
            self._send_pictures(seat, message.pictures)
        elif is_heeded and seat.is_seated and self.is_showing:
            self._serve(seat, message)
        if isinstance(message, Here) and message.status == seat.status.serial:
            self.send([peer], messages.Alive())
        elif isinstance(message, (Here, Ticketed)):
            self.send([peer], seat.status)

    def _send_pictures(self, seat: Seat, wanted: Sequence[str]) -> None:
        for snapshot in filter(None, (self.revisions.snapshot if self.is_showing else None, seat.status.sheets)):
            for key in pictures_of(snapshot.view).keys() & wanted:
                self._around.send_picture(seat.peer, key, snapshot.view)

    def _serve(self, seat: Seat, message: messages.FromGuest) -> None:
        if isinstance(message, Here):
            self._catch_up(seat, message.have)
        elif isinstance(message, messages.Ping) and not self.paused:
            self.announce(messages.Pinged(message.at), but=seat)
            self.pinged.send(message.at)

    def _catch_up(self, seat: Seat, have: Revision) -> None:
        """Send a whole snapshot to a guest that is behind, unless a patch or a snapshot may still be on its way."""
        now, then = self.revisions.now, seat.revision_then
        seat.revision_then = now
        if have[0] == now[0] and then <= have <= now:
            seat.patience = seat.last_patience = 0
        elif seat.patience:
            seat.patience -= 1
        else:
            self._send_whole(seat)

    def _send_whole(self, seat: Seat) -> None:
        if self.revisions.snapshot and self.is_showing and seat.peer:
            seat.patience = seat.last_patience = min(8, 2 * seat.last_patience or 1)
            self.send([seat.peer], messages.Whole(self.revisions.now, encode(self.revisions.snapshot)))

    def _take(self, seat: Seat, message: Ticketed) -> None:
        if isinstance(message, Claim):
            self._claim(seat, message)
        elif isinstance(message, messages.Withdraw):
            self.requests.withdraw(seat)
            if (left := self.requests.of(seat)) and not left.secret:
                seat.say_while(lambda: self.requests.of(seat) is not None, WITH_THE_GM)
            seat.claimed, seat.admission = seat.units, "seated" if seat.is_seated else "new"
        elif not seat.is_seated:
            seat.say_while(lambda: not seat.is_seated, "The GM has not let you in.")
        elif isinstance(message, messages.Rolled):
            self.calls.lapse()
            if not self.calls.take(seat, message.totals):
                seat.say("That roll was no longer needed.", alert=False)
        elif isinstance(message, messages.Answered):
            self.calls.lapse()
            if not self.calls.take_answer(seat, message):
                seat.say("That answer was no longer needed.", alert=False)
        elif isinstance(message, messages.AboutHero):
            self._own_sheets.take(seat, message)
        elif not self._lets_play:
            seat.say_while(lambda: not self._lets_play, "The GM has paused the players.")
        elif isinstance(message, messages.Commanded):
            self._referee.play(seat, message)
        elif isinstance(message, messages.TakeBack):
            self._referee.take_back(seat, message.revision)
        elif isinstance(message, messages.OwnDice):
            self._referee.own_dice(seat, message.real)

    # Letting in

    def _claim(self, seat: Seat, claim: Claim) -> None:
        # A hero that the seat holds stays with it, even if that hero is not in this encounter.
        keys = {name: key for key in seat.units for name in self.heroes.names([key])}
        keys = {name: key for key, name, *_ in _claimable_units(self._controller.state.layout)} | keys
        names = [] if claim.screen else [name for name in dict.fromkeys(claim.units) if name in keys]
        units = tuple([keys[name] for name in names])
        usual = "Player screen" if claim.screen else f"{names[0]}'s player" if names else "Someone"
        name = self.seats.free_name(plain_name(claim.name) or usual, seat)
        seat.claimed = units
        let_in = partial(self._let_in, seat, name, units, claim.screen)
        if not seat.is_seated:
            seat.admission, seat.name = "waiting", name
        elif set(units) <= set(seat.units):
            # Giving units up needs no approval. A new name would, so the seat keeps its old one.
            self.requests.drop(seat, "seat")
            self._let_in(seat, seat.name, units, claim.screen)
            return
        at_hand = [each for each in names if self.heroes.is_at_hand(keys[each])]
        wants = f"play {listed(at_hand or names)}" if units else "show the player screen" if claim.screen else "watch"
        holders = [other.name for other in self.seats.seated if other is not seat and set(other.units) & set(units)]
        why = f"{listed(holders)} would share that with them." if holders else ""
        answers = (("Let in", let_in),)
        self.requests.add(Request(seat, "seat", f"asks to {wants}.", answers, lambda: seat in self.seats, why))

    def _let_in(self, seat: Seat, name: str, units: tuple[str, ...], screen: bool) -> None:
        was_seated = seat.is_seated
        if not was_seated and len(self.seats.seated) >= messages.MOST_SEATS:
            self._turn_away(seat)
            self.told.send(f"The table is at its limit of {messages.MOST_SEATS} devices. Remove one first.")
            return
        self.publish()
        seat.name = self.seats.free_name(name, seat)
        seat.admission, seat.units, seat.screen = "seated", units, screen
        if not was_seated:
            self.publish()
            self._send_whole(seat)

    def _turn_away(self, seat: Seat) -> None:
        seat.claimed, seat.admission = seat.units, "seated" if seat.is_seated else "new"
        seat.say("The GM says no.")

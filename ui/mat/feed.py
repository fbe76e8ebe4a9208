"""Feeds a host from the GM's page: each change, each ping, and what is in the GM's hand."""

from __future__ import annotations

from engine.analysis.intents import Intent, aiming, carrying
from engine.visibility.secrets import as_known
from ui.browser import dom
from ui.controller.signal import Signal
from ui.mat.chances import Chances
from ui.mat.gm_mat import GmMat
from ui.remote.host import Host
from ui.remote.messages import Intended, Pinged


class Feed:
    """A publisher that updates guests after the GM's own page has been redrawn, and batches quick changes."""

    def __init__(self, host: Host, mat: GmMat) -> None:
        self._host, self._mat = host, mat
        # Sent each time that guests have been brought up to date.
        self.published: Signal[[]] = Signal()
        # The screens that were last sent an intent, and that message.
        self._sent: tuple[list[str], Intended] = [], Intended(Intent())
        self._timer = dom.Timer(self._publish, 0)
        self._known_chances = Chances(self._timer.start)
        mat.page.controller.subscribe(lambda _: self._timer.start())
        mat.page.drawing.subscribe(self._follow_hand)
        mat.route_drawn.subscribe(self._follow_hand)
        mat.pinged.subscribe(lambda at: host.announce(Pinged(at)))

    def _screens(self) -> list[str]:
        return [seat.peer for seat in self._host.seats.seated if seat.screen and seat.peer]

    def _follow_hand(self) -> None:
        # Closing the card for real dice takes the question off the players' devices too.
        if self._screens() or self._sent[0] or self._host.calls:
            self._timer.start()

    def _publish(self) -> None:
        self._host.publish()
        screens = self._screens()
        is_watched = screens and self._host.is_showing
        message = Intended(self._in_hand(), self._waiting()) if is_watched else Intended(Intent())
        if (screens, message) != self._sent:
            self._sent = screens, message
            self._host.send(screens, message)
        self.published.send()

    def _waiting(self) -> str:
        # The host of this computer's screen has no calls of its own, and goes by the GM's strip.
        calls = filter(None, (getattr(self._mat.page.strip, "call", None), *self._host.calls))
        return next(filter(None, (call.waiting_in_public for call in calls)), "")

    def _in_hand(self) -> Intent:
        state, hand = self._mat.page.state, self._mat.page.hand
        if aim := hand.aiming:
            return aiming(state, aim.unit, aim.offer, aim.target, aim.cursor, aim.tentative, self._known_chances.of)
        if (held := hand.holding) and hand.tool == "play":
            # With no secrets on the mat, the odds are those that the GM's own tag is waiting for.
            chances = self._mat.chances if as_known(state) is state else self._known_chances
            return carrying(state, held.unit, held.cursor, held.waypoints, held.trail, chances.of)
        return Intent()

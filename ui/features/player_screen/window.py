"""The player screen in a window of the GM's browser: a guest that the GM steers. It never writes to storage."""

from __future__ import annotations

from ui.browser import device, dom
from ui.browser.channel import Channel
from ui.browser.database import Database
from ui.features.player_screen.screen import Screen
from ui.mat.geometry import Point
from ui.remote.guest import Guest
from ui.remote.messages import Failed, FromHost, Looking, Measured, Stored
from ui.remote.steering import LOCAL_KEY
from ui.storage.images import Images

_TICK_MS = 1_000


class PlayersWindow:
    def __init__(self, name: str) -> None:
        # Pictures come whole from this browser's storage, which spares the GM's page from cutting them into tiles.
        self._images = Images(Database(lambda: None))
        self._screen = screen = Screen(self._images.address)
        self._channel = Channel(
            f"screen:{name}", lambda text: guest.heard(text), self._greet, lambda: guest.lose_host()
        )
        self._guest = guest = Guest(LOCAL_KEY, self._channel.send, redial=lambda: None)
        self._display = device.screen()
        self._looking: Looking | None = None
        screen.follow(guest, "Waiting for the GM's window…")
        screen.placed.subscribe(self._placed)
        guest.received.subscribe(self._received)
        self._images.loaded.subscribe(screen.draw)
        dom.on_unexpected_error(self._fail)
        dom.on_resize(screen.layers.window, lambda: self._greet() if device.screen() != self._display else None)
        self._ticker = dom.Timer(self._tick, _TICK_MS)
        self._ticker.start()

    def _tick(self) -> None:
        self._ticker.start()
        self._guest.tick()

    def _greet(self) -> None:
        self._display, self._looking = device.screen(), None
        self._guest.say(Measured(LOCAL_KEY, *self._display))
        self._guest.greet()

    def _placed(self, centre: Point, span: float) -> None:
        looking = Looking(LOCAL_KEY, self._screen.steering.serial, centre, span)
        if looking != self._looking:
            self._looking = looking
            self._guest.say(looking)

    def _received(self, message: FromHost) -> None:
        if isinstance(message, Stored) and self._images.look_again():
            self._screen.draw()

    def _fail(self) -> None:
        self._screen.give_up()
        self._guest.say(Failed(LOCAL_KEY))

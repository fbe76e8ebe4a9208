"""The window for a TV. It has no controls, is told only what players may see, and never writes."""

from __future__ import annotations

import json
from typing import Any

from engine.analysis.intents import Intent
from engine.records.codec import ViewDecoder, decode
from engine.records.patches import patched
from engine.visibility.beats import Scene
from engine.visibility.players import PlayersView
from ui.browser import device, dom, locks
from ui.browser.database import Database
from ui.features.player_screen.screen import Screen
from ui.storage.images import Images

_WAITING = "Waiting for the GM's window…"


class PlayersWindow:
    def __init__(self, name: str) -> None:
        self._raw: dict[str, Any] = {}
        self._lock_name, self._watching, self._cut_off = f"screen:{name}", False, False
        self._looking: dict[str, Any] = {}
        self.images = Images(Database(lambda: None))
        self.screen = Screen(self.images.address)
        self.images.loaded.subscribe(self.screen.draw)
        self.screen.placed.subscribe(self._placed)
        self.channel = device.Channel(f"screen:{name}", self._heard)
        self._device = device.screen()
        dom.on_unexpected_error(self._fail)
        dom.on_resize(self.screen.layers.window, self._resized)
        dom.listen(dom.window, "pagehide", lambda _: self._send("gone"))
        self.screen.waiting = _WAITING
        self.screen.draw()
        self._greet()

    def _send(self, kind: str, **parts: Any) -> None:
        self.channel.send(json.dumps({"kind": kind, **parts}))

    def _greet(self) -> None:
        self._device = device.screen()
        self._looking = {}
        self._send("here", screen=self._device)

    def _fail(self) -> None:
        """What cannot be drawn properly is not drawn at all."""
        self._raw = {}
        self.screen.go_blank()
        self._send("failed")

    async def _watch_gm(self) -> None:
        """A tab that crashes says no goodbye, but it lets go of its lock."""
        self._watching = True
        freed = await locks.until_free(self._lock_name)
        self._watching = False
        if freed:
            self._lose_gm()

    def _lose_gm(self) -> None:
        self._cut_off, self.screen.waiting = True, _WAITING
        self.screen.draw()
        # Another tab may have taken its place already.
        self._greet()

    def _resized(self) -> None:
        if device.screen() != self._device:
            self._greet()

    def _placed(self, at: dict[str, Any]) -> None:
        if (looking := {"at": at, "serial": self.screen.steering.get("serial")}) != self._looking:
            self._looking = looking
            self._send("looking", **looking)

    def _heard(self, text: str) -> None:
        message, screen = json.loads(text), self.screen
        match message["kind"]:
            case "call":
                self._greet()
            case "gone":
                self._lose_gm()
            case "stored" if self.images.look_again():
                screen.draw()
            case "view":
                self._cut_off, screen.waiting, screen.intent = False, "", Intent()
                self._take(message["view"], None)
                if not self._watching:
                    dom.spawn(self._watch_gm())
            case "patch" if self._raw:
                self._take(patched(self._raw, message["patch"]), message["scene"])
            case "steer":
                screen.waiting = _WAITING if self._cut_off else ""
                screen.steer(message["steering"])
            case "intent":
                screen.intend(decode(Intent, message["intent"]))
            case "ping":
                screen.ping(message["point"])

    def _take(self, raw: dict[str, Any], scene: dict[str, Any] | None) -> None:
        view = ViewDecoder().record(PlayersView, raw, (self._raw, self.screen.view))
        self._raw = raw
        self.screen.take(view, None if scene is None else decode(Scene, scene))

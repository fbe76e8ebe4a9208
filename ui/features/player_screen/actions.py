"""Opens the player screen, or finds one that is open, and keeps it told."""

from __future__ import annotations

import json
from functools import partial
from typing import Any

from ui.browser import locks
from ui.browser.preferences import prefer, preference
from ui.features.player_screen.broadcast import Broadcast, Calibrate
from ui.kit.html import Child
from ui.kit.notice import Notice
from ui.kit.page import Page
from ui.kit.widgets import button
from ui.mat.gm_mat import GmMat
from ui.storage.encounters import new_key
from ui.storage.open_encounter import OpenEncounter


class PlayerScreen:
    def __init__(self, page: Page, encounter: OpenEncounter, mat: GmMat, calibrate: Calibrate) -> None:
        self.page, self.encounter, self._mat, self._calibrate = page, encounter, mat, calibrate
        self.broadcast: Broadcast | None = None

    async def rejoin(self) -> None:
        """A screen follows its own tab, or else whichever tab saves its encounter, or else any new one."""
        own, last = preference("screen", this_tab=True), json.loads(preference("last-screen") or "{}")
        name, encounter = own or last.get("name", ""), self.encounter
        same = last.get("name") == name and last.get("encounter") == encounter.table_key
        writer = encounter.saver.status != "elsewhere"
        if self.broadcast or not (own or (writer and (same or locks.are_offered()))):
            return
        lock = locks.Lock(f"screen:{name}", steal=same and writer)
        if await lock.is_ours() and not self.broadcast:
            steering = (
                last["steering"] if same or not own else json.loads(preference("steering", this_tab=True) or "{}")
            )
            self._connect(name, lock, steering).is_stranger = not (own or same)
        else:
            lock.release()

    def _connect(self, name: str, lock: locks.Lock, steering: dict[str, Any]) -> Broadcast:
        self.broadcast = Broadcast(self.page, self.encounter, self._mat, name, steering)
        lock.on_lost = self._give_way
        prefer("screen", name, this_tab=True)
        return self.broadcast

    def _give_way(self) -> None:
        """Another tab has taken the encounter over, and the screen with it."""
        if self.broadcast:
            self.broadcast.close()
        self.broadcast = None
        prefer("screen", "", this_tab=True)
        self.page.redraw()

    def show(self) -> None:
        """Opens the window or, once it is open, its controls."""
        name = new_key()
        broadcast = self.broadcast or self._connect(name, locks.Lock(f"screen:{name}"), {})
        if broadcast.screen:
            self._steer(broadcast)
        else:
            self.page.show(None)
            broadcast.open_window()
            steer = ("Steer it", partial(self._steer, broadcast))
            self.page.inform("Drag the new window to the TV, and click it for full screen.", steer)

    def _steer(self, broadcast: Broadcast) -> None:
        from ui.features.player_screen.steering import Steering

        self.page.show(Steering(self.page, broadcast, self._calibrate))

    def unblank(self) -> None:
        self.page.dismiss_notice()
        if self.broadcast:
            self.broadcast.unblank()

    def why_unseen(self) -> Notice | None:
        """For when the GM has just put something up for the players."""
        if not (self.broadcast and self.broadcast.screen):
            return Notice("No player screen is open.", (("Open one", self.show),), alert=False)
        if self.broadcast.is_blank:
            return Notice("The player screen is blank.", (("Show it now", self.unblank),), alert=False)
        return None

    def show_code(self, code: str) -> bool:
        """The invitation's QR code, or with none the table again. Whether a screen is open."""
        if self.broadcast and self.broadcast.steering["code"] != code:
            self.broadcast.steer(code=code)
        is_open = bool(self.broadcast and self.broadcast.screen)
        if code and not is_open:
            self.page.inform("No player screen is open.")
        return is_open

    def buttons(self) -> Child:
        return bool(self.broadcast and self.broadcast.is_blank) and button(
            "Unblank", self.unblank, "tv", aria_label="Unblank the player screen"
        )

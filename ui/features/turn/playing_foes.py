"""Bots play turn after turn until one of the party is up, slowly enough to follow."""

from __future__ import annotations

from functools import partial

from engine.model.events import LeftToGm
from engine.model.state import Encounter
from engine.model.units import PARTY
from engine.rules.groups import asked_about
from ui.browser import device, dom
from ui.controller.controller import Change
from ui.kit.page import Page

# The least time that a turn stays on show, and the pause after its scene has played.
_TURN_MS, _AFTER_MS = 1_100, 700
# The limit that stops the bots when none of the party can act.
_MOST_ROUNDS = 3
_DOUBLE_TAP_MS = 300


def foe_to_play(state: Encounter) -> str:
    return next((key for key in state.active if state.units[key].side != PARTY), "")


def _scene_ms(change: Change, state: Encounter) -> float:
    from engine.visibility.staging import scene
    from ui.mat.timing import length_of, schedule

    return 1000 * length_of(schedule(scene(change.before, state, change.events, for_players=True)))


class PlayingFoes:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.playing = False
        self._began, self._last_round = 0.0, 0
        # The serial number of the current wait, so that a timer from before a stop does nothing.
        self._wait = 0
        # The value of `state.clock` when real dice or a reaction were asked for.
        self._asked: int | None = None
        page.controller.subscribe(self._changed)
        page.drawing.subscribe(self._drawing)
        for kind in ("pointerdown", "keydown"):
            dom.listen(dom.document, kind, self._pressed, capture=True)

    def play(self) -> None:
        if foe_to_play(self.page.state) and not self.playing:
            self.page.hand.choose_tool("play")
            self.playing, self._began, self._last_round = True, device.clock(), self.page.state.round + _MOST_ROUNDS
            self._play_one(self._wait)

    def stop(self) -> None:
        self.playing, self._asked = False, None
        self._wait += 1

    @property
    def _is_asking(self) -> bool:
        return bool(self.page.dialog or self.page.strip)

    def _pressed(self, event: dom.Event) -> None:
        if self.playing and not self._is_asking and event.timeStamp - self._began > _DOUBLE_TAP_MS:
            self.stop()
            # A key that stops the bots does nothing else: it was pressed for a turn that may have passed.
            if event.type == "keydown":
                event.preventDefault()
                event.stopPropagation()
            self.page.redraw()

    def _play_one(self, wait: int) -> None:
        from engine.analysis.playing import PlayTurn

        page = self.page
        if wait != self._wait:
            return
        if page.do(PlayTurn(foe_to_play(page.state))):
            return
        if self._is_asking:
            self._asked = page.state.clock
        else:
            self.stop()
            page.redraw()

    def _drawing(self) -> None:
        if self._asked == self.page.state.clock and not self._is_asking:
            self.stop()

    def _changed(self, change: Change) -> None:
        if not self.playing:
            return
        state, self._asked = self.page.state, None
        # A notice, such as that a hidden unit has struck, is for the GM to answer first. So is a part left to them.
        asked = self.page.notice or asked_about(state) or any(isinstance(each, LeftToGm) for each in change.events)
        if change.kind != "played" or not foe_to_play(state) or state.round > self._last_round or asked:
            self.stop()
            self.page.redraw()
            return
        # A pause for a turn that the players did not see would tell them of it.
        seen = [event for event in change.events if event.audience == "everyone" and event.kind == "deed"]
        pause = max(_TURN_MS, _scene_ms(change, state) + _AFTER_MS) if seen else 0
        # A player may have done something during the last wait.
        self._wait += 1
        dom.later(partial(self._play_one, self._wait), pause)

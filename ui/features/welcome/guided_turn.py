"""Four lessons on the real controls. Each is passed by doing it, and its advice follows the state of the fight."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.commands.deeds import Deed, EndTurn
from engine.commands.engaging import engagement
from engine.model.state import Encounter
from engine.model.units import PARTY, Unit
from engine.rules.positions import gap
from ui.browser import dom
from ui.controller.controller import Change
from ui.features.welcome.controls import Controls
from ui.features.welcome.pointing import Pointing
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h, join
from ui.kit.widgets import button, icon_button

_TITLES = ("Walk up and attack", "End the turn", "Let the foes play", "Take it back")
_ATTACK, _END, _FOES, _UNDO, _DONE = range(len(_TITLES) + 1)
_FOES_TRIED = 3


class Advice(NamedTuple):
    """A lesson's advice.

    It points at the button whose action is `control`, or along a `drag` between two miniatures.
    """

    words: Child
    keys: str = ""
    control: Action | None = None
    drag: tuple[Unit, Unit] | None = None


def _foe_in_reach(state: Encounter, unit: Unit) -> Unit | None:
    foes = [foe for foe in state.units.values() if unit.is_enemy_of(foe) and foe.standing and foe.at and not foe.hidden]
    nearest = sorted(foes, key=lambda foe: gap(state, unit, foe))[:_FOES_TRIED] if unit.at else ()
    return next((foe for foe in nearest if not engagement(state, unit, foe).plan(state).refusals), None)


def _is_attack(change: Change) -> bool:
    """Return whether the change was a deed against an enemy, whether by a drag or by an action and its target."""
    deed, units = change.command, change.before.units
    targets = (getattr(deed, "target", ""), *getattr(deed, "targets", ()))
    return isinstance(deed, Deed) and any(key in units and units[deed.by].is_enemy_of(units[key]) for key in targets)


class GuidedTurn:
    def __init__(
        self, page: GmPage, controls: Controls, lesson: int, reached: Callable[[int], object], leave: Action
    ) -> None:
        self._page, self._controls, self._reached, self._leave = page, controls, reached, leave
        self._lesson = min(lesson, _DONE)
        self._cursor = page.controller.fight.cursor
        self._saw_foes_play = False
        self._pointing = Pointing()
        # Finding a foe in reach is a search, so it is done once for a state and its actor.
        self._searched: tuple[Encounter, str, Unit | None] | None = None

    def go_to(self, lesson: int) -> None:
        self._lesson = lesson
        self._reached(lesson)

    def changed(self, change: Change) -> None:
        was, self._cursor = self._cursor, self._page.controller.fight.cursor
        passed = {
            _ATTACK: _is_attack(change),
            _END: isinstance(change.command, EndTurn),
            _UNDO: change.kind == "rewound" and self._cursor < was,
        }
        if passed.get(self._lesson):
            self.go_to(self._lesson + 1)
            self._page.redraw()

    def _watch_foes(self) -> None:
        """Pass the lesson on foes once they have played and stopped."""
        playing = self._lesson == _FOES and self._controls.foes_are_playing()
        if self._saw_foes_play and not playing and self._lesson == _FOES:
            self.go_to(_UNDO)
        self._saw_foes_play = playing

    def advice(self) -> Advice:
        page, controls = self._page, self._controls
        state, undo, actor = page.state, self._controls.undo, page.state.units.get(page.hand.actor)
        if self._lesson == _DONE:
            return Advice(
                ("The bar below has a creature's other actions. ", h("b", "Menu › Find anything"), " finds the rest."),
                "Ctrl+K",
            )
        if controls.foes_are_playing():
            return Advice("Bots play each foe in turn, by the same rules as you. Any tap or key stops them.")
        if self._lesson == _UNDO and page.controller.fight.can_undo:
            return Advice(
                ("Press ", h("b", "Undo"), ". Anything can be taken back, even a bot's turn."), "Ctrl+Z", undo
            )
        if actor is None or state.outcome:
            return Advice(("Nobody has a turn now. ", h("b", "Undo"), " goes back into the fight."), "Ctrl+Z", undo)
        if self._lesson == _ATTACK:
            return self._attack(state, actor)
        if self._lesson == _END:
            return self._end(f"When {actor.name} is done, press ", ". The strip at the top says who is next.")
        if self._lesson == _UNDO:
            return self._end("There is nothing to take back yet. Press ", " first.")
        if all(state.units[key].side == PARTY for key in state.active):
            return self._end(f"{actor.name} is of the party. Press ", " until a foe is up.")
        words = ("A foe is up. Press ", h("b", "Play foes"), ", and bots play until it is the party's turn.")
        return Advice(words, "F", controls.play_foes)

    def _end(self, before: str, after: str) -> Advice:
        return Advice((before, h("b", "End turn"), after), "E", self._controls.end_turn)

    def _attack(self, state: Encounter, actor: Unit) -> Advice:
        if not (self._searched and self._searched[0] is state and self._searched[1] == actor.id):
            self._searched = state, actor.id, _foe_in_reach(state, actor)
        if (foe := self._searched[2]) is None:
            return self._end(f"{actor.name} cannot attack from here. Press ", ", and try with the next.")
        words = ("Drag ", h("b", actor.name), " onto ", h("b", foe.name), ". The route and the odds show on the way.")
        return Advice(words, "the arrows, then Enter", drag=(actor, foe))

    def put_tool_away(self) -> None:
        self._page.hand.choose_tool("play")
        dom.focus("#window")

    def view(self) -> Html:
        self._watch_foes()
        lesson, advice, controls = self._lesson, self.advice(), self._controls
        ways: Child = button("Skip this step", partial(self.go_to, lesson + 1))
        if lesson == _DONE:
            ways = (
                button("Keep playing", self._leave, look="primary"),
                button("Your own fight", controls.new_encounter),
                button("Guide", controls.guide),
            )
        elif advice.drag and self._page.hand.tool != "play":
            advice = Advice("A tool of the map is in hand, so a drag would not move anyone.", "Escape")
            ways = button("Put the tool away", self.put_tool_away, look="primary")
        dots = (h("i", cls=number <= lesson and "on") for number in range(_DONE))
        return join(
            h(
                "div.about.lesson",
                h("h2", "You are ready" if lesson == _DONE else _TITLES[lesson]),
                " ",
                h("p", advice.words, advice.keys and (" ", h("small.by-keys", f"By keys: {advice.keys}."))),
                aria_live="polite",
                aria_atomic=True,
            ),
            h(
                "div.ways",
                lesson < _DONE and h("span.lessons", h("span", dots, aria_hidden=True), f"{lesson + 1} of {_DONE}"),
                ways,
            ),
            icon_button("Leave the guided turn", self._leave, "x", "leave"),
        )

    def point(self) -> None:
        """Point at what the advice names. Call this after the rest of the page has been drawn."""
        advice = self.advice()
        self._pointing.at(advice.control, advice.drag)

    def stop_pointing(self) -> None:
        self._pointing.remove()

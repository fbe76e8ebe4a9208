"""Shows the GM what a command waits for: the card for its real dice, or the strip for its questions."""

from __future__ import annotations

from engine.kernel.questions import AnswerNeeded
from engine.rules.movement import reach_of
from ui.browser import dom
from ui.controller.controller import Change
from ui.features.asking.dice import SharedDice
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.kit.html import Child
from ui.kit.page import SoFar
from ui.kit.question_strip import QuestionStrip
from ui.kit.widgets import icon_button
from ui.remote.messages import Prompt
from ui.remote.prompts import prompt_of
from ui.remote.roll_calls import RollCall, RollCalls


class Waiting(QuestionStrip):
    """The GM's view of one call. Closing it drops a command that `is_own`, and leaves a player's as a request."""

    def __init__(self, page: GmPage, call: RollCall, calls: RollCalls, is_own: bool) -> None:
        super().__init__(page)
        self.call, self._calls, self._is_own = call, calls, is_own
        self._card: SharedDice | None = None
        self._worded: tuple[AnswerNeeded | None, list[Prompt]] = None, []
        self._shown: SoFar | None = None
        call.changed.subscribe(self._heard)
        self._draw()

    def is_open(self) -> bool:
        return self.page.strip is self or bool(self._card and self._card.is_open())

    def _heard(self) -> None:
        if self.is_open():
            self._draw()

    def _draw(self) -> None:
        self._present()
        self.page.redraw()
        if self._is_own and self.page.strip is self:
            # A field, such as that of typed damage, would take the keys that answer.
            dom.focus("#question")

    def _present(self) -> None:
        page, call = self.page, self.call
        card = self._card if self._card and self._card.is_open() else None
        if call.is_finished or not call.lacking:
            if card:
                # Not `page.show`, which would clear a notice of what the command did.
                page.dialog = None
            self._ask()
        elif card:
            card.look_ahead()
        else:
            is_following = page.strip is self
            page.strip = None if is_following or self._is_own else page.strip
            if self._is_own or not (is_following and all(map(self._calls.roller, call.lacking))):
                self._card = SharedDice(page, call, self._calls)
                page.show(self._card)

    def _ask(self) -> None:
        page = self.page
        if self.call.is_finished or not self.prompts():
            page.strip = None if page.strip is self else page.strip
            return
        page.strip = self
        if self._is_own:
            page.hand.put_down()
            page.dialog = page.notice = None
            page.make_room()

    def prompts(self) -> list[Prompt]:
        """Return the open questions, those that no player is asked first."""
        if (asked := self.call.asked) is not self._worded[0]:
            questions = self.call.questions.items()
            self._worded = asked, [prompt_of(asked.state, each, number) for number, each in questions if asked]
            self._shown = self._progress(asked) if asked else None
        return sorted(self._worded[1], key=lambda prompt: bool(self.asked_of(prompt)))

    @property
    def so_far(self) -> SoFar | None:
        return self._shown

    def _progress(self, asked: AnswerNeeded) -> SoFar:
        before, reacting = self.page.state, tuple(each.unit for each in asked.questions)
        mover = before.units.get(vars(self.call.command).get("by", ""))
        at = mover and asked.state.units.get(mover.id, mover).at
        if not (mover and mover.at and at) or at == mover.at:
            return SoFar(asked.state, reacting)
        # A bot's turn has no route in its plan, and takes the shortest.
        route = self.call.command.plan(before).route or reach_of(before, mover, mover.at).route(at)
        squares = route.squares[: route.squares.index(at) + 1] if route and at in route.squares else ()
        return SoFar(asked.state, reacting, squares, mover.size)

    def asked_of(self, prompt: Prompt) -> str:
        seat = self._calls.answerer(self.call, prompt.number)
        return seat.name if seat else ""

    def reply(self, number: int, take: bool, remember: bool, target: str, paid_from: str) -> None:
        self.call.answer(number, take, remember, target, paid_from)

    def dismiss(self) -> None:
        self.page.strip = None
        self.page.redraw()

    def closer(self) -> Child:
        if self._is_own:
            return icon_button("Take it back", self.dismiss, "undo-2", word="Back", aria_keyshortcuts="Escape")
        return icon_button("Answer later", self.dismiss, "x", word="Later", aria_keyshortcuts="Escape")

    def action_for(self, key: str) -> Action | None:
        return self.dismiss if key == "escape" else super().action_for(key)

    def outlasts(self, change: Change) -> bool:
        return not change.new_turn and not self.call.command.plan(self.page.state).final and bool(self.prompts())

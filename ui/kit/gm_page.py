"""The GM's page, whose commands change the fight at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.kernel.command import Command
from engine.kernel.questions import Answer
from ui.controller.answers import READ_ONLY, Done, NeedsAnswer, NeedsConfirm, NeedsRoll, Refused
from ui.controller.controller import Change, Controller
from ui.kit.notice import Choice, Notice
from ui.kit.page import Page

# Asks for the real dice and the answers that a command waits for, and hands them to the function that it is given.
Ask = Callable[[Command, Callable[[tuple[int | None, ...], tuple[Answer, ...]], object]], None]


class GmPage(Page):
    controller: Controller

    def __init__(self, controller: Controller, ask: Ask) -> None:
        super().__init__(controller)
        self._ask = ask
        controller.drop_unfinished = self._close_strip
        controller.subscribe(self._speak_of_undo)

    def _close_strip(self) -> bool:
        strip, self.strip = self.strip, None
        return strip is not None

    def _speak_of_undo(self, change: Change) -> None:
        if change.kind == "rewound":
            self.speak(f"Back at step {self.controller.fight.cursor} of the fight.")

    def do(
        self,
        command: Command,
        force: bool = False,
        warned: str = "",
        rolls: tuple[int | None, ...] = (),
        answers: tuple[Answer, ...] = (),
    ) -> bool:
        answer = self.controller.submit(command, force, warned, rolls, answers)
        if isinstance(answer, NeedsConfirm):
            self.tell(Notice(answer.warning, (("Do it", partial(self.do, command, warned=answer.warning)),)))
        elif isinstance(answer, (NeedsRoll, NeedsAnswer)):
            # Run by itself, so that it is asked even if its code has to be downloaded first.
            self.run(partial(self._ask, command, partial(self.do, command, force, warned)))
        elif isinstance(answer, Refused) and answer is not READ_ONLY:
            self._complaint = Notice(answer.text, self._ways_round(command) if answer.can_force else (), answer.rule)
            self.tell(self._complaint)
        return isinstance(answer, Done)

    def _ways_round(self, refused: Command) -> tuple[Choice, ...]:
        return *self.dashes(refused), ("Allow anyway", partial(self.do, refused, force=True))

    def do_both(self, first: Command, second: Command) -> bool:
        return self.do(first) and self.do(second)

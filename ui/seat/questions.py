"""The reactions that the GM's page asks this player about."""

from __future__ import annotations

from collections.abc import Sequence

from ui.kit.page import SoFar
from ui.kit.question_strip import QuestionStrip
from ui.remote.messages import Answered, Prompt
from ui.seat.page import SeatPage


class AskedQuestions(QuestionStrip):
    def __init__(self, page: SeatPage) -> None:
        super().__init__(page)
        self._guest = page.guest

    @property
    def so_far(self) -> SoFar | None:
        known, prompts = self.page.state, self.prompts()
        if not prompts:
            return None
        squares = {key: at for prompt in prompts for key, at in prompt.squares if key in known.units}
        moved = {key: known.units[key].but(at=at) for key, at in squares.items()}
        return SoFar(known.but(units={**known.units, **moved}), tuple(prompt.unit for prompt in prompts))

    def prompts(self) -> Sequence[Prompt]:
        return self._guest.status.questions if self._guest.status else ()

    def reply(self, number: int, take: bool, remember: bool, target: str, paid_from: str) -> None:
        self._guest.ask(Answered, number, take, remember, target, paid_from)

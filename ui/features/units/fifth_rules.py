"""The offer of the Fifth edition preset, to a GM who brings its monsters to other rules."""

from __future__ import annotations

from engine.commands.configuring import Configure
from engine.fifth.fitting import fifth_edition, plays_fifth_edition
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button


class FifthRules:
    def __init__(self, page: Page) -> None:
        self._page = page

    def use(self) -> None:
        self._page.do(Configure(settings=fifth_edition()))

    def offer(self) -> Child:
        """Draw the offer, unless the encounter has those rules. They are never switched unasked."""
        return not plays_fifth_edition(self._page.state) and h(
            "div.caution.remedied",
            h("p", "These monsters are written for Fifth edition, and this encounter has other rules."),
            button("Use Fifth edition", self.use),
        )

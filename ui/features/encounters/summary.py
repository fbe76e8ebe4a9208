"""How a fight ended."""

from __future__ import annotations

from engine.model.summary import condition, survivors, verdict
from engine.words import counted
from ui.features.encounters.listing import REMINDER
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, h
from ui.kit.page import Page
from ui.kit.widgets import button


class Summary(Dialog):
    def __init__(self, page: Page, save_log: Action, export: Action, next_encounter: Action) -> None:
        super().__init__(page)
        self.save_log, self.export, self.next_encounter = save_log, export, next_encounter
        self.title = verdict(page.state.outcome) if page.state.outcome else "The fight is over"

    def body(self) -> Child:
        state = self.page.state
        rows = (
            h(
                "tr",
                h("th", unit.name, scope="row"),
                h("td", f"{unit.hp}/{unit.sheet.hp}"),
                h("td", ", ".join([condition(unit), *(e.name for e in unit.effects)])),
            )
            for unit in sorted(state.fighters(), key=lambda unit: (unit.side != state.outcome, unit.side))
        )
        table = h("table", h("thead", h("tr", h("th", "Unit"), h("th", "HP"), h("th", "State"))), h("tbody", rows))
        return h("p", f"It took {counted(state.round, 'round')}. {survivors(state)}"), table, h("p.aside", REMINDER)

    def footer(self) -> Child:
        return (
            button("Save the log", self.save_log),
            button("Export a copy", self.export),
            button("Next encounter", self.next_encounter, look="primary"),
        )

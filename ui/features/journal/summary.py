"""How the fight that has just ended went (X15). Earlier fights are in the journal."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.journal.recap import latest_fight
from engine.journal.record import Journal
from engine.kernel.game import game_of
from engine.model.summary import condition, survivors, verdict
from engine.model.units import PARTY, Unit
from engine.rules.groups import expected, still_to_come
from engine.words import counted
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, h
from ui.kit.widgets import button
from ui.storage.open_journal import OpenJournal


class WaysOn(NamedTuple):
    journal: Action
    save_log: Action
    export: Action
    go_to: Action
    explore: Action
    wake: Callable[..., object]


class Summary(Dialog):
    def __init__(self, page: GmPage, kept: OpenJournal, ways: WaysOn, last_backup: Callable[[], str]) -> None:
        super().__init__(page)
        self._kept, self._ways, self._last_backup = kept, ways, last_backup
        self._state = state = page.state
        self.title = verdict(state.outcome) if state.outcome else "The fight is over"
        # "Explore on" is a fourth button, which needs the width.
        self.look = "wide" if state.has_more_to_explore else ""

    def bring_in(self) -> None:
        # Groups are due only during a fight.
        self._ways.wake(*(group.name for group in expected(self._state.but(phase="fight"))))

    def _how_it_fared(self, unit: Unit) -> str:
        health = condition(unit) if unit.hp else game_of(self._state).forms.fate(unit).label
        borne = (each for each in unit.effects if not (each.trait or each.quiet or each.is_called(health)))
        return ", ".join([health, *dict.fromkeys(each.name for each in borne)])

    def body(self) -> Child:
        state = self._state
        rows = (
            h(
                "tr",
                h("th", unit.name, scope="row"),
                h("td", f"{unit.hp}/{unit.full_hp}"),
                h("td", self._how_it_fared(unit)),
            )
            for unit in sorted(state.fighters(), key=lambda unit: (unit.side != (state.outcome or PARTY), unit.side))
        )
        table = h("table", h("thead", h("tr", h("th", "Creature"), h("th", "HP"), h("th", "State"))), h("tbody", rows))
        late = still_to_come(state.but(phase="fight"))
        story = latest_fight(self._kept.held_under(self._kept.key) or Journal(), self._kept.place)
        return (
            story and h("div.story.brief", h("p.notes", story), button("Journal", self._ways.journal, "book-marked")),
            late and h("div.caution.row", h("span", late), button("Bring them in now", self.bring_in, "swords")),
            table,
            h("p.aside", f"It took {counted(state.round, 'round')}. {survivors(state)}"),
            h("p.aside", self._last_backup()),
        )

    def footer(self) -> Child:
        ways, explores = self._ways, self._state.has_more_to_explore
        return (
            button("Save the log", ways.save_log),
            button("Export a copy", ways.export),
            button("Next encounter…", ways.go_to, look="" if explores else "primary"),
            explores and button("Explore on", ways.explore, "compass", "primary"),
        )

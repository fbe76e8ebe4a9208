"""How each fight of an encounter ended (X15)."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.model.state import Encounter
from engine.model.summary import condition, named, survivors, verdict
from engine.model.units import NEUTRAL, PARTY
from engine.rules.groups import expected, still_to_come
from engine.words import counted, listed
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, h
from ui.kit.widgets import button, choices


class WaysOn(NamedTuple):
    save_log: Action
    export: Action
    go_to: Action
    explore: Action
    wake: Callable[..., object]


def _opponents(state: Encounter) -> str:
    foes = [unit for unit in state.fighters() if unit.side not in (PARTY, NEUTRAL)]
    groups = list(dict.fromkeys(unit.group.name for unit in foes if unit.group))
    return listed(groups[:2]) or named(foes, 2)


class Summary(Dialog):
    def __init__(self, page: GmPage, ways: WaysOn, last_backup: Callable[[], str]) -> None:
        super().__init__(page)
        self._last_backup = last_backup
        self.ways, self.fights = ways, page.controller.fight.ended_fights
        self.turn_to(len(self.fights) - 1)
        # "Explore on" is a fourth button, which needs the width.
        self.look = "wide" if page.state.has_more_to_explore else ""

    def turn_to(self, index: int) -> None:
        self.index, outcome = index, self.fights[index].outcome
        self.title = verdict(outcome) if outcome else "The fight is over"

    @property
    def _just_ended(self) -> Encounter | None:
        """The shown fight set back to the phase "fight", so that its groups are still due.

        None unless it has just ended.
        """
        state = self.page.state
        return state.but(phase="fight") if state is self.fights[self.index] else None

    def bring_in(self) -> None:
        if state := self._just_ended:
            self.ways.wake(*(group.name for group in expected(state)))

    def body(self) -> Child:
        state = self.fights[self.index]
        rows = (
            h(
                "tr",
                h("th", unit.name, scope="row"),
                h("td", f"{unit.hp}/{unit.full_hp}"),
                h("td", ", ".join([condition(unit), *(e.name for e in unit.effects)])),
            )
            for unit in sorted(state.fighters(), key=lambda unit: (unit.side != state.outcome, unit.side))
        )
        table = h("table", h("thead", h("tr", h("th", "Unit"), h("th", "HP"), h("th", "State"))), h("tbody", rows))
        late = still_to_come(ended) if (ended := self._just_ended) else ""
        return (
            len(self.fights) > 1
            and choices("Fight", enumerate(map(_opponents, self.fights)), self.index, self.turn_to),
            h("p", f"It took {counted(state.round, 'round')}. {survivors(state)}"),
            late
            and h("div.caution.row.reminder", h("span", late), button("Bring them in now", self.bring_in, "swords")),
            table,
            h("p.aside", self._last_backup()),
        )

    def footer(self) -> Child:
        state, ways = self.page.state, self.ways
        explores = state.phase == "ended" and state.has_more_to_explore
        return (
            button("Save the log", ways.save_log),
            button("Export a copy", ways.export),
            state.phase == "ended" and button("Go to…", ways.go_to, look="" if explores else "primary"),
            explores and button("Explore on", ways.explore, "compass", "primary"),
        )

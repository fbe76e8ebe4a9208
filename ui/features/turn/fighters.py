"""Choosing who fights: a side, a group, those of one name, or one unit at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from engine.commands.order import Start, usual_fighters
from engine.model.summary import side_name
from engine.model.units import Unit
from engine.rules.naming import family
from engine.visibility.fog import name_for_gm
from engine.words import counted
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import checkbox, submit


class Fighters(Dialog):
    title = "Who fights?"
    help = "preparing"

    def __init__(self, page: Page, start: Callable[[Start], None]) -> None:
        super().__init__(page)
        self.start = start
        self.out = page.state.units.keys() - usual_fighters(page.state)
        self.sides: dict[str, dict[str, list[Unit]]] = {}
        for unit in page.state.units.values():
            name = unit.group.name if unit.group else family(unit.name)
            self.sides.setdefault(unit.side, {}).setdefault(name, []).append(unit)

    def _ids(self, side: str, name: str = "", unit: str = "") -> set[str]:
        groups = [self.sides[side][name]] if name else self.sides[side].values()
        return {each.id for group in groups for each in group if unit in ("", each.id)}

    def toggle(self, side: str, name: str, unit: str, _: str) -> None:
        ids = self._ids(side, name, unit)
        self.out = self.out - ids if ids & self.out else self.out | ids

    def _box(self, label: Child, side: str, name: str = "", unit: str = "") -> Html:
        ids = self._ids(side, name, unit)
        some = ids & self.out and ids - self.out
        count = bool(some) and h("small", f" {len(ids - self.out)} of {len(ids)}")
        return checkbox((label, count), not ids & self.out, on_input=partial(self.toggle, side, name, unit))

    def _group(self, side: str, name: str, units: Sequence[Unit]) -> Html:
        if len(units) == 1:
            return self._box(name_for_gm(self.page.state, units[0]), side, name)
        boxes = (self._box(name_for_gm(self.page.state, unit), side, name, unit.id) for unit in units)
        return h("div.family", self._box(h("b", f"{name} × {len(units)}"), side, name), h("div.row", boxes))

    def body(self) -> Child:
        sides = (
            h(
                "fieldset.fighters",
                h("legend", self._box(h("b", side_name(side)), side)),
                (self._group(side, *group) for group in groups.items()),
            )
            for side, groups in self.sides.items()
        )
        hint = "The others stay on the mat, and can join later. “Select several” chooses them with a box."
        return sides, h("p.aside", hint)

    def footer(self) -> Child:
        tally = h("span.says", counted(len(self.page.state.units) - len(self.out), "creature"), role="status")
        return tally, submit("Next" if self.page.game.forms.ordered_by_hand else "Roll initiative")

    def submit(self) -> None:
        self.start(Start(tuple(unit for unit in self.page.state.units if unit not in self.out)))

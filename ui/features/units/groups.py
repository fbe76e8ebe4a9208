"""Forming a group of the selected units, and the list of all groups."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from engine.commands.groups import SetGroup, described
from engine.model.summary import named
from engine.model.units import Group, Unit
from engine.rules.groups import groups, members
from engine.rules.naming import family
from engine.searching import is_found
from engine.words import capitalised
from ui.kit.dialog import Dialog
from ui.kit.forms import Form, suggestions
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button, choices, icon_button, search_box, submit
from ui.mat.framing import Framing
from ui.mat.geometry import middle_of

_STANCES = {
    "dormant": ("Dormant", "On the map and out of the fight. You are asked when the party meets them."),
    "due": ("Due in a round", "Secret, and in nobody's way. You are asked as that round begins."),
    "awake": ("Awake", "They fight like any other creature."),
}
_SEARCHED_FROM = 8


def _fresh_name(units: Sequence[Unit], taken: Sequence[str]) -> str:
    stem = Counter(family(unit.name) for unit in units).most_common(1)[0][0][:70]
    stem += " group" if len(units) > 1 else ""
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem} {n}" if n > 1 else stem) not in taken)


class Grouping(Form[Group]):
    title = "Group"
    help = "groups"
    explains = False

    def __init__(self, page: Page, units: Sequence[Unit]) -> None:
        shared = units[0].group if all(unit.group == units[0].group for unit in units) else None
        super().__init__(page, shared or Group(_fresh_name(units, list(groups(page.state)))))
        self.units = units

    def choose_stance(self, stance: str) -> None:
        self.value = self.value.but(stance=stance, meeting="")

    def body(self) -> Child:
        group, known = self.value, groups(self.page.state)
        fights = [(name, name) for name, other in known.items() if other.stance != "due" and name != group.name]
        others = [unit for unit in members(self.page.state, [group.name]) if unit not in self.units]
        return (
            h("p", named(self.units, 12), bool(others) and f", with {named(others)}"),
            h("div.fields", self.field("name", list="groups"), suggestions("groups", known)),
            choices(
                "The group is", ((key, words[0]) for key, words in _STANCES.items()), group.stance, self.choose_stance
            ),
            h("p.aside", _STANCES[group.stance][1]),
            group.stance == "due"
            and h(
                "div.fields",
                self.field("round"),
                bool(fights) and self.field("joins", options=[("", "Anyone"), *fights]),
            ),
        )

    def footer(self) -> Child:
        return any(unit.group for unit in self.units) and button("Ungroup", self.ungroup), submit("Save")

    def ungroup(self) -> None:
        self.page.do(SetGroup(tuple(unit.id for unit in self.units)))

    def submit(self) -> None:
        group = self.checked()
        self.page.do(
            SetGroup(tuple(unit.id for unit in self.units), group if group.stance == "due" else group.but(joins=""))
        )


class GroupList(Dialog):
    title = "Groups"
    help = "groups"

    def __init__(
        self,
        page: Page,
        framing: Framing,
        wake: Callable[[str], object],
        forecast: Callable[[str], object],
        balance: Callable[[str], object],
    ) -> None:
        super().__init__(page)
        self.framing, self.wake, self.forecast, self.balance = framing, wake, forecast, balance
        self.search = ""

    def searched(self, text: str) -> None:
        self.search = text

    def find(self, name: str) -> None:
        units = members(self.page.state, [name])
        self.page.hand.choose_tool("play")
        self.page.hand.select(unit.id for unit in units)
        self.close()
        self.framing.bring_into_view(middle_of(units[0]))

    def edit(self, name: str) -> None:
        form = Grouping(self.page, members(self.page.state, [name]))
        form.back = self
        self.page.show(form)

    def _row(self, group: Group, units: Sequence[Unit]) -> Html:
        name, alive = group.name, [unit for unit in units if unit.hp and not unit.left]
        note = f"{capitalised(described(group))} · {named(alive, 4)}" if alive else "Beaten"
        waits = bool(alive) and group.stance != "awake"
        words = h("span.words", h("b", name), " ", h("small", note))
        return h(
            "li",
            h("button.item", words, type="button", on_press=partial(self.find, name), cls=not alive and "spent"),
            waits and icon_button(f"Forecast {name}", partial(self.forecast, name), "chart-column"),
            waits and icon_button(f"Balance {name}", partial(self.balance, name), "scale"),
            waits and icon_button(f"Fight {name}", partial(self.wake, name), "swords"),
            icon_button(f"Edit {name}", partial(self.edit, name), "pencil"),
        )

    def body(self) -> Child:
        state = self.page.state
        units: dict[str, list[Unit]] = {name: [] for name in groups(state)}
        for unit in state.units.values():
            if unit.group:
                units[unit.group.name].append(unit)
        rows = [self._row(group, units[name]) for name, group in groups(state).items() if is_found(name, self.search)]
        empty = "No group matches." if units else "There are no groups yet. Select some creatures, and choose Group."
        search = len(units) >= _SEARCHED_FROM and search_box(self.search, self.searched, "Search the groups", "Search")
        return search and h("div.row.sticky", search), h("ul.list", rows) if rows else h("p.empty", empty)

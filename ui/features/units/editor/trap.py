"""A trap's form: the results of a power, with nobody to use it (X10)."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.commands.props import PutProp, TakeProp
from engine.model.powers import Power, Result
from engine.model.props import Trap
from engine.model.units import FOES, PARTY
from engine.rules.powers.results import RESULTS, Teleport
from engine.rules.powers.sense import nonsense
from engine.rules.powers.trap_patterns import trap_patterns, trap_sentence
from engine.words import square_name, titled
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.layout import parts, reading
from ui.features.units.editor.parts import PartsForm
from ui.features.units.editor.results import ResultFields
from ui.kit.html import Child, h
from ui.kit.widgets import button, choices, icon_button, submit


class _TrapResults(ResultFields):
    KINDS, RULE = tuple(kind for kind in RESULTS if kind.IN_TRAPS), "X10"

    @property
    def power(self) -> Power:
        trap: Trap = self.form.value
        return trap.power

    def _take(self, result: Result) -> None:
        self.form.put("results", (*self.form.value.results, result))

    def _delivery(self, path: str, result: Result) -> Child:
        return None

    def _refinements(self, path: str, result: Result) -> Child:
        return None


class TrapForm(PartsForm[Trap]):
    noun = "trap"
    help = "traps"

    def __init__(self, bench: Bench, trap: Trap, index: int | None, ask_destination: Callable[[int], object]) -> None:
        """Edit the trap at `index`. With no index the trap is new, and starts as the first pattern."""
        super().__init__(bench.page, trap)
        self.index, self._ask_destination = index, ask_destination
        self.title = "A new trap" if index is None else trap.name
        self.patterns = trap_patterns(self.page.game)
        counters = {each.name: each for unit in self.page.state.units.values() for each in unit.sheet.counters}
        self.results = _TrapResults(self, bench, self.page.game.sheet("Anyone").but(counters=tuple(counters.values())))
        self.pattern = 0
        if index is None:
            self.start_from(0)
            self.opened_with = self.value

    def start_from(self, index: int) -> None:
        """Fill the form from a pattern, keeping any name that was typed."""
        pattern, trap = self.patterns[index], self.value
        named = "name" in self.drafts and not self.error("name")
        self.value = trap.but(
            name=trap.name if named else pattern.name, results=pattern.results, repeats=pattern.repeats
        )
        self.forget("results")
        if not named:
            self.forget("name")
        self.pattern, self.edition = index, self.edition + 1

    def switch_side(self, side: str) -> None:
        sides = self.value.sides
        self.put("sides", tuple(each for each in sides if each != side) if side in sides else (*sides, side))

    def for_anyone(self) -> None:
        self.put("sides", ())

    @property
    def _teleports(self) -> bool:
        return self.value.power.has(Teleport)

    def fault(self) -> str:
        return nonsense(self.page.game, self.value.power)

    def body(self) -> Child:
        trap, units = self.value, self.page.state.units.values()
        names = enumerate(pattern.name for pattern in self.patterns)
        sides = (
            button(titled(side), partial(self.switch_side, side), aria_pressed=side in trap.sides)
            for side in dict.fromkeys((PARTY, FOES, *(unit.side for unit in units), *trap.sides))
        )
        anyone = button("Anyone", self.for_anyone, aria_pressed=not trap.sides)
        return (
            reading(trap_sentence(self.page.game, trap), self.fault()),
            self.index is None and choices("Start from", names, self.pattern, self.start_from),
            parts(self.field("name"), self.field("width"), self.field("height")),
            h(
                "div.row.springs",
                choices("How often", ((False, "Once"), (True, "Each time")), trap.repeats, self.set_repeats),
                h("div.choices", anyone, sides, role="group", aria_label="For"),
            ),
            self.field("note", "Note, shown to you when it springs"),
            self.results.view(),
            self._teleports and self._destination(),
        )

    def set_repeats(self, repeats: bool) -> None:
        self.put("repeats", repeats)

    def _destination(self) -> Child:
        if not (to := self.value.leads_to):
            return h("p.aside", "Next you tap the square that it leads to.")
        again = button("Choose on the mat", partial(self.submit, True), "locate-fixed")
        return h("div.gist", h("span.words", f"It leads to {square_name(to)}."), again)

    def footer(self) -> Child:
        if self.index is None:
            return self.field("secret"), submit("Set the trap", autofocus=True)
        return (
            self.field("secret"),
            self.field("armed"),
            icon_button("Remove the trap", self.remove, "trash-2"),
            submit("Save"),
        )

    def remove(self) -> None:
        if self.index is not None:
            self.page.do(TakeProp("trap", self.index))

    def submit(self, choose_square: bool = False) -> None:
        trap, page = self.checked(), self.page
        # Until its square is chosen, it leads to itself.
        leads_to = (trap.leads_to or trap.at) if self._teleports else None
        if (
            page.do(PutProp(trap.but(leads_to=leads_to), self.index))
            and leads_to
            and (choose_square or not trap.leads_to)
        ):
            self._ask_destination(len(page.state.traps) - 1 if self.index is None else self.index)

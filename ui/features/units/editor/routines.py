"""The editor of a routine: several attacks or powers for the price of one (R12)."""

from __future__ import annotations

from functools import partial

from engine.model.powers import Part, Routine
from engine.model.units import Sheet
from engine.records.schema import shapes
from engine.rules.powers import patterns
from engine.rules.powers.sense import routine_nonsense
from engine.rules.powers.sentences import routine_sentence
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.features.units.editor.layout import adder, adders, box, part, parts, reading
from ui.features.units.editor.parts import PartsForm, check_room
from ui.kit.forms import below
from ui.kit.html import Child, Html
from ui.storage.sheets import unused_name


def routine_dialog(bench: Bench, sheet: Sheet, index: int | None, take: TakeSheet) -> RoutineEditor:
    """Return the editor of the sheet's routine at `index` or, with None, of a new one."""
    if index is not None:
        return RoutineEditor(bench, sheet, index, sheet.routines[index], take)
    check_room("Routines", len(sheet.routines), shapes(Sheet)["routines"].field.high)
    new = patterns.routine(bench.page.game, sheet)
    new = new.but(name=unused_name(new.name, [each.name for each in sheet.routines]))
    editor = RoutineEditor(bench, sheet, len(sheet.routines), new, take)
    editor.title, editor.place = "A new routine", "#field-name"
    return editor


class RoutineEditor(PartsForm[Routine]):
    title = "Edit the routine"
    help = "writing-a-power"
    noun = "routine"

    def __init__(self, bench: Bench, sheet: Sheet, index: int, routine: Routine, take: TakeSheet) -> None:
        super().__init__(bench.page, routine)
        self.sheet, self.take = sheet, take
        self.before, self.after = sheet.routines[:index], sheet.routines[index + 1 :]
        self.names = list(patterns.routine_choices(bench.page.game, sheet))

    def fault(self) -> str:
        if any(each.name == self.value.name for each in (*self.before, *self.after)):
            return f"There is a routine called “{self.value.name}” already. Give this one a name of its own."
        return routine_nonsense(self.page.game, self.sheet, self.value)

    def add_part(self, _edition: int) -> None:
        name = next((name for name in self.names if not self.value.gives(name)), self.value.parts[0].powers[0])
        self.go_to(below(self.append("parts", Part((name,))), "powers", 0))

    def add_choice(self, path: str, name: str, _edition: int) -> None:
        self.go_to(self.append(below(path, "powers"), name, "The choices of a part"))

    def _part(self, index: int, each: Part) -> Html:
        path = below("parts", index)
        choices = (
            part(
                self.field(at, "Or" if place else "Uses", [(one, one) for one in dict.fromkeys((*self.names, name))]),
                len(each.powers) > 1 and self.dropper(name, at),
            )
            for place, name in enumerate(each.powers)
            for at in [below(path, "powers", place)]
        )
        other = next((name for name in self.names if name not in each.powers), "")
        tools = (
            other and adder("Or…", partial(self.add_choice, path, other, self.edition)),
            len(self.value.parts) > 1 and self.dropper(f"part {index + 1}", path),
        )
        return box(f"Part {index + 1}", tools, parts(self.field(below(path, "count")), choices))

    def body(self) -> Child:
        return (
            reading(routine_sentence(self.value), self.fault()),
            parts(self.field("name")),
            [self._part(*each) for each in enumerate(self.value.parts)],
            adders(adder("Another part", partial(self.add_part, self.edition))),
        )

    def submit(self) -> None:
        self.hand_over(self.take, self.sheet.but(routines=(*self.before, self.checked(), *self.after)))

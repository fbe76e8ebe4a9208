"""The editor of an effect that has no duration of its own: a sheet's trait, or a game's condition."""

from __future__ import annotations

from collections.abc import Callable

from engine.model.effects import Effect
from engine.model.units import Sheet
from engine.records.codec import checked
from engine.records.schema import shapes
from engine.rules.powers import patterns
from engine.rules.powers.sense import effect_nonsense
from engine.rules.powers.sentences import effect_sentence
from ui.features.units.editor.bench import Bench, TakeSheet
from ui.features.units.editor.effects import EffectFields
from ui.features.units.editor.layout import parts, reading
from ui.features.units.editor.parts import PartsForm, check_room
from ui.kit.forms import Draft
from ui.kit.html import Child
from ui.storage.sheets import unused_name


def trait_dialog(bench: Bench, sheet: Sheet, start: int | Effect, take: TakeSheet) -> EffectEditor:
    """Return the editor of the sheet's trait at the index `start`, or of a new one from that pattern."""
    if isinstance(start, Effect):
        check_room("Traits", len(sheet.traits), shapes(Sheet)["traits"].field.high)
    return EffectEditor(bench, "trait", sheet.traits, start, lambda traits: take(checked(sheet.but(traits=traits))))


class EffectEditor(PartsForm[Effect]):
    """The editor of one of `effects`: that at the index `start`, or a new one. `take` is given them all."""

    help = "writing-a-power"

    def __init__(
        self,
        bench: Bench,
        noun: str,
        effects: tuple[Effect, ...],
        start: int | Effect,
        take: Callable[[tuple[Effect, ...]], object],
    ) -> None:
        if isinstance(start, int):
            self.before, effect, self.after = effects[:start], effects[start], effects[start + 1 :]
        else:
            name = unused_name(start.name, [each.name for each in effects])
            self.before, effect, self.after = effects, patterns.renamed_effect(start, name), ()
        super().__init__(bench.page, effect)
        self.noun, self.take, self.effects = noun, take, EffectFields(self, bench)
        self.title = f"Edit the {noun}" if isinstance(start, int) else f"A new {noun}"
        if not isinstance(start, int):
            self.drafts["name"], self.place = Draft(""), "#field-name"
            self.drafts |= {} if effect.powers else {"adding": Draft()}

    def named(self, text: str) -> None:
        """Rename the effect. An empty field means the name that the form was opened with."""
        self.effects.named("", text.strip() or self.opened_with.name)
        self.drafts["name"] = Draft(text, self.error("name"))

    def fault(self) -> str:
        if any(each.is_called(self.value.name) for each in (*self.before, *self.after)):
            return f"There is a {self.noun} called “{self.value.name}” already. Give this one a name of its own."
        return effect_nonsense(self.page.game, self.value)

    def body(self) -> Child:
        return (
            reading(effect_sentence(self.page.game, self.value), self.fault()),
            parts(self.field("name", placeholder=self.opened_with.name, on_input=self.named)),
            self.effects.does("", is_trait=self.noun == "trait"),
        )

    def submit(self) -> None:
        self.hand_over(self.take, (*self.before, self.checked(), *self.after))

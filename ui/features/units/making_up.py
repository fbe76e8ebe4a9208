"""An effect or a zone that the GM makes up."""

from __future__ import annotations

from collections.abc import Callable

from engine.model.effects import Effect
from engine.model.summary import describe
from engine.rules.powers.sense import effect_nonsense
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.effects import EffectFields
from ui.features.units.editor.layout import parts, reading
from ui.features.units.editor.parts import PartsForm
from ui.kit.forms import Draft
from ui.kit.html import Child
from ui.kit.widgets import submit


class MadeUpEffect(PartsForm[Effect]):
    noun = "effect"

    def __init__(self, bench: Bench, title: str, for_zone: bool, take: Callable[[Effect], object]) -> None:
        super().__init__(bench.page, bench.page.game.effect("Marked", "always" if for_zone else "turns"))
        self.title, self.for_zone, self.take, self.effects = title, for_zone, take, EffectFields(self, bench)
        self.drafts["adding"] = Draft()

    def fault(self) -> str:
        return effect_nonsense(self.page.game, self.value)

    def body(self) -> Child:
        fields = (parts(self.effects.name_field("")), self.effects.zone("")) if self.for_zone else self.effects.view("")
        return reading(f"{self.value.name}: {describe(self.value, self.page.game.scale)}.", self.fault()), fields

    def footer(self) -> Child:
        return submit("Add it")

    def submit(self) -> None:
        self.take(self.checked())

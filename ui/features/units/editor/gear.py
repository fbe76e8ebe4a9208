"""The editor of a game's own things on a sheet: weapons and armour powers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.model.effects import Effect
from engine.model.units import Gear
from engine.records.record import parts_of
from engine.records.schema import Shape, editable
from engine.rules.powers.sense import effect_nonsense
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.effects import EffectFields
from ui.features.units.editor.layout import adder, adders, box, parts, reading
from ui.features.units.editor.parts import PartsForm
from ui.kit.forms import below
from ui.kit.html import Child


class GearEditor(PartsForm[Gear]):
    def __init__(self, bench: Bench, noun: str, gear: Gear, take: Callable[[Gear], object]) -> None:
        super().__init__(bench.page, gear)
        self.title, self.noun, self.take, self.effects = noun, noun.lower(), take, EffectFields(self, bench)

    def add_effect(self, path: str) -> None:
        self.put(path, self.page.game.effect(self.get(path.rpartition(".")[0]).title, "turns"))
        self.toggle(below(path, "adding"))

    def _nested(self, path: str, shape: Shape) -> Child:
        value, label = self.get(path), shape.field.label
        if value is None:
            return adders(adder(label, partial(self.add_effect, path)))
        return box(label, shape.optional and self.dropper(label, path), self.effects.view(path))

    def _record(self, path: str) -> Child:
        fields = editable(type(self.get(path))).items()
        deep = {name: shape for name, shape in fields if shape.kind in ("record", "list")}
        return (
            parts(self.field(below(path, name)) for name, _ in fields if name not in deep),
            [self._nested(below(path, name), shape) for name, shape in deep.items()],
        )

    def fault(self) -> str:
        return next(filter(None, (effect_nonsense(self.page.game, each) for each in parts_of(self.value, Effect))), "")

    def body(self) -> Child:
        return reading(self.value.sentence, self.fault()), self._record("")

    def submit(self) -> None:
        self.hand_over(self.take, self.checked())

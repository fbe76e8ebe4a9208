"""The fields of "Only if…", on a trigger, a result, a resistance or a change to a roll (C1)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from engine.kernel.game import conditions_of
from engine.model import trigger_words
from engine.model.powers import Power, Result
from engine.model.triggers import FACTS_OF_A_UNIT, NAMED_FACTS, NUMBERED_FACTS, Circumstance, RollModifier, Trigger
from engine.rules.powers.sense import can_hold
from engine.words import capitalised
from ui.features.units.editor.layout import adder, part
from ui.features.units.editor.parts import PartsForm
from ui.kit.forms import below
from ui.kit.html import Child, Html, h

_NAME_LABELS = {
    "has": "Effect or tag",
    "marked": "Effect",
    "may-be": "Tag",
    "immune": "Effect",
    "at-most": "Stat",
    "save-against": "Effect",
    "power": "Power",
}


def _key(each: Circumstance) -> str:
    return f"{each.fact} {each.of if each.fact in FACTS_OF_A_UNIT else 'self'}"


class CircumstanceFields:
    """The circumstances in a form. Methods take the path of the record that has them."""

    def __init__(self, form: PartsForm[Any]) -> None:
        self.form, self.game = form, form.page.game

    def _field(self, path: str) -> str:
        return "needs" if isinstance(self.form.get(path), Power) else "only_if"

    def _label(self, path: str) -> str:
        return "Usable only if" if isinstance(self.form.get(path), Power) else "Only if"

    def _listed(self, path: str) -> tuple[Circumstance, ...]:
        return tuple(self.form.get(below(path, self._field(path))))

    def _choices(self, path: str) -> Iterator[Circumstance]:
        """Yield the circumstances that could hold for the record at `path`, each with its usual name or number."""
        holder = self.form.get(path)
        for fact in trigger_words.FACTS:
            name = self.game.damage.type_of("") if fact in trigger_words.TYPED_FACTS else ""
            own = Circumstance(fact, name, {"size": 1, "charged": 4}.get(fact, 0))
            both = (own, own.but(of="other")) if fact in FACTS_OF_A_UNIT else (own,)
            yield from (each for each in both if can_hold(self.game, each, holder))

    def _words(self, path: str, each: Circumstance) -> str:
        holder = self.form.get(path)
        subjects = trigger_words.OF_A_RESULT if isinstance(holder, (Result, Power)) else trigger_words.OF_A_RESISTANCE
        if isinstance(holder, (Trigger, RollModifier)):
            subjects = trigger_words.subjects_of(holder)
        words = trigger_words.fact_words(each.but(negated=False), subjects, "…", "…")
        return "Once a turn" if each.fact == "once" else capitalised(words)

    def add(self, path: str, _edition: int) -> None:
        taken, choices = [_key(each) for each in self._listed(path)], list(self._choices(path))
        ready = (each for each in choices if _key(each) not in taken and (each.name or each.fact not in NAMED_FACTS))
        added = self.form.append(below(path, self._field(path)), next(ready, choices[0]), "Circumstances")
        self.form.go_to(below(added, "fact"))

    def choose(self, path: str, index: int, key: str) -> None:
        form, at = self.form, below(path, self._field(path), index)
        chosen = next((each for each in self._choices(path) if _key(each) == key), form.get(at))
        form.put(at, chosen.but(negated=form.get(at).negated and chosen.fact != "once"))
        form.forget(below(at, "name"))
        form.forget(below(at, "number"))
        form.forget(below(at, "amount"))

    def adder(self, path: str) -> Html:
        label = "And if…" if self._listed(path) else f"{self._label(path)}…"
        return adder(label, partial(self.add, path, self.form.edition))

    def view(self, path: str) -> Child:
        count = len(self._listed(path))
        return bool(count) and h("div.circumstances", (self._one(path, index) for index in range(count)))

    def _one(self, path: str, index: int) -> Html:
        form, at = self.form, below(path, self._field(path), index)
        each, fact = form.get(at), below(at, "fact")
        options = {_key(one): self._words(path, one) for one in (*self._choices(path), each)}
        label, choose = "And if" if index else self._label(path), partial(self.choose, path, index)
        return part(
            form.control(fact, _key(each), form.find(fact)[1], label, list(options.items()), on_input=choose),
            self._name(below(at, "name"), each),
            form.when(each.fact in NUMBERED_FACTS, below(at, "number")),
            form.when(each.fact == "holding", below(at, "count")),
            form.when(each.fact == "at-most", below(at, "amount")),
            form.when(each.fact != "once" or each.negated, below(at, "negated")),
            form.dropper(f"circumstance {index + 1}", at),
            look="circumstance",
        )

    def _name(self, path: str, each: Circumstance) -> Child:
        if each.fact in trigger_words.TYPED_FACTS:
            return self.form.damage_type(path, "Damage type")
        if each.fact not in NAMED_FACTS:
            return None
        state = self.form.page.state
        sheets = [unit.sheet for unit in state.units.values()]
        names = [effect.name for effect in (*conditions_of(state), *self.game.forms.usual_effects)]
        if each.fact == "power":
            names = [power.name for sheet in sheets for power in sheet.repertoire]
        elif each.fact == "at-most":
            names = ["hp"]
        elif each.fact in ("has", "may-be"):
            names += [tag for sheet in sheets for tag in sheet.tags]
        return self.form.suggesting(path, names, _NAME_LABELS[each.fact])

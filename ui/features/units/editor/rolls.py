"""The fields of an effect's changes to rolls (C2)."""

from __future__ import annotations

from functools import partial
from typing import Any

from engine.model.trigger_words import AMOUNTS
from engine.model.triggers import RollModifier
from engine.words import capitalised
from ui.features.units.editor.circumstances import CircumstanceFields
from ui.features.units.editor.layout import adder, adders, box, part, parts
from ui.features.units.editor.parts import PartsForm
from ui.kit.forms import Draft, below
from ui.kit.html import Child, Html

PLUS = [(key, capitalised(words) or "Nothing") for key, words in AMOUNTS.items()]
_ROLLS = (
    ("attacks", "Its attacks"),
    ("saves", "Its saves"),
    ("checks", "Its other checks"),
    ("all", "All its rolls"),
    ("against", "Attacks against it"),
)
_EDGES = {
    "": "Nothing",
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "fails": "Always fails",
    "critical": "A hit is critical",
}


class RollFields:
    """The changes to rolls in a form. `view` and `adders` take the path of their effect."""

    def __init__(self, form: PartsForm[Any]) -> None:
        self.form, self.game, self.circumstances = form, form.page.game, CircumstanceFields(form)

    def add(self, path: str, for_damage: bool, _edition: int) -> None:
        change = RollModifier(damage="1d6") if for_damage else RollModifier(by=self.game.forms.powers.boost)
        added = self.form.append(below(path, "rolls"), change, "Changes to rolls")
        first = below(added, "damage" if for_damage else "by")
        self.form.drafts[first] = Draft()
        self.form.go_to(first)

    def adders(self, path: str) -> Child:
        labels = {"Change a roll": False, "Extra damage": True}
        return [adder(label, partial(self.add, path, each, self.form.edition)) for label, each in labels.items()]

    def view(self, path: str) -> Child:
        return [self._one(below(path, "rolls", index), index) for index in range(len(self.form.get(path).rolls))]

    def _one(self, path: str, index: int) -> Html:
        form, change, rules = self.form, self.form.get(path), self.game.powers
        by, damage, stat = below(path, "by"), below(path, "damage"), below(path, "stat")
        adds_damage = form.in_use(damage) or bool(change.damage_from)
        tilts = not adds_damage or form.in_use(by) or bool(change.dice or change.edge)
        edges = [each for each in _EDGES.items() if rules.has_advantage or not each[0].endswith("advantage")]
        numbers = self.game.forms.powers.save_stats if change.rolls == "saves" else rules.skills
        numbers = tuple(each for each in numbers if each != "none")
        fields = parts(
            form.field(below(path, "rolls"), options=_ROLLS),
            tilts and (form.amount(by, below(path, "dice"), "Adds"), form.field(below(path, "edge"), options=edges)),
            adds_damage and (form.field(damage, "Damage dice"), form.field(below(path, "damage_from"), "Plus", PLUS)),
            form.optional("the critical range", below(path, "critical_from")),
            form.when(change.dose, below(path, "dose")),
            form.in_use(stat)
            and part(
                form.number_choice(stat, "Only with", numbers, "Any save or skill"), form.clearer("the number", stat)
            ),
        )
        return box(
            "A roll" if tilts else "Extra damage",
            form.dropper(f"roll {index + 1}", path),
            fields,
            self.circumstances.view(path),
            adders(
                self.circumstances.adder(path),
                bool(numbers or form.named_numbers()) and form.offer("Only with a save or skill", stat, ""),
                rules.has_advantage
                and change.rolls == "attacks"
                and form.offer("Critical on less", below(path, "critical_from"), 19),
            ),
            name=f"Roll {index + 1}",
        )

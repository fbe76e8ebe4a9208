"""The fields of "When…": the moment at which a power goes off (R1, R2)."""

from __future__ import annotations

from engine.limits import BadInput
from engine.model.powers import MOST_TRIGGERS, Power
from engine.model.trigger_words import MOMENTS
from engine.model.triggers import Trigger
from engine.model.units import Sheet
from engine.words import capitalised
from ui.features.units.editor.circumstances import CircumstanceFields
from ui.features.units.editor.layout import adder, adders, part, parts, section
from ui.features.units.editor.parts import PartsForm
from ui.kit.html import Child

_MOMENTS = [(when, capitalised(words)) for when, words in MOMENTS.items()]


class TriggerFields:
    """The trigger of the power in a form. `owner` is the sheet that the power is for, without this power."""

    def __init__(self, form: PartsForm[Power], owner: Sheet) -> None:
        self.form, self.owner, self.circumstances = form, owner, CircumstanceFields(form)

    def no_room(self) -> str:
        """Return why the sheet cannot have another trigger, or "" if it can."""
        is_full = sum(bool(power.trigger) for power in self.owner.repertoire) >= MOST_TRIGGERS
        return f"Triggers are at their limit of {MOST_TRIGGERS} on a sheet. Remove one first." if is_full else ""

    def add(self) -> None:
        if fault := self.no_room():
            raise BadInput(fault)
        power = self.form.value
        self.form.put("", power.but(trigger=Trigger("is-hit", True), price="free" if power.price == "free" else ""))
        self.form.go_to("trigger.when")

    def adder(self) -> Child:
        return not self.form.value.trigger and adder("When…", self.add)

    def _price(self) -> Child:
        form, game, power = self.form, self.form.page.game, self.form.value
        prices = {
            capitalised(game.forms.powers.reaction_price(power.but(price=price))): price
            for price in (*game.powers.prices, "", power.price)
        }
        return form.field("price", options=[(price, words) for words, price in prices.items()])

    def view(self) -> Child:
        form = self.form
        if not form.value.trigger:
            return None
        moment = part(
            form.field("trigger.when", "Goes off", _MOMENTS), form.clearer("the trigger", "trigger"), look="broad"
        )
        at_start = form.when(form.value.trigger.when == "enters", "trigger.at_start")
        return section(
            "When",
            parts(moment, self._price(), form.field("trigger.offered"), at_start),
            self.circumstances.view("trigger"),
            adders(self.circumstances.adder("trigger")),
            rule="R1",
        )

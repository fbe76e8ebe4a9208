"""The part of the rules form that lists a game's conditions and the actions that every unit has."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from engine.model.effects import Effect
from engine.model.powers import Power
from engine.model.units import Sheet
from engine.rules.powers.sentences import effect_sentence, sentence
from ui.features.units.card import row
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.layout import adder, adders, section
from ui.features.units.editor.parts import check_room
from ui.features.units.editor.power import add_power, edit_power
from ui.features.units.editor.traits import EffectEditor
from ui.kit.forms import Form
from ui.kit.html import Child, h
from ui.kit.widgets import button, icon_button

_CONDITIONS, _ACTIONS, _SITUATIONS = "settings.conditions", "settings.actions", "settings.situations"


class CommonRules:
    """The conditions and common actions of the `settings` in a form, which must be of the game in play."""

    def __init__(self, bench: Bench, form: Form[Any]) -> None:
        self.bench, self.form, self.game = bench, form, bench.page.game

    @property
    def _usual(self) -> tuple[Effect, ...]:
        return tuple(self.game.under(self.form.get("settings")).powers.conditions)

    @property
    def _conditions(self) -> tuple[Effect, ...]:
        own = self.form.get(_CONDITIONS)
        return self._usual if own is None else tuple(own)

    @property
    def _actions(self) -> tuple[Power, ...]:
        """The game's listed actions as the GM has them, and then the GM's further ones."""
        return tuple({each.name: each for each in (*self.game.forms.listed_actions, *self.form.get(_ACTIONS))}.values())

    def _check_room(self, path: str, noun: str, count: int) -> None:
        check_room(noun, count, self.form.find(path)[1].field.high)

    def _take_conditions(self, conditions: tuple[Effect, ...]) -> None:
        self.form.put(_CONDITIONS, None if conditions == self._usual else conditions)

    def _take_actions(self, everyone: Sheet) -> None:
        own = tuple(each for each in everyone.repertoire if each not in self.game.forms.listed_actions)
        self._check_room(_ACTIONS, "Common actions", len(own) - 1)
        self.form.put(_ACTIONS, own)

    def edit_condition(self, index: int | None) -> None:
        if index is None:
            self._check_room(_CONDITIONS, "Conditions", len(self._conditions))
        start = self.game.effect("Condition", stacks=False) if index is None else index
        self.bench.over(EffectEditor(self.bench, "condition", self._conditions, start, self._take_conditions))

    def remove_condition(self, name: str) -> None:
        self._take_conditions(tuple(each for each in self._conditions if each.name != name))

    def restore_conditions(self) -> None:
        self._take_conditions(self._usual)

    def edit_situation(self, index: int) -> None:
        take = partial(self.form.put, _SITUATIONS)
        self.bench.over(EffectEditor(self.bench, "situation", self.form.get(_SITUATIONS), index, take))

    def remove_situation(self, name: str) -> None:
        self.form.put(_SITUATIONS, tuple(each for each in self.form.get(_SITUATIONS) if each.name != name))

    def _rows(self, effects: Iterable[Effect], edit: Callable[[int], None], remove: Callable[[str], None]) -> Child:
        rows = (
            row(
                each.name,
                "",
                effect_sentence(self.game, each),
                partial(edit, index),
                icon_button(f"Remove {each.name}", partial(remove, each.name), "trash-2"),
            )
            for index, each in enumerate(effects)
        )
        return h("ul.list.rows", rows)

    @property
    def _everyone(self) -> Sheet:
        """A blank sheet with the common actions as its powers, as the power editor works on a sheet."""
        return self.game.sheet("Every creature", repertoire=self._actions)

    def edit_action(self, index: int) -> None:
        edit_power(self.bench._replace(holder="rules"), self._everyone, index, self._take_actions)

    async def add_action(self) -> None:
        self._check_room(_ACTIONS, "Common actions", len(self.form.get(_ACTIONS)))
        await add_power(self.bench._replace(holder="rules"), self._everyone, self._take_actions)

    def remove_action(self, name: str) -> None:
        self.form.put(_ACTIONS, tuple(each for each in self.form.get(_ACTIONS) if each.name != name))

    def _action(self, index: int, power: Power) -> Child:
        listed = next((each for each in self.game.forms.listed_actions if each.name == power.name), None)
        label, symbol = (f"Reset {power.name}", "rotate-ccw") if listed else (f"Remove {power.name}", "trash-2")
        tool = power != listed and icon_button(label, partial(self.remove_action, power.name), symbol)
        tag = "Changed" if listed and tool else ""
        return row(power.name, tag, sentence(self.game, power), partial(self.edit_action, index), tool)

    def view(self) -> Child:
        is_changed = self.form.get(_CONDITIONS) is not None
        restore = is_changed and button("The game's own", self.restore_conditions, "rotate-ccw", "adder")
        return (
            section(
                "Conditions",
                self._rows(self._conditions, self.edit_condition, self.remove_condition),
                adders(adder("Condition", partial(self.edit_condition, None)), restore),
                rule="P12",
            ),
            section(
                "Actions that every creature has",
                h("ul.list.rows", (self._action(*each) for each in enumerate(self._actions))),
                adders(adder("Common action", self.add_action)),
            ),
            bool(situations := self.form.get(_SITUATIONS))
            and section("What changes any attack", self._rows(situations, self.edit_situation, self.remove_situation)),
        )

"""The strip that asks whether a unit reacts. It takes the dock's place, so that the mat stays in view."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.analysis.odds import Odds
from ui.controller.controller import Change
from ui.kit.actions import Action
from ui.kit.html import Child, Html, h
from ui.kit.numbers import odds_text
from ui.kit.page import Page, SoFar
from ui.kit.widgets import button, icon
from ui.remote.messages import Prompt, PromptTarget


class _Choice(NamedTuple):
    label: str
    key: str
    take: bool
    remember: bool
    help: str


_CHOICES = (
    _Choice("Yes", "y", True, False, "Use it now"),
    _Choice("No", "n", False, False, "Not this time"),
    _Choice("Always", "a", True, True, "Use it now, and from now on without asking"),
    _Choice("Never", "v", False, True, "Do not use it, and do not ask again"),
)


class QuestionStrip(ABC):
    """The open questions of one moment, a row for each choice. The keys answer the first."""

    def __init__(self, page: Page) -> None:
        self.page = page
        # The target that has been chosen, by the question's number.
        self._chosen: dict[int, str] = {}
        self._paid_from: dict[int, str] = {}
        # The number of the question that has been picked, by the id of a unit that takes one offer of several.
        self._picked: dict[str, int] = {}

    @property
    @abstractmethod
    def so_far(self) -> SoFar | None: ...

    @abstractmethod
    def prompts(self) -> Sequence[Prompt]: ...

    @abstractmethod
    def reply(self, number: int, take: bool, remember: bool, target: str, paid_from: str) -> None: ...

    def asked_of(self, prompt: Prompt) -> str:
        """Return the name of the player who is asked this on another device, or ""."""
        return ""

    def closer(self) -> Child:
        """Return the button that closes the strip, if it can be closed."""
        return None

    def outlasts(self, change: Change) -> bool:
        return True

    def choose(self, number: int, target: str) -> None:
        self._chosen[number] = target

    def pay_from(self, number: int, counter: str) -> None:
        self._paid_from[number] = counter

    def pick(self, unit: str, number: int) -> None:
        self._picked[unit] = number

    def _offers_with(self, prompt: Prompt) -> list[Prompt]:
        """Return the prompts among which this one's unit chooses."""
        return [each for each in self.prompts() if each.unit == prompt.unit] if prompt.one_of_several else [prompt]

    def _shown_prompts(self) -> list[Prompt]:
        """Return a prompt for each row. Of several offers it is the one that was picked, or else one with a target."""
        shown: dict[int, Prompt] = {}
        for prompt in self.prompts():
            picked = self._picked.get(prompt.unit)
            best = max(self._offers_with(prompt), key=lambda each: (each.number == picked, bool(each.targets)))
            shown.setdefault(best.number, best)
        return list(shown.values())

    def _counter(self, prompt: Prompt) -> str:
        return self._paid_from.get(prompt.number, prompt.counters[0]) if prompt.counters else ""

    def press(self, number: int, choice: int) -> None:
        if prompt := next((each for each in self.prompts() if each.number == number), None):
            target, said = self._target(prompt), _CHOICES[choice]
            self.reply(number, said.take, said.remember, target.id if target else "", self._counter(prompt))

    def action_for(self, key: str) -> Action | None:
        actions: dict[str, Action] = {}
        for prompt in self._shown_prompts()[:1]:
            actions |= {each.key: partial(self.press, prompt.number, index) for index, each in enumerate(_CHOICES)}
            actions |= {str(n): partial(self.choose, prompt.number, t.id) for n, t in enumerate(prompt.targets, 1)}
        return actions.get(key)

    def _target(self, prompt: Prompt) -> PromptTarget | None:
        chosen = (each for each in prompt.targets if each.id == self._chosen.get(prompt.number))
        return next(chosen, prompt.targets[0] if prompt.targets else None)

    def view(self) -> Html:
        rows = (self._row(prompt, has_keys=not index) for index, prompt in enumerate(self._shown_prompts()))
        return h("div.questions", h("ul", rows), self.closer())

    def _row(self, prompt: Prompt, has_keys: bool) -> Html:
        target, player = self._target(prompt), self.asked_of(prompt)
        odds = odds_text(Odds(*target.odds), target.saves) if target and target.odds else ""
        answers = (
            button(
                each.label,
                partial(self.press, prompt.number, index),
                look="" if index or player else "primary",
                title=each.help,
                data_key=each.key.upper() if has_keys else None,
                aria_keyshortcuts=each.key.upper() if has_keys else None,
            )
            for index, each in enumerate(_CHOICES)
        )
        words = h(
            "div.words",
            h("h2", f"{prompt.name} may use {prompt.power}", f" on {target.name}" if target else ""),
            odds and h("b.odds", odds),
            h("small", prompt.cause, " ", prompt.sentence),
            player and h("small.asked", icon("smartphone"), f"{player} is asked…"),
            self._ways(prompt),
        )
        return h(
            "li",
            icon("reply"),
            words,
            len(prompt.targets) > 1 and self._targets(prompt, has_keys),
            h("div.answers", answers, role="group", aria_label=f"{prompt.name}: {prompt.power}"),
            id=f"question-{prompt.number}",
        )

    def _ways(self, prompt: Prompt) -> Child:
        """Return the choice among a unit's offers, and among the counters that may pay."""
        offers = self._offers_with(prompt)
        powers = (
            button(each.power, partial(self.pick, each.unit, each.number), aria_pressed=each.number == prompt.number)
            for each in offers
        )
        counters = (
            button(name, partial(self.pay_from, prompt.number, name), aria_pressed=name == self._counter(prompt))
            for name in prompt.counters
        )
        return (
            len(offers) > 1 and h("div.choices.ways", powers, role="group", aria_label="Power"),
            bool(prompt.counters) and h("div.choices.ways", counters, role="group", aria_label="Which slot?"),
        )

    def _targets(self, prompt: Prompt, has_keys: bool) -> Html:
        buttons = (
            button(
                each.name,
                partial(self.choose, prompt.number, each.id),
                aria_pressed=each is self._target(prompt),
                data_key=digit if has_keys else None,
            )
            for digit, each in enumerate(prompt.targets, 1)
        )
        return h("div.choices", buttons, role="group", aria_label="Target")

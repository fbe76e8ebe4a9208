"""The modifiers that count for the roll being aimed. The GM's tap switches one off (C6)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from engine.commands.powers import PowerDeed
from engine.kernel.command import Command
from engine.model.state import Encounter
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import button

# A roll: the state that it is made in, its deed, and its target's id.
Roll = tuple[Encounter, Command, str]


def modifiers_view(page: Page, rolls: Iterable[Roll]) -> Child:
    return chips_view(modifier_chips(page, rolls))


def chips_view(chips: list[Html]) -> Child:
    return bool(chips) and h("span.group.modifiers", chips, role="group", aria_label="What counts")


def modifier_chips(page: Page, rolls: Iterable[Roll]) -> list[Html]:
    """Draw each source of a modifier once. One that counts against only some of the targets names them."""
    words: dict[str, dict[str, None]] = {}
    against: dict[str, dict[str, None]] = {}
    targets = set[str]()
    for state, deed, target in rolls:
        name = state.units[target].name
        targets.add(name)
        for each in deed.modifiers(state, target) if isinstance(deed, PowerDeed) else ():
            words.setdefault(each.name, {})[each.words] = None
            against.setdefault(each.name, {})[name] = None
    return [
        _chip(page, name, ", ".join(words[name]), "" if len(whom) == len(targets) else ", ".join(whom))
        for name, whom in against.items()
    ]


def _chip(page: Page, name: str, words: str, whom: str) -> Html:
    label = words, whom and h("small", f" on {whom}")
    if not page.is_gm:
        return h("span.modifier", label)
    counts = name not in page.hand.without
    switch = partial(page.hand.toggle_modifier, name)
    help_text = "Switch it off for this roll" if counts else "Switch it on again"
    return button(label, switch, "check" if counts else "x", "modifier", aria_pressed=counts, title=help_text)

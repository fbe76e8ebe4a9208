"""Buttons and other small parts."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from engine.core.game import game_of
from engine.core.odds import Odds
from engine.core.state import Encounter
from engine.core.units import Unit

from ..html import Child, Html, h
from .ground import lettering


def icon(name: str) -> Html:
    return h("svg.icon", h("use", href=f"#i-{name}"), aria_hidden=True)


def button(label: Child, do: str, arg: object = None, symbol: str = "", look: str = "", **more: object) -> Html:
    return h(
        "button.button",
        symbol and icon(symbol),
        h("span", label),
        type="button",
        data_do=do,
        data_arg=arg,
        cls=look,
        **more,
    )


def icon_button(label: str, do: str, symbol: str, arg: object = None, look: str = "", **more: object) -> Html:
    return h(
        "button.button.bare",
        icon(symbol),
        type="button",
        aria_label=label,
        title=label,
        data_do=do,
        data_arg=arg,
        cls=look,
        **more,
    )


def pan_buttons(do: str) -> list[Html]:
    symbols = ("arrow-left", "arrow-up", "arrow-down", "arrow-right")
    return [
        icon_button(symbol.replace("arrow-", "Pan "), do, symbol, symbol.removeprefix("arrow-")) for symbol in symbols
    ]


def search_box(text: str, label: str, placeholder: str) -> Html:
    """For a dialog with a `searched` method."""
    return h(
        "input",
        type="search",
        value=text,
        id="search",
        placeholder=placeholder,
        aria_label=label,
        data_input=".searched",
    )


def submit(label: str, **more: object) -> Html:
    return h("button.button.primary", label, type="submit", **more)


def choices(label: str, options: Iterable[tuple[object, str]], chosen: object, do: str) -> Html:
    """A row of buttons, of which one is pressed."""
    buttons = (button(text, do, value, aria_pressed=value == chosen) for value, text in options)
    return h("div.choices", buttons, role="group", aria_label=label)


def select(options: Iterable[tuple[object, str]], chosen: object, **more: object) -> Html:
    return h("select", (h("option", text, value=value, selected=value == chosen) for value, text in options), **more)


def labelled(label: str, control: Child, *below: Child, look: str = "") -> Html:
    return h("div.field", h("label", h("span.caption", label), control), below, cls=look)


def checkbox(label: Child, checked: bool, **more: object) -> Html:
    return h("label.check", h("input", type="checkbox", checked=checked, **more), h("span", label))


def built(name: str) -> str:
    """A file that the build makes and puts beside this package."""
    import ui

    loader: Any = ui.__spec__.loader
    return str(loader.get_data(f"{ui.__path__[0]}/{name}").decode())


@cache
def rulebook() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = json.loads(built("rulebook.json"))
    return entries


@cache
def rule_link(number: str, marked: bool = True) -> Html:
    if not number:
        return Html()
    mark = next((entry["marks"][0] for entry in rulebook() if entry["id"] == number), "") if marked else ""
    return h(
        "a.rule",
        f"{number} {mark}".strip(),
        href=f"#/{number}",
        data_do="help.rulebook",
        data_arg=number,
        title=f"Read rule {number}",
    )


def bank_card(inch: float) -> Html:
    """An ISO/IEC 7810 ID-1 card, upright so that it fits a phone, with a ruler of inches down its side."""
    ticks = "".join(f"M0 {i / 4}h{0.3 if i % 4 == 0 else 0.12}" for i in range(1, 14))
    numbers = (lettering(f"{i} in", 0.36, i) for i in (1, 2, 3))
    card = h("rect", width=2.125, height=3.37, rx=0.125)
    return h(
        "svg.bank-card",
        card,
        h("path", d=ticks),
        numbers,
        viewBox="0 0 2.125 3.37",
        width=f"{2.125 * inch:.1f}",
        role="img",
        aria_label="The outline of a bank card",
    )


def vitals(state: Encounter, unit: Unit) -> list[tuple[str, str]]:
    return [("HP", f"{unit.hp}/{unit.sheet.hp}"), *((name, str(value)) for name, value in game_of(state).numbers(unit))]


def percent(share: float) -> str:
    """Never rounds a chance to a certainty."""
    if 1e-9 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def odds_text(odds: Odds) -> str:
    amount = f"{abs(odds.damage):.1f} {'damage' if odds.damage > 0 else 'healed'}" if odds.damage else ""
    return " · ".join(
        filter(None, (f"{percent(odds.hit)} hit", amount, f"{percent(odds.fell)} to drop" * bool(odds.fell)))
    )

"""Buttons and other small parts."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from .. import built
from ..html import Child, Html, h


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


@cache
def rule_link(number: str, marked: bool = True) -> Html:
    if not number:
        return Html()
    mark = next((entry["marks"][0] for entry in built.rulebook() if entry["id"] == number), "") if marked else ""
    return h(
        "a.rule",
        f"{number} {mark}".strip(),
        href=f"#/{number}",
        data_do="help.rulebook",
        data_arg=number,
        title=f"Read rule {number}",
    )

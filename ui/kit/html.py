"""The one way to make markup. Text is escaped unless it came from here."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from ui.kit.actions import marked


class Html(str):
    """Markup that is safe as it stands."""


Child: TypeAlias = "str | float | Iterable[Child] | None"

_VOID = {"input", "img", "br", "hr"}


def join(*children: Child) -> Html:
    """None and False leave nothing, so a child can be `condition and markup`."""
    parts = []
    for child in children:
        if type(child) is Html:
            parts.append(str(child))
        elif isinstance(child, str):
            parts.append(escape(child))
        elif child is None or child is False:
            continue
        elif isinstance(child, (int, float)):
            parts.append(str(child))
        else:
            parts.append(join(*child))
    return Html("".join(parts))


def h(tag: str, /, *children: Child, **attributes: object) -> Html:
    """`h("p.hint.small", ...)` has two classes, and `cls` adds more. Underscores in attributes become hyphens.

    `on_press` is a function to call when it is pressed. `on_input` is called with the control's value.
    """
    for kind, attribute in (("on_press", "data_do"), ("on_input", "data_input")):
        if callable(action := attributes.pop(kind, None)):
            attributes[attribute], attributes["data_arg"] = marked(action)
    tag, _, classes = tag.partition(".")
    classes = f"{classes.replace('.', ' ')} {attributes.pop('cls', None) or ''}".strip()
    opening = f'<{tag} class="{escape(classes)}"' if classes else f"<{tag}"
    for name, value in attributes.items():
        if name.startswith("aria") and isinstance(value, bool):
            value = "true" if value else "false"
        if value is not None and value is not False:
            opening += f' {name.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
    return Html(f"{opening}>" if tag in _VOID else f"{opening}>{join(*children)}</{tag}>")


def classes(*always: str, **when: bool) -> str:
    """`classes("chip", down=True, secret=False)` is "chip down"."""
    return " ".join((*filter(None, always), *(name for name, holds in when.items() if holds)))

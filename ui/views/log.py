"""The log's lines."""

from __future__ import annotations

from collections.abc import Hashable

from engine.core.fight import Fight
from engine.core.step import Event

from ..html import Html, h
from .widgets import icon, rule_link

# An event, and whether history can go back to just after it.
Line = tuple[Event, bool]


def lines(fight: Fight, most: int) -> tuple[list[tuple[Hashable, Line]], bool]:
    """The last lines, and whether there are more."""
    found: list[tuple[Hashable, Line]] = []
    for index in range(fight.cursor, -1, -1):
        events = fight.moments[index].events
        for event in reversed(events):
            if len(found) == most:
                return found[::-1], True
            found.append((id(event), (event, index < fight.cursor and (index > 0 or event is events[-1]))))
    return found[::-1], False


def line(shown: Line) -> Html:
    event, returns = shown
    plain = event.kind in ("round", "turn")
    back = returns and h(
        "button.back",
        icon("history"),
        type="button",
        aria_label="Go back to here",
        title="Go back to here",
        data_do="play.go_back",
        data_arg=id(event),
    )
    sums = (
        not plain
        and bool(event.detail or event.rule)
        and h("small", event.detail, " ", rule_link(event.rule, False), cls=event.detail and "sums")
    )
    return h("div.line", h("p", event.text, " ", sums), back, data_kind=event.kind)

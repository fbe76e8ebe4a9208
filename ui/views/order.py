"""The order along the top, and the cards of a fight without a mat."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from engine.core.players import Figure
from engine.core.state import Encounter
from engine.core.units import Unit

from ..html import Html, h
from .miniatures import described, shortenable, token, unit_token


class Chip(NamedTuple):
    """`standing` is "active", "due", "done", "waiting", "later" (where a waiter will act) or "bench"."""

    unit: Unit
    standing: str
    selected: bool
    portrait: str


Row = tuple[Hashable, tuple[Chip, ...]]

_SAID = {
    "active": "acting now",
    "done": "done",
    "waiting": "waiting",
    "later": "acts here",
    "bench": "not in the order",
}


def rows(state: Encounter, selected: tuple[str, ...], address: Callable[[str], str]) -> list[Row]:
    units, active, due = state.units, state.active, set(state.due)
    waiting = {unit for slot in state.order for unit in slot.waiters}
    fighting = state.phase == "fight"

    def chip(key: str, standing: str = "") -> Chip:
        unit = units[key]
        if not standing:
            standing = (
                "active"
                if key in active
                else "waiting"
                if key in waiting
                else "due"
                if key in due or not fighting
                else "done"
            )
        return Chip(unit, standing, key in selected, address(unit.sheet.portrait))

    found: list[Row] = []
    for slot in state.order:
        if slot.units:
            found.append((slot.id, tuple([chip(unit) for unit in slot.units])))
        if slot.waiters:
            found += [(("later", unit), (chip(unit, "later"),)) for unit in slot.waiters]
    seated = {unit for slot in state.order for unit in slot.units}
    return found + [(key, (chip(key, "bench" if fighting else "due"),)) for key in units if key not in seated]


def slot(chips: tuple[Chip, ...]) -> Html:
    shared = len(chips) > 1
    return h(
        "li.slot", map(_chip, chips), cls=shared and "shared", title="These act at the same time" if shared else None
    )


def _chip(chip: Chip) -> Html:
    unit = chip.unit
    said = "left" if unit.left else "down" if not unit.hp else _SAID.get(chip.standing, "")
    note = said if said in ("left", "down", "waiting", "acts here") else f"{unit.hp}/{unit.sheet.hp}"
    return h(
        "button.chip",
        unit_token(unit, chip.portrait),
        h("span.words", h("b", shortenable(unit.name)), " ", h("small", note)),
        said != note and said and h("span.unseen", f", {said}"),
        cls=f"{chip.standing} {'' if unit.standing else 'down'} {'secret' * unit.hidden}",
        type="button",
        aria_pressed=chip.selected,
        data_do="play.choose",
        data_arg=unit.id,
    )


def card(figure: Figure, portrait: str, look: str = "", odds: str = "", inert: bool = False) -> Html:
    numbers = [("HP", figure.hp)] * (figure.hp is not None) + list(figure.numbers[:3])
    return h(
        "div.card" if inert else "button.card",
        token(figure.name, figure.side, figure.icon, portrait, figure.health),
        h(
            "span.words",
            h("b", figure.name),
            h("span.numbers", (h("span", h("small", label), " ", value) for label, value in numbers)),
            h(
                "span.badges",
                odds and h("span.badge.odds", odds),
                (h("span.badge", b.text, cls=b.tone) for b in figure.badges),
            ),
        ),
        cls=f"{look} {'active' * figure.active} {'' if figure.standing else 'down'} {'secret' * figure.hidden}",
        **{}
        if inert
        else {"type": "button", "aria_label": described(figure), "data_do": "play.choose", "data_arg": figure.id},
    )


def public_slot(members: tuple[tuple[Figure, str], ...]) -> Html:
    """For the player screen. Each member comes with its portrait's address."""
    chips = (
        h(
            "span.chip",
            token(f.name, f.side, f.icon, portrait, f.health),
            h("b", f.name),
            cls=f"{'active' * f.active} {'' if f.standing else 'down'}",
        )
        for f, portrait in members
    )
    return h("li.slot", chips, cls=len(members) > 1 and "shared")

"""The notes that follow the GM's copy: pins, traps, groups and hidden creatures, on as many sheets as they need."""

from __future__ import annotations

from collections.abc import Callable

from engine.commands.groups import described
from engine.kernel.game import game_of
from engine.model.props import Pin
from engine.model.state import Encounter
from engine.rules.groups import groups
from engine.rules.powers.trap_patterns import trap_sentence
from engine.words import square_name
from ui.kit.html import Child, Html, h


def key(state: Encounter, address: Callable[[str], str]) -> Html:
    game = game_of(state)

    def pin(each: Pin) -> Html:
        picture = address(each.image) and h("img", src=address(each.image), alt="")
        return h("article", h("h3", h("span.pin-badge", each.number), each.title), h("p", each.text), picture)

    traps = [
        h("article", h("h3", t.name, _where(square_name(t.at))), h("p", trap_sentence(game, t)), h("p", t.note))
        for t in state.traps
    ]
    units = [
        h("article", h("h3", u.name, u.at and _where(square_name(u.at)))) for u in state.units.values() if u.hidden
    ]
    parts = {"Pins": list(map(pin, state.pins)), "Traps": traps, "Groups": _groups(state), "Hidden creatures": units}
    sections = [(h("h2", title), entries) for title, entries in parts.items() if entries]
    return h("div.key", h("h1", f"{state.name}: the GM's notes"), h("div", sections)) if sections else Html()


def _where(words: str) -> Child:
    return " ", h("small", words)


def _groups(state: Encounter) -> list[Html]:
    """List each group's units and squares. The printed map has no miniatures to show who waits in each room."""
    places: dict[str, list[str]] = {name: [] for name in groups(state)}
    for unit in state.units.values():
        if unit.group and unit.hp:
            places[unit.group.name].append(f"{unit.name}, {square_name(unit.at)}" if unit.at else unit.name)
    return [
        h("article", h("h3", name, _where(described(group))), h("p", "\n".join(places[name])))
        for name, group in groups(state).items()
        if places[name]
    ]

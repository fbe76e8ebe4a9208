"""The key to the GM's copy: what each pin, trap and secret on the map is. It flows over as many sheets as it needs."""

from __future__ import annotations

from collections.abc import Callable

from engine.kernel.game import game_of
from engine.model.props import Pin
from engine.model.state import Encounter
from engine.model.units import Unit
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
    units = [h("article", h("h3", u.name, _where(_waits(u)))) for u in state.units.values() if u.secret]
    parts = {"Pins": list(map(pin, state.pins)), "Traps": traps, "Unseen units": units}
    sections = [(h("h2", title), entries) for title, entries in parts.items() if entries]
    return h("div.key", h("h1", f"{state.name}: the GM's notes"), h("div", sections)) if sections else Html()


def _where(words: str) -> Child:
    return " ", h("small", words)


def _waits(unit: Unit) -> str:
    why = f"due in round {unit.group.round}" if unit.group and unit.is_due else "hidden"
    return f"{why}, at {square_name(unit.at)}" if unit.at else why

"""The palette's entries. Each kind is read from the list that its own buttons and keys are made from."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine.kernel.game import TITLES, conditions_of
from engine.kernel.offers import Offer
from engine.model.state import Encounter
from engine.visibility.badges import effect_icon
from ui.browser import dom
from ui.features.palette.finding import Entry, Group
from ui.kit import built
from ui.kit.action_table import ActionTable
from ui.kit.actions import Action
from ui.kit.page import Page

if TYPE_CHECKING:
    from ui.kit.guide_text import Section


def actions(table: ActionTable, but: Action) -> Group:
    """List the menu's actions in its order, and then the others."""
    in_menu = [action for section in table.menu().values() for action in section]
    entries = (
        Entry(each.label, each.run, each.icon, key=each.key.title(), text=f"{each.purpose} {each.menu or ''}")
        for each in (*in_menu, *(action for action in table.applicable() if not action.menu))
        if each.run != but
    )
    return Group("Actions", entries, offered=True)


def kinds_of_tools(
    tools: Iterable[tuple[str, str, Action, Sequence[str]]], choose_kind: Callable[[str], object]
) -> Group:
    """List what each tool's bar offers, such as a door. A tool is its label, its icon, what takes it and its kinds."""

    def choose(take_tool: Action, kind: str) -> None:
        take_tool()
        choose_kind(kind)

    entries = (
        Entry(kind.title(), partial(choose, take_tool, kind), symbol, name)
        for name, symbol, take_tool, kinds in tools
        for kind in kinds
    )
    return Group("Map tools", entries)


def _offered(state: Encounter, offer: Offer, take: Action, key: str = "") -> Entry:
    plan = offer.command.plan(state)
    note, price = plan.obstacle.message if plan.obstacle else offer.note, filter(None, (plan.price, offer.supply))
    return Entry(offer.label, take, offer.icon, note, " · ".join(price), key, offer.note, bool(plan.obstacle))


def turn(
    page: Page, on_dock: Sequence[Offer], take_offer: Callable[[str], object], take_ruling: Callable[[str, str], object]
) -> Iterator[Group]:
    """Yield the acting unit's offers, then the GM's rulings on the fight, that unit and the selected one."""
    state, game, hand = page.state, page.game, page.hand
    if actor := state.units.get(hand.actor):
        # While aiming, the digits belong to the targets.
        digits = {} if hand.aiming else {offer.key: str(number) for number, offer in enumerate(on_dock[:9], 1)}
        offers = (
            _offered(state, offer, partial(take_offer, offer.key), digits.get(offer.key, ""))
            for offer in game.forms.offers(state, actor)
        )
        yield Group(f"{actor.name} can", offers, offered=True)
    subject = hand.subject(state)
    for key in dict.fromkeys(("", hand.actor, subject.id if subject else "")):
        unit = state.units.get(key)
        rulings = [
            _offered(state, offer, partial(take_ruling, offer.key, key)) for offer in game.forms.rulings(state, unit)
        ]
        yield Group(f"The GM decides, for {unit.name}" if unit else "The GM decides", rulings, offered=True)


def switches(page: Page, flip: Callable[[str], object]) -> Group:
    """List the acting unit's switches, such as Advantage."""
    actor = page.state.units.get(page.hand.actor)
    offers = page.game.forms.switches(page.state, actor) if actor else ()
    entries = (Entry(each.label, partial(flip, each.key), each.icon, each.note) for each in offers)
    return Group("For the next roll", entries)


def units(page: Page, bring_into_view: Action) -> Group:
    """List the units. Choosing one selects it, and calls `bring_into_view` to show it on the mat."""

    def show(unit: str) -> None:
        page.hand.select([unit])
        page.make_room()
        bring_into_view()
        # Without a mat, the unit is shown as a card.
        dom.scroll_to(f"#cards [data-arg={json.dumps(json.dumps([unit]))}]")

    entries = (
        Entry(
            unit.name,
            partial(show, unit.id),
            "locate-fixed",
            f"{unit.side}, hidden" if unit.hidden else unit.side,
            f"{unit.hp} HP",
        )
        for unit in page.state.units.values()
    )
    return Group("Creatures", entries)


def conditions(page: Page, toggle: Callable[[str], object]) -> Group:
    """List the game's conditions, to put on the selection or take off it."""
    all_of_them = conditions_of(page.state) if page.hand.selected else ()
    entries = (Entry(each.name, partial(toggle, each.name), effect_icon(each) or "tag") for each in all_of_them)
    return Group("Conditions, for the selection", entries)


def pins(state: Encounter, read: Callable[[int], object]) -> Group:
    entries = (
        Entry(pin.label, partial(read, index), "map-pin", price=f"Pin {pin.number}", text=pin.text, quoted=True)
        for index, pin in enumerate(state.pins)
    )
    return Group("Pins", entries)


def _rules(game: str, read: Callable[[str], object]) -> Iterator[Entry]:
    for rule in sorted(built.rulebook(), key=lambda rule: (rule["book"] != game, rule["book"] in TITLES)):
        if number := rule["id"]:
            words = re.sub(r"^\([^)]*\) |[*`|]|-{3,}", "", rule["text"]).replace("\n", " ")
            book = TITLES.get(rule["book"], "")
            label = f"{number} {rule['section']}"
            yield Entry(label, partial(read, number), "book-open", price=book, text=words, quoted=True)


def rules(game: str, read: Callable[[str], object]) -> Group:
    """List the rules, with those of the game in play first and other games' last."""
    return Group("Rules", _rules(game, read))


def guide(sections: Iterable[Section], read: Callable[[str], object]) -> Group:
    return Group(
        "Guide", (Entry(s.title, partial(read, s.id), "circle-help", text=s.text, quoted=True) for s in sections)
    )

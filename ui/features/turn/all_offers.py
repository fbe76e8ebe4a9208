"""All that a unit can do: its recent actions first, and then the rest by what they cost."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.commands.power_offers import STUNT, offers_in_phase
from engine.kernel.offers import Offer
from engine.kernel.plan import Plan
from engine.searching import is_found
from ui.browser import device, dom
from ui.features.turn.power_text import by_hand_mark, power_behind, with_text
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.html import Child, Html, h
from ui.kit.page import Page
from ui.kit.widgets import icon, icon_button, rule_link, search_box

_ATTACKS, _COMMON = "Attacks", "Common actions"


class _Entry(NamedTuple):
    offer: Offer
    plan: Plan
    take: Action


class AllOffers(Dialog):
    look = "steady"
    of_the_turn = True

    def __init__(
        self,
        page: Page,
        recent: Sequence[str],
        take_offer: Callable[[str], None],
        take_ruling: Callable[[str, str], None],
    ) -> None:
        super().__init__(page)
        self.recent, self.take_offer, self.take_ruling = recent, take_offer, take_ruling
        self.unit = page.state.units[page.hand.actor]
        self.title, self.search = f"{self.unit.name} can…", ""
        # The key of the offer whose text is open.
        self.reading = ""

    def shown(self) -> None:
        # On a tablet or a phone, the keyboard would cover the list.
        if not device.matches("(pointer: coarse)"):
            dom.offer_to_type("#search")

    def searched(self, text: str) -> None:
        self.search = text

    def toggle_text(self, key: str) -> None:
        self.reading = "" if key == self.reading else key

    def _groups(self) -> dict[str, list[_Entry]]:
        game, state, unit = self.page.game, self.page.state, self.unit
        rest = "Other" if game.forms.price_groups else "Actions"
        titles = ("Recent", *game.forms.price_groups.values(), _COMMON, _ATTACKS, rest)
        groups: dict[str, list[_Entry]] = {title: [] for title in titles}
        # Where prices do not divide the list, the actions that every unit has would be lost among a caster's spells.
        common = set() if game.forms.price_groups else {power.name for power in state.settings.actions}
        for offer in filter(self._matches, offers_in_phase(state, unit)):
            plan = offer.command.plan(state)
            kind = _COMMON if offer.label in common else _ATTACKS if common and offer.role == "attack" else rest
            title = "Recent" if offer.key in self.recent else game.forms.price_groups.get(plan.price, kind)
            # What a stunt costs is not known until it is written.
            title = rest if offer.key == STUNT and title != "Recent" else title
            groups[title].append(_Entry(offer, plan, partial(self.take_offer, offer.key)))
        groups["Recent"].sort(key=lambda entry: self.recent.index(entry.offer.key))
        groups[self.page.rulings_title] = [
            _Entry(offer, offer.command.plan(state), partial(self.take_ruling, offer.key, unit.id))
            for offer in filter(self._matches, self.page.offered(game.forms.rulings(state, unit)))
        ]
        return {title: entries for title, entries in groups.items() if entries}

    def _matches(self, offer: Offer) -> bool:
        return is_found(f"{offer.label} {offer.note}", self.search)

    def submit(self) -> None:
        """Take the best match, preferring one that matches by name."""
        entries = [entry for group in self._groups().values() for entry in group]
        if entries and self.search.strip():
            min(entries, key=lambda entry: not is_found(entry.offer.label, self.search)).take()

    def _row(self, entry: _Entry) -> Html:
        offer, plan, take = entry
        obstacle = plan.obstacle
        note = obstacle.message if obstacle else offer.note
        power, is_open = power_behind(self.page.state, self.unit, offer), offer.key == self.reading
        words = h("span.words", h("span", h("b", offer.label), by_hand_mark(power)), " ", h("small", note))
        main = h(
            "button.item",
            icon(offer.icon),
            words,
            h("span.price", offer.key != STUNT and plan.price, offer.supply and h("span.supply", offer.supply)),
            type="button",
            on_press=take,
            cls=obstacle and "spent",
            title=plan.explained if plan.why else None,
        )
        if power and (text := with_text("", power)):
            toggle = partial(self.toggle_text, offer.key)
            read = icon_button(f"Text of {offer.label}", toggle, "scroll-text", "reads", aria_expanded=is_open)
            return h("li", main, read, is_open and h("p.power-text", text))
        return h("li", main, rule_link(obstacle.rule if obstacle else plan.rule))

    def _group(self, title: str, entries: list[_Entry]) -> Html:
        """Draw a group as rows. The common actions are known by name, so they are small buttons until searched for."""
        if title != _COMMON or self.search:
            return h("ul.list", map(self._row, entries))
        tiles = (
            h("button.item", h("b", offer.label), type="button", on_press=take, title=offer.note, cls=look)
            for offer, plan, take in entries
            for look in [plan.obstacle and "spent"]
        )
        return h("div.grid.common", tiles)

    def body(self) -> Child:
        lists = [(h("h3", title), self._group(title, entries)) for title, entries in self._groups().items()]
        search = search_box(self.search, self.searched, "Search the actions", "Search")
        return h("div.row.sticky", search), h("div", lists or h("p.empty", "No action matches."))

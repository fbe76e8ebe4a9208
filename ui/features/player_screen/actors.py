"""The card of whoever acts, and who is next."""

from __future__ import annotations

from collections.abc import Callable

from engine.kernel.offers import Meter
from engine.model.units import PARTY
from engine.visibility.players import Figure, PlayersView
from ui.kit.html import Child, Html, h, join
from ui.kit.widgets import icon
from ui.mat.miniatures import badge_view, figure_token

_MOST_ACTORS, _MOST_PIPS, _MOST_NOTES = 3, 8, 4
_MOST_EXPLORERS = 8


def face(figure: Figure, address: Callable[[str], str]) -> Html:
    return figure_token(figure, address(figure.portrait))


def actors(view: PlayersView, address: Callable[[str], str], by: str, doing: str) -> Html:
    """Draw the acting units' cards and who is next. `doing` describes what the GM has in hand for the unit `by`."""
    if view.exploring:
        return _party(view, address, by, doing)
    figures = {figure.id: figure for figure in view.figures}
    acting = sorted((figure for figure in view.figures if figure.active), key=lambda figure: figure.id != by)
    cards = (_card(each, face(each, address), doing if each.id == by else "") for each in acting[:_MOST_ACTORS])
    coming = [h("li", face(figures[key], address), h("b", figures[key].name)) for key in view.up_next if key in figures]
    return join(
        bool(acting) and h("div.acting", cards, cls=len(acting) > 1 and "several"),
        bool(coming) and h("div.up-next", h("span", "Next"), h("ol", coming)),
    )


def _party(view: PlayersView, address: Callable[[str], str], by: str, doing: str) -> Html:
    """Draw the whole party's cards, as there are no turns while exploring."""
    party = [figure for figure in view.figures if figure.side == PARTY][:_MOST_EXPLORERS]
    cards = (_card(each, face(each, address), doing if each.id == by else "") for each in party)
    return join(h("p.roam", icon("compass"), "Exploring"), h("div.acting.several", cards))


def _card(figure: Figure, portrait: Html, doing: str) -> Html:
    if figure.hp is None:
        vitals: Child = figure.health < 1 and h("span", figure.health_in_words)
    else:
        vitals = [h("span", label, " ", h("b", n), " ") for label, n in (("HP", figure.hp), *figure.numbers[:1])]
    notes = [*map(badge_view, figure.badges), *(h("span.badge", supply) for supply in figure.supplies)]
    more = len(notes) - _MOST_NOTES
    return h(
        "div.actor-card",
        portrait,
        h("div", h("h2", figure.name), h("p.tallies", vitals)),
        bool(figure.meters) and h("p.tallies.wide", map(_meter, figure.meters)),
        bool(notes) and h("p.states.wide", notes[:_MOST_NOTES], more > 0 and h("span.badge", f"+{more}")),
        doing and h("p.doing.wide", doing),
    )


def _meter(meter: Meter) -> Html:
    left: Child = h("b", meter.shown(meter.left))
    if meter.style == "pips" and 0 < meter.total <= _MOST_PIPS:
        pips = (h("i", cls=index < meter.left and "on") for index in range(meter.total))
        left = h("span.pips", pips, role="img", aria_label=meter.left)
    return h("span", meter.label, " ", left, " ", data_meter=meter.label, data_left=meter.left)

"""The drawer of a player's device: a sheet to read, and the log."""

from __future__ import annotations

from functools import partial

from engine.kernel.game import game_of
from engine.model.effects import listed_effects
from engine.model.summary import describe, resistances
from engine.model.units import Unit
from engine.records.schema import editable
from engine.rules.powers.sentences import whole_sentence
from engine.rules.powers.supplies import supply
from engine.seats.known import KnownEncounter
from engine.seats.log import Line
from engine.visibility.players import Figure, is_open_book
from engine.words import titled
from ui.features.units.card import gear_of, traits_and_routines
from ui.kit.area_table import area_table
from ui.kit.html import Child, Html, h, join
from ui.kit.numbers import vitals
from ui.kit.widgets import button
from ui.mat.miniatures import figure_token
from ui.seat.page import SeatPage
from ui.seat.turn import SeatTurn
from ui.storage.images import Images


def log_line(line: Line) -> Html:
    words = h("p", line.text, line.sums and (" ", h("small.sums", line.sums)))
    return h("div.line", h("div.area", words, area_table(line.table)) if line.table else words, data_kind=line.kind)


def sheet_panel(page: SeatPage, turn: SeatTurn, images: Images) -> Html:
    known = page.seat.known
    unit = page.hand.subject(known) or next((known.units[key] for key in known.own), None)
    if unit is None:
        return h("p.empty", "Choose a miniature to see what you know of it.")
    figure = next(figure for figure in page.seat.view.figures if figure.id == unit.id)
    face = figure_token(figure, images.address(figure.portrait))
    heading = h("div.heading", face, h("div.words", h("h2", unit.name), h("small", titled(unit.side))))
    if not is_open_book(unit):
        return join(heading, _seen(figure))
    offers = page.offered(page.game.forms.rulings(known, unit)) if turn.is_own(unit) else ()
    calls = (button(o.label, partial(turn.offers.take_ruling, o.key, unit.id), o.icon) for o in offers)
    return join(heading, sheet_view(known, unit), h("div.grid", calls))


def _stats(numbers: list[tuple[str, str]]) -> Child:
    return bool(numbers) and h("dl.stats", (h("div", h("dt", label), h("dd", value)) for label, value in numbers))


def _row(name: str, *lines: str) -> Html:
    return h("li", h("span.words", h("b", name), (h("small.sentence", line) for line in lines if line)))


def _seen(figure: Figure) -> Child:
    numbers = [(label, str(value)) for label, value in figure.numbers]
    return h("p", figure.health_in_words), _stats(numbers), h("ul.list", (_row(badge.text) for badge in figure.badges))


def sheet_view(known: KnownEncounter, unit: Unit) -> Child:
    game, sheet = game_of(known), unit.sheet
    facts = (*game.forms.facts(sheet, known.settings), *map(titled, resistances(sheet.resists)))
    rows = (
        *(_row(badge.text, badge.detail) for badge in game.forms.badges(known, unit)),
        *(_row(effect.name, describe(effect, game.scale)) for effect in listed_effects(unit.effects)),
        *(_row(titled(name), f"{count:,} left") for name, count in unit.counters.items()),
        *(_row(gear.title, gear.sentence) for _, _, gear in gear_of(sheet)),
        *(
            _row(
                power.name,
                whole_sentence(game, power),
                supply(unit, power) if power.uses or power.name in unit.cooldowns else "",
            )
            for power in sheet.repertoire
        ),
        *(_row(name, does) for _, name, kind, does in traits_and_routines(game, sheet) if kind == "Routine"),
    )
    scores = getattr(sheet, "scores", None)
    six = (
        [(shape.field.label, str(getattr(scores, name))) for name, shape in editable(type(scores)).items()]
        if scores
        else []
    )
    return (
        _stats(vitals(known, unit)),
        bool(six) and (h("h3", "Scores"), _stats(six)),
        h("ul.facts", (h("li", fact) for fact in facts if fact)),
        h("ul.list", rows),
    )

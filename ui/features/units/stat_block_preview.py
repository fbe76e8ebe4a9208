"""How a stat block is shown before it is imported: its text, with what became rules marked, and its sheet."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from engine.fifth.blocks import Entry, StatBlock
from engine.kernel.game import game_of
from engine.model.state import Encounter
from engine.model.summary import resistances
from engine.model.units import Unit
from engine.rules.powers.sentences import sentence
from engine.words import capitalised, listed
from ui.features.units.card import traits_and_routines
from ui.kit.html import Child, Html, h
from ui.kit.numbers import vitals
from ui.kit.widgets import icon
from ui.mat.miniatures import unit_token

_HEADINGS = {"trait": "Traits", "other": "Other"}
_NO_RULES = ("Languages", "Gear", "Challenge", "Proficiency Bonus")


def _marked(entry: Entry) -> Iterator[Child]:
    """Yield an entry's text in pieces: what became rules, and what is left to the GM."""

    def left(words: str) -> Child:
        return h("u", words) if entry.by_hand and any(map(str.isalnum, words)) else words

    done = 0
    for start, end in sorted(entry.spans):
        if end > done:
            yield left(entry.text[done:start]), h("mark", entry.text[max(start, done) : end])
            done = end
    yield left(entry.text[done:])


def _header_line(block: StatBlock, label: str, line: str) -> Html:
    """Draw a line above the traits. It has an entry only if a part of it was not understood."""
    entry = next((each for each in block.entries if each.section == "header" and each.name == label), None)
    return h("p", h("b", label), " ", _marked(entry) if entry else line if label in _NO_RULES else h("mark", line))


def as_written(block: StatBlock) -> Html:
    sections = (
        (
            h("h4", _HEADINGS.get(section, f"{capitalised(section)}s")),
            [h("p", h("b", each.title, "."), " ", _marked(each), data_entry=each.name) for each in entries],
        )
        for section, entries in groupby(block.entries, lambda entry: entry.section)
        if section != "header"
    )
    return h(
        "section.written",
        h("p.legend", h("mark", "Becomes rules"), " ", h("u", "Left to you")),
        h("h3", block.sheet.name),
        h("div.head", (_header_line(block, label, line) for label, line in block.header)),
        sections,
        aria_label="The stat block",
    )


def _row(name: str, kind: str, does: str, by_hand: str = "") -> Html:
    left = by_hand and h("small.by-hand", icon("hand"), h("span", h("span.unseen", "Left to you: "), by_hand))
    words = h("span.words", h("span", h("b", name), " ", h("small.kind", kind)), h("small.sentence", does), left)
    return h("li", words, data_row=name)


def as_sheet(block: StatBlock, state: Encounter, side: str) -> Html:
    game = game_of(state)
    sheet = game.fitted(block.sheet)
    unit = Unit("preview", sheet, side, sheet.hp, game.fresh_status(sheet))
    numbers = (("HP", str(sheet.hp)), *vitals(state, unit)[1:2])
    ways = {"flies": sheet.flying, "climbs": sheet.climbing, "swims": sheet.swimming}
    ways |= {"darkvision": sheet.darkvision, "blindsight": sheet.blindsight}
    speeds = (f"{way} {game.scale.words(squares)}" for way, squares in ways.items() if squares)
    facts = (
        ", ".join((*game.forms.facts(sheet, state.settings)[-1:], *speeds)),
        ", ".join(f"{name} {unit.number(key):+}" for key, name in sheet.named_numbers.items()),
        *map(capitalised, resistances(sheet.resists, game.scale)),
        sheet.immune and f"Immune to {listed(sheet.immune)}",
        ", ".join(f"{each.name}: {each.count}" for each in sheet.counters),
    )
    return h(
        "section.given",
        h(
            "div.heading",
            unit_token(unit, ""),
            h("div.words", h("h3", sheet.name), h("small", " · ".join(f"{name} {value}" for name, value in numbers))),
        ),
        h("ul.facts", (h("li", fact) for fact in facts if fact)),
        h(
            "ul.list",
            (_row(name, kind, does) for _, name, kind, does in traits_and_routines(game, sheet)),
            (_row(power.name, "", sentence(game, power), power.by_hand) for power in sheet.repertoire),
        ),
        aria_label="The sheet",
    )

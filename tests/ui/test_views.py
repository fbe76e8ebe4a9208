"""The parts of the page that need no browser."""

import ast
import random
import re
from html.parser import HTMLParser
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ui.desk import Desk
from ui.html import h
from ui.stage.camera import Camera
from ui.views import dock, log, miniatures, order, prompt, sheet
from ui.views.creatures import CREATURES
from ui.views.spots import Spot, spots, topmost

from engine.kernel.game import GAMES
from engine.visibility.players import figure
from tests import generated
from tests.support import ROOT
from tools import icons, rulebook
from ui import built

SHIPPED = set(re.findall('id="([^"]+)', icons.sprite()))
SOURCES = {path: path.read_text("utf-8") for path in ROOT.glob("ui/**/*.py")}


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"])))
def test_any_text_stays_text(text):
    seen = []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, attributes: seen.append((tag, attributes)), seen.append
    parser.feed(h("p", text, title=text))
    assert seen[0] == ("p", [("title", text)]) and "".join(seen[1:]) == text


def test_every_button_names_an_action_that_exists():
    modules = {path.stem: ast.parse(text) for path, text in SOURCES.items() if path.parent.name == "actions"}
    defined = {f"{name}.{node.name}" for name, tree in modules.items() for node in tree.body if hasattr(node, "name")}
    named = {found for text in SOURCES.values() for found in re.findall(rf'"((?:{"|".join(modules)})\.\w+)"', text)}
    assert len(named) > 60 and not named - defined


def test_the_ui_names_no_game():
    assert not [path.name for path, text in SOURCES.items() if re.search("mage.wars|entwined", text, re.IGNORECASE)]


@given(st.integers(0, 10**6))
@settings(max_examples=25)
def test_any_state_can_be_drawn_with_icons_that_are_shipped(seed):
    rng, desk, used = random.Random(seed), Desk(), set()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(built, "rulebook", lambda: list(rulebook.rules()))
        for _, _, fight in generated.steps(rng, generated.encounter(rng), 60):
            state = fight.state
            desk.follow(state, same_turn=True)
            unit = rng.choice(list(state.units.values()))
            drawn = [dock.dock(state, desk, ""), prompt.prompt(state, desk, ()), sheet.sheet(state, unit, "")]
            drawn += [
                miniatures.miniature(figure(state, unit, False), "", "", "", Spot(0, 0, 1)),
                *(order.slot(chips) for _, chips in order.rows(state, (), str)),
            ]
            drawn += [log.line(line) for _, line in log.lines(fight, 5)[0]]
            used |= set(re.findall('href="#([im]-[^"]+)', "".join(drawn)))
    assert used and used <= SHIPPED


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2), st.integers(1, 3)), min_size=2, max_size=3))
def test_however_units_overlap_a_press_can_reach_each(places):
    footprints = tuple((f"u{n}", (x, y), size, True) for n, (x, y, size) in enumerate(places))
    reached = set()
    for x, y in product([n / 4 + 0.125 for n in range(20)], repeat=2):
        if here := [f for f in footprints if 0 <= x - f[1][0] < f[2] and 0 <= y - f[1][1] < f[2]]:
            reached.add(topmost(here, (x, y)))
    assert reached == set(spots(footprints)) and len({spot[:3] for spot in spots(footprints).values()}) == len(places)


def test_every_starter_has_a_shipped_icon():
    assert {sheet.icon for game in GAMES.values() for sheet in game.starters} <= set(CREATURES)


@given(st.integers(1, 500), st.integers(1, 500), st.floats(10, 600))
def test_no_zoom_limit_puts_true_size_or_the_whole_mat_out_of_reach(columns, rows, inch):
    camera = Camera()
    camera.width, camera.height = 320, 280
    camera.fit((0, 0, columns, rows))
    assert columns * camera.scale <= 320.001 and rows * camera.scale <= 280.001
    camera.zoom(inch)
    assert camera.scale == inch

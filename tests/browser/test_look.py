"""What only pixels and boxes can tell: fog, labels, and that nothing is cut off."""

import io
import itertools
import math
import random

from PIL import Image
from playwright.sync_api import expect

import engine
from engine import mage_wars
from engine.commands.edit_map import SetTheme
from engine.commands.edit_units import AddEffect
from engine.samples import sample
from tests.support import arena, box
from tools.browsing import LAPTOP, PHONE

BOXES = "all => all.filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect().toJSON())"
CUT_OFF = """() => [...document.querySelectorAll('#dock button, #commands button, #rail button')].filter(e => {
  const {left, right, top, bottom} = e.getBoundingClientRect(), y = (top + bottom) / 2, x = (left + right) / 2;
  const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
  const whole = edges.every(point => e.contains(document.elementFromPoint(...point)));
  return e.checkVisibility() && !(whole && e.scrollWidth <= e.clientWidth + 1 && e.scrollHeight <= e.clientHeight + 1);
}).map(e => e.textContent)"""


def test_fog_fades_inwards_only_without_steps_and_is_crisp_at_a_wall_or_a_neck(visit):
    board = engine.Board(20, 12, walls=box(9, 1, 3, 3))
    grid = board.grid
    stairs = grid.of_squares((x, y) for x in range(8) for y in range(8 - x))
    ragged = random.Random(0).getrandbits(240) & grid.box(13, 0, 7, 11)
    hourglass = grid.box(4, 7, 3, 3) | grid.box(7, 8, 1, 1) | grid.box(8, 7, 3, 3)
    revealed = stairs | grid.box(9, 1, 3, 3) | ragged | hourglass
    table = visit(
        arena("mage-wars", board, a=(mage_wars.Sheet("A"), "foes", (1, 11)))
        .do(engine.SetFog("painted", revealed))
        .do(SetTheme("grass")),
        painted=True,
    )
    table.press("Fog", "Players' view")
    shot = Image.open(io.BytesIO(table.page.screenshot(style="#corner, #prompt { display: none }"))).convert("L")
    (left, top), side = table.point((-0.5, -0.5)), table.square_size()

    def light(x, y):
        return shot.getpixel((left + x * side, top + y * side))

    for x, y in grid.squares(grid.all & ~revealed):
        # A pixel that the square shares with its neighbour is not its own.
        corner = [math.ceil(left + x * side) + 1, math.ceil(top + y * side) + 1]
        assert shot.crop((*corner, corner[0] + side - 3, corner[1] + side - 3)).getextrema() == (0, 0), (x, y)
    # Half-way along a step of the stairs, and at its tip.
    fading = [light(3.5 - inward, 4.5 - inward) for inward in (0, 0.15, 0.3, 0.8)]
    assert fading == sorted(set(fading)) and light(3.9, 4.9) == 0
    assert light(9.25, 2.5) > 0.8 * light(10.5, 2.5) > 100
    assert min(light(7.5, 8.15), light(7.5, 8.85)) > 0.8 * light(10.5, 2.5)


def test_in_a_melee_no_name_meets_another_and_no_label_covers_a_face(visit):
    squares = list(itertools.product(range(4, 7), repeat=2))
    sheets = (mage_wars.Sheet(f"Skeleton archer {n}", icon="skeleton") for n in range(1, 10))
    fight = arena("mage-wars", **{s.name: (s, "foes", at) for s, at in zip(sheets, squares, strict=True)})
    for name in ("Wet", "Hexed"):
        fight = fight.do(AddEffect(tuple(fight.state.units), mage_wars.Effect(name)))
    table = visit(fight)
    names, labels, faces = (
        table.page.locator(f"[data-unit] :is({parts})").evaluate_all(BOXES)
        for parts in (".name", ".name, .hp, .condition", ".face")
    )
    assert (len(names), len(labels), len(faces)) == (9, 36, 9)
    for a, b in itertools.combinations(names, 2):
        assert a["right"] <= b["left"] or a["bottom"] <= b["top"]
    for face, label in itertools.product(faces, labels):
        x, y = face["x"] + face["width"] / 2, face["y"] + face["height"] / 2
        nearest = (min(max(x, label["left"]), label["right"]), min(max(y, label["top"]), label["bottom"]))
        assert math.dist((x, y), nearest) > 0.4 * face["height"]
    for zoom in ("far", "tiny"):
        table.keys(*"---")
        expect(table.page.locator("[data-mat]")).to_have_attribute("data-zoom", zoom)
        assert len(table.page.locator("[data-unit] .number").evaluate_all(BOXES)) == 9


def test_all_of_a_mages_actions_show_at_every_size(visit):
    table = visit(sample("mage-wars").do(engine.EndTurn("u1")), touch=True)
    table.keys("l")
    assert table.actor() == "Maelis" and table.page.locator(".offer").count() == 9
    for width, height in (LAPTOP, (1024, 768), (820, 1180), PHONE, PHONE[::-1]):
        table.page.set_viewport_size({"width": width, "height": height})
        assert table.page.evaluate(CUT_OFF) == [], width


def test_a_long_press_names_an_icon_and_does_not_press_it(visit):
    table = visit(size=PHONE, touch=True)
    table.press("Menu")
    table.finger("Start", table.middle(table.button("Close")))
    expect(table.page.locator("#naming")).to_have_text("Close")
    table.release()
    expect(table.page.locator("#naming")).to_have_count(0)
    expect(table.dialog).to_be_visible()
    table.press("Close")
    expect(table.dialog).to_be_hidden()

"""The player screen from across a room."""

from itertools import combinations

from playwright.sync_api import expect

import engine
from engine import mage_wars
from tests.browser.axe import violations
from tests.support import arena, started

# The box and the size on screen of each piece of text that is in view.
TEXTS = """() => {
  const walker = document.createTreeWalker(document.querySelector('#app'), NodeFilter.SHOW_TEXT), found = new Map();
  const zoom = new DOMMatrix(document.querySelector('#mat').style.transform).a;
  while (walker.nextNode()) {
    const own = walker.currentNode.parentElement, label = own.closest('.name, .hp, .to-hit');
    if (!walker.currentNode.data.trim() || own.closest('svg, .unseen') || !own.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(own).fontSize) * (own.closest('#mat') ? zoom : 1);
    found.set(own, {text: own.textContent, size, label: label && label.getBoundingClientRect().toJSON()});
  }
  return [...found.values()];
}"""
TONES = """{
  window.tones = 0;
  const {start} = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""
MOVING = """() => document.getAnimations().filter(animation => animation.effect.getKeyframes()
  .some(frame => frame.translate || frame.rotate || frame.scale)).map(animation => animation.animationName)"""


def melee():
    """Eight goblins round a knight, on a large map, and a wolf far off."""
    ring = [(x, y) for x in (40, 41, 42) for y in (40, 41, 42) if (x, y) != (41, 41)]
    units = {f"g{n}": (mage_wars.Sheet(f"Goblin archer {n}", 900), "foes", at) for n, at in enumerate(ring, 1)}
    units |= {
        "a": (mage_wars.Sheet("Sir Aldric", 120), "party", (41, 41)),
        "z": (mage_wars.Sheet("Wolf"), "foes", (2, 2)),
    }
    fight = started(arena("mage-wars", engine.Board(80, 80), **units), *range(2, 10), 19, 1)
    dazed = engine.AddEffect(["a", "g2"], mage_wars.Effect("Dazed", bars=("cast",)))
    return fight.do(dazed).do(engine.Configure(foe_numbers=True))


def assert_legible(players):
    texts = players.page.evaluate(TEXTS)
    assert [each["text"] for each in texts if each["size"] < 20] == []
    boxes = {
        tuple(each["label"][side] for side in ("left", "top", "right", "bottom")) for each in texts if each["label"]
    }
    assert len(boxes) >= 15
    for a, b in combinations(boxes, 2):
        assert min(a[2], b[2]) - max(a[0], b[0]) < 0.5 or min(a[3], b[3]) - max(a[1], b[1]) < 0.5


def test_a_melee_on_a_large_map_is_legible_moves_and_sounds_only_when_asked(visit):
    table = visit(melee(), script=TONES)
    players = table.players()
    players.page.set_viewport_size({"width": 1920, "height": 1080})
    players.page.emulate_media(reduced_motion="reduce")
    players.painted()
    for unit in players.units()[:-1]:
        expect(players.unit(unit["name"]).locator(".name")).to_be_in_viewport(ratio=0.99)
    assert_legible(players)
    table.hold((41, 41), (42, 41))
    expect(players.page.locator(".to-hit")).to_be_visible()
    expect(players.unit("Goblin archer 7").locator(".name")).to_be_visible()
    assert_legible(players)
    table.release()
    expect(players.page.locator("[data-roll] .die")).not_to_have_count(0)
    assert_legible(players)
    assert (players.page.evaluate(MOVING), players.page.evaluate("tones")) == ([], 0)
    assert violations(players.page) == []

    table.press("Undo", "Player screen")
    table.page.get_by_label("Sound").check()
    table.press("Close")
    players.heard(table)
    players.page.emulate_media(reduced_motion="no-preference")
    players.page.evaluate(
        "tones = 0; window.played = []; addEventListener('animationstart', event => played.push(event.animationName))"
    )
    table.drag((41, 41), (42, 41))
    players.page.wait_for_function("tones && played.includes('tumble') && played.some(name => name.startsWith('beat'))")

"""How many taps the usual things take, by mouse on a laptop and by finger on a phone."""

import pytest

from tests.browser.table import expect
from tools import browsing

# Each thing: the most taps that it may take, the taps, and what the page then says. "Snik" is a tap on that miniature,
# "Hold Snik" a right-click or a long press, and any other name a button. No tap may need a scroll before it.
USUAL = {
    "attack": (2, ["Snik", "Walk up, Rapier"], "Rapier"),
    "damage": (2, ["Snik", "Damage"], "13 HP"),
    "the commonest condition": (2, ["Snik", "Knocked down"], "Knocked down"),
    "any condition": (2, ["Hold Snik", "Stunned"], "Stunned"),
    "a condition on whoever acts": (2, ["Hold Select Kestrel", "Blind"], "Blind"),
    "hide": (2, ["Hold Snik", "Hide from players"], "hidden"),
    "copy": (2, ["Hold Snik", "Copy"], "Snik 2"),
    "remove": (2, ["Hold Snik", "Remove"], "removed"),
    "an action with a foe selected": (2, ["Snik", "Throw sand"], "Throw sand"),
    "end the turn with a foe selected": (2, ["Snik", "End turn"], "Maelis's turn"),
}


def tap(table, name):
    plain = name.removeprefix("Hold ")
    if plain == "Snik":
        target = table.unit(plain)
    else:
        named = table.page.locator(".strike, .offer").filter(has=table.page.get_by_text(plain, exact=True))
        target = named.or_(table.button(plain))
    expect(target).to_be_in_viewport(ratio=0.99)
    if plain == name:
        table.hit(target)
    else:
        table.open_up(table.middle(target))


def told(table):
    labels = (unit["aria-label"] for unit in table.attributes("[data-unit]"))
    return " ".join((table.log.text_content(), table.page.locator("#prompt").text_content(), *labels))


@pytest.mark.parametrize("touch", [False, True])
def test_no_usual_thing_takes_more_than_its_taps(visit, touch):
    table = visit(size=browsing.PHONE if touch else browsing.LAPTOP, touch=touch)
    for thing, (most, taps, said) in USUAL.items():
        before = told(table).count(said)
        for name in taps:
            tap(table, name)
        assert len(taps) <= most and told(table).count(said) > before, thing
        table.keys("Control+z", "Escape", "Escape")
    tap(table, "Snik")
    expect(table.button("Remove")).to_have_count(0)

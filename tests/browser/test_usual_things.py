"""How many taps the usual things take, by mouse on a laptop and by finger on a phone."""

import pytest

from tests.browser.table import expect
from tools import browsing

# Each thing: its two taps, and what the page then says. "Snik" is a tap on that miniature, "Hold Snik" a right-click
# or a long press, and any other name a button. No tap may need a scroll before it.
USUAL = {
    "attack": ("Snik", "Walk up, Rapier", "Rapier"),
    "damage": ("Snik", "Damage", "13 HP"),
    "the commonest condition": ("Snik", "Knocked down", "Knocked down"),
    "any condition": ("Hold Snik", "Stunned", "Stunned"),
    "a condition on whoever acts": ("Hold Select Kestrel", "Blind", "Blind"),
    "hide": ("Hold Snik", "Hide from players", "hidden"),
    "copy": ("Hold Snik", "Copy", "Snik 2"),
    "remove": ("Hold Snik", "Remove", "removed"),
    "an action with a foe selected": ("Snik", "Throw sand", "Throw sand"),
    "end the turn with a foe selected": ("Snik", "End turn", "Maelis's turn"),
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
def test_each_usual_thing_takes_two_taps(visit, touch):
    table = visit(size=browsing.PHONE if touch else browsing.LAPTOP, touch=touch)
    for thing, (*taps, said) in USUAL.items():
        before = told(table).count(said)
        for name in taps:
            tap(table, name)
        assert told(table).count(said) > before, thing
        table.keys("Control+z", "Escape", "Escape")
    tap(table, "Snik")
    expect(table.button("Remove")).to_have_count(0)

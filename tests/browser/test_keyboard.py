"""A whole fight with reactions, by keyboard alone. After every key the focus must be somewhere that can be seen."""

import engine
from engine.model.triggers import Trigger
from engine.powers import Heal, Power
from tests.browser.table import expect
from tests.support import cast, started
from tests.ui.test_reactions import SWIPE, armed, strip

_FOCUS = """() => {
  const focus = document.activeElement, box = focus.getBoundingClientRect();
  const name = focus.matches("button:not([aria-label])") ? focus.innerText : focus.ariaLabel || focus.id;
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const isSeen = focus.checkVisibility({visibilityProperty: true}) && focus !== document.body;
  return isSeen && (focus.id === 'window' || focus.contains(onTop)) ? name : `lost in ${focus.outerHTML.slice(0, 90)}`;
}"""
RALLY = Power("Rally", aim="self", results=(Heal("1"),), trigger=Trigger("is-hurt", True))


def focus(table):
    table.painted()
    return table.page.evaluate(_FOCUS)


def type_keys(table, *keys):
    for key in keys:
        table.keys(key)
        assert not focus(table).startswith("lost"), key


def tab_to(table, name):
    """Press Tab until this control has the focus, and return how often."""
    for count in range(30):
        if focus(table).startswith(name):
            return count
        type_keys(table, "Tab")
    raise AssertionError(f"Tab never reaches {name}.")


def test_a_fight_with_reactions_is_played_by_keyboard_alone(visit):
    fight = armed(cast("any-game", squares=((1, 1), (2, 1), (2, 2))), SWIPE, "b", "c")
    fight = fight.do(engine.Edit("a", fight.state.units["a"].sheet.but(repertoire=(SWIPE, RALLY))))
    table = visit(started(fight.do(engine.ChangeHp(("b", "c"), -29)), 19, 9, 1).do(engine.Edit("a", real_dice=True)))

    # A steps away. B's swipe is taken by its key, A saves its reaction, and C's is declined by its button.
    type_keys(table, "ArrowLeft", "Enter")
    expect(strip(table).locator("li")).to_have_count(2)
    type_keys(table, "y")
    expect(strip(table)).to_contain_text("A may use Rally")
    type_keys(table, "n")
    tab_to(table, "No")
    type_keys(table, "Enter")
    assert (table.at("A"), table.hp("A"), focus(table)[:7]) == ((0, 1), 26, "The mat")

    # The drawer takes the focus, and gives it back.
    type_keys(table, "s", "Escape")
    assert focus(table).startswith("The mat")
    type_keys(table, "s", "Tab", "s", "l")

    # A walks up to B and fells it with real dice.
    type_keys(table, "ArrowRight", "Enter", "1", "1", "1", "9", "Enter", "3", "Enter")
    assert table.hp("B") == 0

    # The dock comes before the log. In its own turn C flees, and A's swipe ends the fight.
    assert tab_to(table, "End turn") < 16
    type_keys(table, "Space", "ArrowRight", "Enter")
    expect(strip(table)).to_contain_text("A may use Swipe on C")
    type_keys(table, "a")
    expect(table.page.locator(".banner")).to_contain_text(" win")
    tab_to(table, "End the fight")
    type_keys(table, "Enter", "Escape")
    assert table.fight().state.phase == "ended"

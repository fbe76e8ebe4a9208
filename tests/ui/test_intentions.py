"""One intention, one command; and keys and wheels as their users expect."""

import pytest

import engine
from engine import mage_wars
from engine.powers import Damage, Power
from engine.samples import sample
from tests.browser.table import expect
from tests.support import arena, started


def beside_snik():
    return sample("mage-wars").do(engine.Place({"u1": (11, 8)}))


@pytest.mark.parametrize(
    ("target", "warning"), [("Sir Aldric", "own side"), ("Kestrel", "themselves"), ("Snik", "already at 0 HP")]
)
def test_a_senseless_target_warns_first(visit, target, warning):
    fight = sample("mage-wars")
    ids = {unit.name: unit.id for unit in fight.state.units.values()}
    table = visit(
        fight.do(engine.Place({ids["Sir Aldric"]: (8, 7), ids["Snik"]: (7, 8)})).do(engine.ChangeHp([ids["Snik"]], -99))
    )
    table.act("Rapier")
    table.hit(table.unit(target) if target == "Snik" else table.chip(target))
    expect(table.alert).to_contain_text(warning)
    assert table.left("Actions") == 3
    table.press("Do it")
    assert table.left("Actions") == 2


def test_allow_anyway_shows_the_warning_too(visit):
    ball = Power("Ball", (Damage("3d6"),), "spell", aim="square", area="circle", range=3, check=True)
    mage = mage_wars.Sheet("Ash", repertoire=(ball,))
    friend, foe = mage_wars.Sheet("Wren"), mage_wars.Sheet("Orc")
    units = {"a": (mage, "party", (0, 0)), "b": (foe, "foes", (8, 8)), "c": (friend, "party", (8, 7))}
    table = visit(started(arena("mage-wars", **units), 19, 5, 1))
    table.act("Ball")
    table.tap((8, 8))
    for words in ("squares away", "Wren", "Allow anyway"):
        expect(table.alert).to_contain_text(words)


def test_a_digit_is_shown_on_one_thing_only(visit):
    table = visit(beside_snik())
    table.keys("1", "1")
    expect(table.offer("Rapier")).to_have_attribute("aria-pressed", "true")
    expect(table.page.locator("#dock [data-key]")).to_have_count(0)
    table.keys("Escape", "2")
    expect(table.offer("Dagger")).to_have_attribute("aria-pressed", "true")


def test_shortcuts_work_on_any_layout_and_backspace_removes(visit):
    table = visit()
    key = table.press_key_at
    key("у", "KeyE")
    assert table.actor() == "Maelis"
    key("я", "KeyZ", control=True)
    assert table.actor() == "Kestrel"
    key("]", "Digit9", control=True, alt=True)
    table.keys("Backspace")
    expect(table.unit("Maelis")).to_have_count(0)


def test_a_slow_click_of_a_macs_wheel_zooms_and_a_trackpad_pans(visit):
    table = visit()
    size, y = table.square_size(), table.point((5, 5))[1]
    table.wheel((0, 4), (0, 7), (0, 60))
    assert table.square_size() == pytest.approx(size) and table.point((5, 5))[1] < y - 60
    table.wheel((0, -4))
    assert table.square_size() > size * 1.05

"""The table of actions, and the places that read it."""

import ast

import pytest

from tests.browser.table import expect
from tests.support import ROOT
from ui import actions
from ui.kit.action_table import ActionSpec, ActionTable, BarButton


def test_one_row_reaches_the_menu_a_bar_a_key_the_list_of_keys_and_the_palette(visit, request, monkeypatch):
    if request.config.getoption("--in-browser"):
        pytest.skip("It adds to the table of the stand-in's Python.")
    usual, rung = actions.gm_actions, []

    def with_a_bell(app):
        def is_first_turn():
            return not app.page.controller.fight.can_undo

        bell = ActionSpec(
            "Ring", "bell", lambda: rung.append(1), "This encounter", "j", button=BarButton("top"), when=is_first_turn
        )
        return [*usual(app), bell]

    monkeypatch.setattr(actions, "gm_actions", with_a_bell)
    table = visit()
    table.press("Ring", "Menu", "Ring", "Close")
    table.keys("j", "Control+k")
    table.fill("Find", "ring")
    table.keys("Enter", "?")
    assert len(rung) == 4
    expect(table.dialog.locator(".keys")).to_contain_text("Ring")
    table.keys("Escape", "e", "j")
    expect(table.button("Ring")).to_have_count(0)
    table.press("Menu")
    expect(table.button("Ring")).to_have_count(0)
    assert len(rung) == 4


@pytest.mark.parametrize(("label", "key"), [("Ring", ""), ("Jump", "j")])
def test_two_actions_cannot_share_a_label_or_a_key(label, key):
    with pytest.raises(ValueError, match=label):
        ActionTable([ActionSpec("Ring", "bell", list, key="j"), ActionSpec(label, "bell", list, key=key)])


def test_every_icon_of_the_table_exists():
    nodes = (node for file in ROOT.glob("ui/**/entries.py") for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    rows = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "ActionSpec"]
    named = {row.args[1].value for row in rows if isinstance(row.args[1], ast.Constant)}
    assert len(named) > 30
    assert not [name for name in named if not (ROOT / f"node_modules/lucide-static/icons/{name}.svg").exists()]

from tests.browser.axe import violations
from tests.ui.test_heroes import SEARCH, empty, shown
from tools import browsing


def test_a_tapped_number_is_typed_over_and_a_pick_clears_the_search(visit):
    table = visit(empty(), size=browsing.PHONE, touch=True)
    table.press("Menu", "Add creatures", "New hero")
    for label, text in (("Level", "5"), (SEARCH, "maul")):
        table.hit(table.page.get_by_label(label, exact=True))
        table.page.keyboard.type(text)
    table.keys("Enter")
    assert (shown(table, "Level"), shown(table, "HP"), shown(table, SEARCH)) == ("5", "44", "")
    assert table.button("Remove “Maul”").is_visible() and not violations(table.page)

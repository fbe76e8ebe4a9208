"""The GM's guide in the app, and the links that lead to it."""

import re

import pytest

from tests.browser.table import expect
from tests.support import ROOT
from tools import guide, rulebook

SECTIONS = guide.sections()
KEYS = [section["id"] for section in SECTIONS]


def titles(table):
    return table.dialog.locator(".pages h3, .pages h4").all_inner_texts()


def test_every_help_link_in_the_source_leads_to_a_section():
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "ui").rglob("*.py"))
    naming = re.finditer(r"^ +(?:self\.)?help = .*|help_link\([^)\n]*\)+|^_HELP\b[^}]*", source, re.MULTILINE)
    wanted = {key for found in naming for key, colon in re.findall(r'"([^"]+)"(:?)', found[0]) if not colon}
    assert {"true-size", "forecasts", "maps", "the-player-screen", "rosters-rosters", "writing-a-power"} <= wanted
    assert wanted <= set(KEYS) and len(set(KEYS)) == len(KEYS)


def test_it_has_every_heading_and_every_link_of_its_source():
    front = (ROOT / "docs/guide.md").read_text("utf-8").removeprefix("# GM's guide")
    source = "".join([front, *(page.read_text("utf-8") for page in ROOT.glob("docs/guide/*.md"))])
    headings = re.findall(r"^#+ (.+)", source, re.MULTILINE)
    assert sorted(section["title"] for section in SECTIONS[: len(headings)]) == sorted(headings)
    own = "".join(section["markdown"] for section in SECTIONS[: len(headings)])
    links = re.findall(r'data-(?:rule|guide)="([^"]+)"', own)
    assert len(links) == len(re.findall(r"(?<!!)\[[^\]]+\]\(", source)) and "images/" not in own
    assert set(links) <= {*KEYS, *(rule["id"] for rule in rulebook.rules())}


def test_it_is_fetched_once_on_first_use_and_can_be_tried_again(visit):
    table = visit("")
    if not hasattr(table, "browser"):
        pytest.skip("Only the stand-in counts what is fetched.")
    assert table.browser.fetched == []
    table.browser.is_online = False
    table.keys("g")
    expect(table.alert).to_contain_text("The guide did not download")
    table.browser.is_online = True
    table.keys("g", "Escape", "g")
    assert titles(table)[0] == "A first evening" and table.browser.fetched == ["guide.json"] * 2


def test_help_opens_its_section_and_leads_back_to_what_was_typed(visit):
    table = visit()
    table.menu("New encounter")
    table.fill("Name", "The crypt")
    table.hit(table.dialog.locator(".help"))
    assert titles(table)[0] == "Preparing"
    table.hit(table.dialog.get_by_role("link", name="Rosters", exact=True).first)
    assert titles(table)[0] == "Rosters"
    table.press("Close", "Create", "Close")
    expect(table.page.locator("#title h1")).to_have_text("The crypt")
    table.press("True size")
    table.hit(table.page.locator("#corner .help"))
    expect(table.dialog.locator(".wanted h4")).to_have_text("True size")


def test_it_is_searched_and_its_links_to_rules_open_the_rulebook(visit):
    table = visit()
    table.menu("Guide")
    table.fill("Search the guide", "<zzz (")
    expect(table.dialog).to_contain_text("Nothing in the guide matches")
    table.fill("Search the guide", "POWERS cooldown")
    found = table.dialog.locator(".item b").all_inner_texts()
    assert found[0] == "Powers" and "Printing" not in found
    table.keys("Enter")
    assert {text.lower() for text in table.dialog.locator(".wanted mark").all_inner_texts()} >= {"cooldown"}
    table.hit(table.dialog.get_by_role("link", name="power", exact=True).first)
    expect(table.dialog.locator(".rulebook .wanted .marks b")).to_have_text("P1")
    table.keys("Escape")
    expect(table.dialog.locator(".wanted h4")).to_have_text("Powers")

"""A campaign from an empty browser to its second evening, with a count of the inputs that preparing it takes."""

import json
from contextlib import contextmanager
from functools import partial

import pytest

from engine.analysis import balance
from engine.formats import backups
from engine.kernel.game import GAMES, TITLES
from tests.browser.table import expect
from tests.campaigns import everything, go_to, look_at, names, select
from tests.generated_dungeons import donjon, one_page

HEROES = {"Ash": "Fighter", "Bo": "Rogue", "Cy": "Cleric", "Di": "Wizard"}
UPPER, LOWER = "The Newt Warren", "Cellar of the Salt Abbot"
# Each floor's file, and the square of each of its fights.
FLOORS = ((donjon(), [(13, 5), (23, 7)]), (one_page(), [(9, 10)]))
MONSTERS = ("Orc", "Black Bear", "Ghoul")


@contextmanager
def counting(table):
    """Yield a list that gains an item for each tap, key, drop and filled field. A choice from a list is two taps."""
    inputs, weights = [], {"hit": 1, "tap": 1, "keys": 1, "give": 1, "fill": 1, "choose": 2}

    def counted(name, *arguments):
        inputs.extend([name] * weights[name])
        getattr(type(table), name)(table, *arguments)

    vars(table).update({name: partial(counted, name) for name in weights})
    yield inputs
    for name in weights:
        delattr(table, name)


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    """On the stand-in, Balance answers after a few fights. How well it answers is tested in tests/engine."""
    for name, fights in {"_FIRST": 2, "_LEAST": 2, "_MOST": 2, "BUDGET": 4}.items():
        monkeypatch.setattr(balance, name, fights)


def found_campaign(gm, game):
    gm.menu("New encounter")
    gm.press("New campaign")
    gm.fill("The campaign is called", "Barrows")
    gm.press(TITLES[game])
    if game == "any-game":
        gm.hit(gm.dialog.locator(".item").filter(has=gm.page.get_by_text("Fifth edition", exact=True)))
    gm.press("Create")
    for name, calling in HEROES.items():
        gm.press("New hero" if game == "any-game" else "New sheet")
        gm.fill("Name", name)
        if game == "any-game" and calling != "Fighter":
            gm.choose("Class", calling)
        gm.hit(gm.dialog.locator("button[type=submit]"))
    gm.press("Done")


def add_fight(gm, foe, square):
    gm.press("Add creatures")
    if not gm.button(f"Add 1 {foe}").count():
        gm.fill("Search the library", foe)
    gm.press(f"Add 1 {foe}", "Done")
    if not gm.shows(square):
        gm.press("Fit the mat")
    gm.tap(square)
    if not gm.page.locator(".selection").count():
        gm.hit(gm.chip(foe))
    gm.press("Group", "Save", "Balance")
    offers = gm.page.locator("button.line-up")
    expect(offers.first).to_be_visible(timeout=900_000)
    gm.hit(offers.first)


def prepare(gm, game, floors=FLOORS, monsters=MONSTERS):
    """Prepare the campaign, and return how many inputs that took. The party is left on the upper floor."""
    starters = sorted((each for each in GAMES[game].forms.starters if each.size < 3), key=lambda sheet: -sheet.hp)
    foes, upper = iter(monsters if game == "any-game" else [sheet.name for sheet in starters]), ""
    with counting(gm) as inputs:
        found_campaign(gm, game)
        for document, squares in floors:
            gm.give("dungeon.json", json.dumps(document).encode())
            gm.press("Import")
            upper = upper or gm.page.locator("h1").inner_text()
            for square in squares:
                add_fight(gm, next(foes), square)
        go_to(gm, upper)
        gm.keys("Escape")
    return len(inputs)


def walk(table, hero, square):
    table.keys("Escape")
    table.drag(table.at(hero), square)
    if table.button("Allow anyway").count():
        table.press("Allow anyway")


def win(table):
    table.press("Start the fight")
    state = table.fight().state
    for foe in (unit.name for unit in state.fighters() if unit.side == "foes"):
        table.keys("Escape")
        table.hit(table.chip(foe))
        table.fill("Amount", "999")
        table.press("Damage")
    table.keys("Escape")
    table.press("End the fight", "Close", "Explore")


def take_stairs(table, hero, way, to):
    stairs = next(each for each in table.fight().state.stairs if each.link and each.way == way)
    walk(table, hero, stairs.at)
    table.press(f"Go {way} to {to}")
    expect(table.page.locator("h1")).to_have_text(to)


def meet(table, hero):
    state = table.fight().state
    foe = next(unit for unit in state.units.values() if unit.waits and unit.hp)
    taken = state.board.solid | state.board.grid.of_squares(at for u in state.units.values() for at in u.squares())
    walk(table, hero, state.board.grid.nearest(state.board.grid.all & ~taken, foe.at))


def carry(source, to):
    to.give("all.inchmat.json", everything(source))
    to.keys("Escape")


def play(home, away, upper=UPPER, lower=LOWER):
    """Play two evenings, the second in another browser, and return the journal as the first browser then saves it."""
    screen = home.players()
    home.press("Explore")
    screen.heard(home)
    assert names(screen) == list(HEROES) and not screen.page.locator("[data-secret], [data-pin]").count()
    meet(home, "Ash")
    win(home)
    take_stairs(home, "Ash", "down", lower)
    screen.heard(home)
    assert {name: screen.at(name) for name in names(screen)} == {name: home.at(name) for name in HEROES}
    home.press("Rest", "Long rest", "Take a long rest", "Done")
    home.menu("Journal")
    home.press("New evening", "Close")

    carry(home, away)
    look_at(away, lower)
    select(away, "Ash")
    away.press("Sheet", "Level and picks")
    away.fill("Name", "Ashen")
    away.fill("Level", "2")
    away.press("Save")
    meet(away, "Bo")
    win(away)
    take_stairs(away, "Bo", "up", upper)
    carry(away, home)

    expect(home.page.locator("h1")).to_have_text(upper)
    home.menu("Journal")
    journal = home.download("Save as Markdown").decode()
    home.press("Close")
    return journal


@pytest.mark.parametrize("game", ["mage-wars", "entwined"])
def test_it_is_prepared_in_few_inputs_in_either_game(visit, game):
    table = visit("?")
    assert prepare(table, game) <= 54
    fights = [each.state for each in backups.read(everything(table)).fights if each.state.campaign]
    assert sorted(len({unit.group for unit in each.units.values()} - {None}) for each in fights) == [1, 2]


def test_it_is_prepared_and_played_over_two_evenings_in_two_browsers(visit):
    home, away = visit("?"), visit("?")
    inputs = prepare(home, "any-game")
    journal = play(home, away)
    kept = backups.read(everything(home))
    assert sorted(each.state.name for each in kept.fights if each.state.campaign) == [LOWER, UPPER]
    (campaign,) = kept.campaigns
    levels = {hero.name: hero.sheet.hero.level for hero in campaign.party()}
    assert levels == {"Ashen": 2, "Bo": 1, "Cy": 1, "Di": 1} and [n for n in names(home) if n in levels] == list(levels)
    first, second = journal.split("## Evening 2")
    assert "two orcs" in first and f"went on to “{LOWER}”" in first and "long rest" in first
    assert "Ash is now called Ashen. Ashen reached level 2." in second
    assert "ghoul" in second and "bear" not in journal.lower()
    assert inputs <= 64

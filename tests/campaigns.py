"""What a GM does in a campaign, for tests on the stand-in and in Chromium."""

import lxml.html

import engine
from engine.formats import backups
from tests.support import arena


def founded(visit, **how):
    """Open the campaign Barrows, whose encounter Road has the heroes A and Bo, and an orc."""
    places = {"A": ("party", (0, 0)), "Bo": ("party", (0, 2)), "Orc": ("foes", (6, 0))}
    units = {name.lower(): (engine.mage_wars.Sheet(name, av=0, dv=0), *place) for name, place in places.items()}
    table = visit(arena("mage-wars", **units).renamed("Road"), **how)
    table.menu("Go to…")
    table.press("Start a campaign")
    table.fill("A new campaign called", "Barrows")
    table.press("OK", "Close")
    return table


def names(table):
    return sorted((unit["name"] for unit in table.units()), key=str.casefold)


def _choose(table, kind, name):
    table.hit(table.dialog.locator(kind).filter(has=table.page.get_by_text(name, exact=True)))


def go_on(table):
    table.menu("Go to…")
    table.press("Go on")


def go_to(table, name, rested=False):
    table.menu("Go to…")
    if rested:
        table.dialog.get_by_label("Take a long rest first").check()
    _choose(table, ".destination", name)
    if rested and table.button("Close").count():
        # What a campaign's rest did is shown.
        table.press("Close")


def look_at(table, name):
    table.menu("Encounters")
    _choose(table, ".item", name)


def listing(table):
    """The names of the encounters, by the heading that they are listed under."""
    table.menu("Encounters")
    sections = lxml.html.fromstring(table.dialog.inner_html()).iter("section")
    found = [(each.findtext(".//h3"), sorted(name.text for name in each.iter("b"))) for each in sections]
    table.press("Close")
    return dict(found)


def select(table, name):
    table.keys("Escape")
    table.hit(table.unit(name))
    if table.button(f"Select {name}").count():
        # A tap picks up the hero who leads, or whose turn it is.
        table.press(f"Select {name}")


def hurt(table, name, amount):
    select(table, name)
    table.fill("Amount", str(amount))
    table.press("Damage")
    table.keys("Escape")


def edit_hero(table, name, **fields):
    select(table, name)
    table.press("Sheet", "Edit sheet")
    for label, text in fields.items():
        table.fill(label, text)
    table.press("Save")
    table.keys("Escape")


def presence(table, name, word):
    table.menu("Party")
    table.hit(table.dialog.locator(f"[aria-label='{name}'] button").filter(has=table.page.get_by_text(word)))
    table.press("Done")


def everything(table):
    data = table.download("Menu", "Export everything")
    return data


def sheets(table):
    return sorted((sheet.name, sheet.hp) for sheet in backups.read(everything(table)).sheets)

"""A GM and four phones play each game to its end, and explore the dungeon. It takes minutes, so CI leaves it out."""

import pytest

from tests.browser.playing import gap
from tests.browser.table import expect


def seat_four(room, gm):
    """With fewer units than that, the last only watches."""
    room.invite(gm)
    party = [unit["name"] for unit in gm.units() if unit["side"] == "party"]
    phones = [room.phone(gm, f"Player {number + 1}", *party[number::4]) for number in range(4)]
    return phones, {name: phones[number % 4] for number, name in enumerate(party)}


def agree(gm, phones):
    """Every phone comes to show the party where the GM has it."""
    for phone in phones:
        expect(phone.page.locator("[data-link]")).to_have_attribute("data-link", "connected", timeout=40_000)
        for unit in gm.units():
            for name, value in zip(("x", "y", "hp"), (*unit["at"], unit["hp"]), strict=True):
                if unit["side"] == "party":
                    expect(phone.unit(unit["name"])).to_have_attribute(f"data-{name}", str(value), timeout=40_000)


def answered(phone):
    expect(phone.page.locator("[data-link]")).to_have_attribute("data-link", "connected")


def walk(phone, name, towards):
    phone.keys("m")
    x, y = phone.at(name)
    lit = phone.lit() or {(x, y)}
    goal = min(lit, key=lambda at: (towards(at), at != (x, y), at))
    phone.keys("Escape", "0")
    if goal != (x, y):
        phone.drag((x, y), goal)
        answered(phone)


def take_turn(phone, name):
    expect(phone.page.locator(".who h2")).to_have_text(name)
    if phone.offer("Begin").count():
        phone.act("Begin")
        answered(phone)
    own, foes = next(u for u in phone.units() if u["name"] == name), phone.page.locator("[data-side=foes]:not(.down)")
    standing = {each.get_attribute("data-name") for each in foes.all()}
    if foes := [unit for unit in phone.units() if unit["name"] in standing]:
        walk(phone, name, lambda at: min(gap(own, at, foe) for foe in foes))
    weapon, target = phone.page.locator(".offer:not(.spent)[data-key='1']"), phone.page.locator(".target:not(.spent)")
    while weapon.count() and phone.actor() == name:
        phone.hit(weapon)
        if not target.count():
            phone.keys("Escape")
            break
        phone.hit(target.first)
        answered(phone)
        if phone.button("Do it").count():
            break
    if phone.button("End turn").count() and phone.actor() == name:
        phone.press("End turn")
        answered(phone)


def fight(gm, phones, holders):
    for turn in range(400):
        if gm.page.locator(".banner").count():
            break
        if turn == 3:
            phones[0].page.reload()
            phones[0].ready()
        if turn == 6:
            gm.reload()
            gm.page.get_by_role("button", name="Players: 4 connected").wait_for()
        agree(gm, phones[: 4 if turn in (3, 6) else 0])
        if (name := gm.actor()) in holders:
            take_turn(holders[name], name)
        else:
            gm.keys("b")
    expect(gm.page.locator(".banner")).to_contain_text(" win")
    agree(gm, phones)
    for phone in phones:
        expect(phone.page.locator(".banner")).to_contain_text(" win")


@pytest.mark.parametrize("sample", ["mage-wars", "entwined", "any-game"])
def test_four_phones_finish_a_fight(room, sample):
    gm = room.gm(sample)
    fight(gm, *seat_four(room, gm))


def test_four_phones_explore_the_dungeon(room):
    gm = room.gm("dungeon")
    secrets = [each["data-secret"] for each in gm.attributes("[data-secret]")]
    phones, holders = seat_four(room, gm)

    def lead(name, *squares):
        for square in squares:
            phone = holders[name]
            phone.keys("w", "m")
            for own, wanted, less, more in zip(phone.at(name), square, ("Left", "Up"), ("Right", "Down"), strict=True):
                phone.keys(*[f"Arrow{less if wanted < own else more}"] * abs(wanted - own))
            phone.keys("Enter")
            answered(phone)

    def try_door(name, x, y):
        phone = holders[name]
        phone.keys("w")
        phone.page.touchscreen.tap(*phone.point((x - 0.5, y - 0.5)))
        answered(phone)

    for name, square in (("Maelis", (4, 12)), ("Brother Oswin", (4, 14)), ("Sir Aldric", (6, 13))):
        lead(name, square)
    try_door("Sir Aldric", 7, 13.5)
    lead("Sir Aldric", (11, 13))
    lead("Kestrel", (5, 13))
    expect(holders["Kestrel"].alert).to_contain_text("the GM has something to decide")
    assert not [secret for secret in secrets for phone in phones if secret in phone.page.inner_html("#app")]
    gm.keys("Escape", "y")
    fight(gm, phones, holders)
    gm.press("Explore on")
    scout = next(unit["name"] for unit in gm.units() if unit["side"] == "party" and unit["hp"])
    agree(gm, phones)
    for square in ((17, 13), (20, 13)):
        lead(scout, square)
    try_door(scout, 21, 13.5)
    for table in (gm, *phones):
        expect(table.log).to_contain_text("The door is locked.")

"""Three rounds of the Fifth edition from an empty table, with two heroes on phones and every die a real one."""

import re

from engine import dice
from tests.browser.table import expect

HEROES = {"Bron": "Fighter", "Vex": "Rogue", "Ilse": "Cleric", "Orin": "Wizard"}
SQUARES = {
    **{"Bron": (6, 7), "Vex": (7, 8), "Ilse": (5, 8), "Orin": (7, 5), "Wolf 1": (11, 5), "Wolf 2": (11, 7)},
    **{"Goblin 1": (14, 8), "Goblin 2": (14, 6), "Ghoul": (12, 10), "Troll": (13, 11), "Young Green Dragon": (21, 3)},
}
DRAGON = "Young Green Dragon"
INITIATIVE = {"Ilse": 20, "Wolf": 17, "Goblin": 15, "Bron": 13, "Vex": 9, "Orin": 9, "Ghoul": 7, "Troll": 5, DRAGON: 2}
# What only the GM may know of the foes, unless they show it.
SECRETS = ("Multiattack", "Pack Tactics", "Nimble Escape", "Keen Smell", "136", "recharge", "CR 8")


def set_up(gm):
    gm.press("Menu", "New encounter")
    for choice in ("Any game", "Fifth edition"):
        gm.hit(gm.dialog.get_by_text(choice, exact=True).first)
    gm.press("Create")
    for name, calling in HEROES.items():
        gm.press("New hero")
        gm.fill("Name", name)
        gm.fill("Level", "5") if name == "Bron" else gm.choose("Class", calling)
        gm.press("Add the hero")
    gm.page.locator("#search").fill("2 goblins, 2 wolves, ghoul, troll and young green dragon")
    gm.keys("Enter")
    gm.press("Done")
    for name, square in SQUARES.items():
        if gm.at(name) != square:
            gm.drag(gm.at(name), square)


class Evening:
    """`phones` has a player's table for some heroes. `pause` lets messages between the devices arrive."""

    def __init__(self, gm, phones, pause=lambda: None):
        self.gm, self.phones, self.pause, self.asked = gm, phones, pause, []

    def settle(self, take=(), **d20s):
        """Type each roll and answer each question, wherever it is asked. A d20 shows 10, and other dice their mean."""
        self.asked = []
        for _ in range(400):
            self.pause()
            if any(self._answers(table, take, d20s) for table in (*self.phones.values(), self.gm)):
                continue
            links = [phone.page.locator("[data-link]").get_attribute("data-link") for phone in self.phones.values()]
            if set(links) == {"connected"} and not (self.gm.dialog.is_visible() or _questions(self.gm).count()):
                return
        raise AssertionError(f"The table is still waiting: {self.gm.dialog.all_inner_texts()}")

    def _answers(self, table, take, d20s):
        def face(whose):
            return next((face for name, face in d20s.items() if whose.strip().startswith(name)), 10)

        if table.page.locator("[data-link=sending]").count():
            return True
        if (initiative := table.page.locator("#lobby label:has([data-asking])")).count():
            initiative.locator("input").fill(str(face(initiative.inner_text())))
            table.press("Done")
            return True
        if (row := table.page.locator("dialog[open] li:not(.spent):has([data-asking])")).count():
            how = row.locator("small").inner_text()
            table.type_rolls(face(row.inner_text()) if how.endswith("d20") else int(dice.parse(how).mean))
            return True
        if (request := table.page.locator("#requests .request .primary")).count() and not table.dialog.is_visible():
            table.hit(request)
            return True
        question = _questions(table)
        if not question.count() or question.first.locator(".asked").count():
            return False
        power = re.search(r"may use (.+?)(?: on .+)?$", question.first.locator("h2").inner_text())[1]
        self.asked.append((power, table is not self.gm))
        table.hit(question.first.get_by_role("button", name="Yes" if power in take else "No", exact=True))
        return True

    def turn(self, name):
        """Return the table at which this unit is played, once it is its turn there."""
        table = self.phones.get(name, self.gm)
        expect(table.unit(name)).to_have_attribute("aria-current", "true")
        return table

    def end(self, *names, **dice):
        for name in names:
            self.turn(name).press("End turn")
            self.settle(**dice)

    def act(self, name, power, target=None, **dice):
        self.turn(name).act(power, target)
        self.settle(**dice)

    def move(self, name, square, **dice):
        table = self.turn(name)
        table.keys("0")
        table.drag(table.at(name), square)
        self.settle(**dice)

    def told(self, *lines):
        for line in lines:
            expect(self.gm.log).to_contain_text(line)

    def cast_at(self, name, spell, square, slot=""):
        table = self.turn(name)
        table.keys("0")
        table.act(spell)
        if slot:
            table.press(slot, "Choose a square")
        # A finger's first tap only previews, as a mouse does by passing over.
        table.tap(*[square] * (1 if table is self.gm else 2))


def _questions(table):
    return table.page.locator("#question li")


def start(evening):
    gm = evening.gm
    gm.menu("Settings")
    gm.page.get_by_label("Real dice").check()
    gm.press("Save")
    gm.press("Start")
    evening.settle(**INITIATIVE)


def first_round(evening):
    gm, e = evening.gm, evening
    e.turn("Ilse").act("Bless")
    gm.press("Choose a target")
    for name in ("Bron", "Vex", "Orin"):
        gm.hit(gm.unit(name))
    e.end("Ilse")
    e.move("Wolf 1", (8, 5))
    e.act("Wolf 1", "Bite", "Orin", take=["Shield"])
    assert e.asked == [("Shield", True)] and gm.hp("Orin") == 32
    e.end("Wolf 1")
    e.move("Wolf 2", (7, 7))
    e.act("Wolf 2", "Bite", "Bron", Wolf=18, Bron=1)
    e.told("Bron is prone")
    e.end("Wolf 2")
    e.act("Goblin 1", "Shortbow", "Vex", take=["Uncanny Dodge"], Goblin=18)
    assert e.asked == [("Uncanny Dodge", True)] and gm.hp("Vex") == 36
    e.end("Goblin 1", "Goblin 2")
    e.act("Bron", "Stand up")
    e.act("Bron", "Grapple", "Wolf 2", Bron=15)
    e.told("Wolf 2 is grappled")
    e.act("Bron", "Longsword", "Wolf 2", Bron=1)
    e.told("Bron misses Wolf 2")
    e.end("Bron")
    e.act("Vex", "Rapier", "Wolf 2")
    e.told("Sneak Attack")
    assert gm.hp("Wolf 2") == 0
    e.end("Vex")
    e.move("Orin", (5, 5), take=["Opportunity attack"], Wolf=2)
    assert e.asked == [("Opportunity attack", False)] and gm.at("Orin") == (5, 5)
    e.cast_at("Orin", "Fireball", (14, 9))
    e.settle(Ghoul=19)
    assert [gm.hp(name) for name in ("Goblin 1", "Goblin 2", "Ghoul", "Troll")] == [0, 0, 8, 56]
    e.end("Orin")
    e.move("Ghoul", (8, 9))
    e.act("Ghoul", "Claws", "Vex", Ghoul=18, Vex=1)
    e.told("Vex is paralyzed")
    e.end("Ghoul")
    assert gm.hp("Troll") == 56, "Fire has stopped its regeneration."
    e.move("Troll", (9, 7))
    e.end("Troll")
    e.move(DRAGON, (9, 3))
    e.cast_at(DRAGON, "Poison Breath", (5, 5))
    e.settle(Orin=1)
    assert gm.hp("Orin") == 0
    e.end(DRAGON)


def second_round(evening):
    gm, e = evening.gm, evening
    e.act("Ilse", "Spirit Guardians")
    e.told("Bless ends")
    e.move("Ilse", (6, 6))
    e.end("Ilse")
    assert gm.hp("Wolf 1") == 0, "Its turn began among the guardians."
    before = gm.units()
    e.act("Bron", "Second Wind")
    gm.press("Undo")
    assert gm.units() == before
    # Neither the paralyzed nor the dying have a turn to play: they only roll.
    e.end("Bron", Vex=15, Orin=5)
    e.told("Vex is no longer paralyzed", "Orin fails a death save")
    e.told("Troll regains 10 HP")
    e.move("Troll", (7, 6))
    for attack in ("Claw", "Bite", "Claw"):
        e.act("Troll", attack, "Bron", Troll=2)
    e.end("Troll", DRAGON)


def third_round(evening):
    gm, e = evening.gm, evening
    e.turn("Ilse").act("Healing Word")
    gm.press("level 2 slots", "Choose a target")
    gm.hit(gm.unit("Orin"))
    e.settle()
    assert gm.hp("Orin") > 0
    e.end("Ilse", "Bron", "Vex")
    # Only at level 7 has a wizard a slot above Fireball's own.
    gm.hit(gm.chip("Orin"))
    gm.press("Sheet", "Level and picks")
    gm.fill("Level", "7")
    gm.press("Save")
    gm.keys("Escape", "l")
    e.settle()
    e.act("Orin", "Stand up")
    e.cast_at("Orin", "Fireball", (11, 4), "level 4 slots")
    e.settle()
    e.told("level 4 slots")
    e.end("Orin", "Troll", DRAGON)
    e.told("Round 4")

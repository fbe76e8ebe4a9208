"""Tours of every screen, dialog, panel and question. Each yields a name and the table that then shows it."""

import json

import engine
from engine.commands.groups import SetGroup
from engine.model.units import Group
from tests.browser.table import expect
from tests.browser.writing import write
from tests.engine.test_balance import ORC, RAT, skirmish
from tests.generated_dungeons import one_page
from tests.monsters import MARSH_HOUND
from tests.support import cast, picture
from tests.ui.test_balance import line_ups
from tests.ui.test_choosing_reactions import lair
from tests.ui.test_connection_troubles import alone
from tests.ui.test_floors import DOWN, tower
from tests.ui.test_monsters import fifth, paste
from tests.ui.test_players import invite, join
from tests.ui.test_props import drop
from tests.ui.test_reactions import SWIPE, beside, foes_turn
from tests.ui.test_resting import DICE, KI, SLOTS, weary

ROSTER = b"Creature,PC/NPC,Hit Points,Init,Size,Lair\nAsh,PC,22/30,+2,Medium,\nOoze,NPC,4d6,0,varies,The old mill\n"


def after(table, *steps):
    """Take the steps, as `write` reads them. The screen is named for the last."""
    write(table, *steps)
    return steps[-1], table


def close_all(table):
    for _ in range(8):
        if table.dialog.is_visible():
            table.press("Discard them" if table.button("Discard them").count() else "Close")


def by_name(table, action):
    table.keys("Control+k")
    table.page.locator("#search").fill(action)
    table.keys("Enter")


def each_of(table, *ways):
    """Open each dialog by its steps, such as "Menu / Settings", and close it again."""
    for way in ways:
        yield after(table, *way.split(" / "))
        close_all(table)


def first_visit(visit):
    gm = visit("")
    yield "Welcome", gm
    yield after(gm, "Samples and backups")
    yield from each_of(gm, "Menu", "Prepare", "Table", "Share", "Backups", "Help", "Guide", "Rulebook", "Keys")
    yield from each_of(gm, "Backup settings", "Share a link", "Link for another GM", "Print", "Map and mat")
    yield from each_of(gm, "Menu / Settings", "Menu / New encounter", "Dice box")
    yield from each_of(gm, "Menu / Settings / Conditions and common actions")
    yield after(gm, "Menu", "Find anything")
    close_all(gm)
    yield after(gm, "True size")
    gm.hit(gm.page.locator("#corner button").first)
    yield "Calibration", gm
    yield after(visit(""), "Guided turn")


def mage_wars_fight(visit):
    gm = visit("mage-wars")
    yield "Fight", gm
    gm.hit(gm.page.locator('[data-unit][data-side="foes"]').first)
    yield "A foe selected", gm
    yield after(gm, "More for the selection")
    yield from each_of(gm, "Group", "Effect")
    yield from each_of(gm, "Effect / Make one up")
    yield after(gm, "Sheet")
    yield from each_of(gm, "Side, HP, actions", "Place in order")
    gm.keys("Escape", "Escape", "l", "1")
    yield "Aiming", gm
    gm.keys("1")
    yield "A refusal", gm
    gm.keys("Escape", "Escape", "o")
    yield "All actions", gm
    close_all(gm)
    gm.act("Flourish")
    yield "Flourish", gm
    close_all(gm)
    gm.keys("b", "b", "b")
    yield "Log", gm
    yield after(gm, "Add creatures")
    close_all(gm)
    yield after(gm, "Menu", "End the fight")
    close_all(gm)
    yield "After the fight", gm
    yield from each_of(gm, "Menu / Journal", "Menu / Journal / Edit")


def editors(visit):
    gm = visit("entwined")
    yield "Fight", gm
    gm.act("Stunt")
    yield "Stunt", gm
    close_all(gm)
    gm.keys("s")
    yield "Sheet", gm
    yield after(gm, "Edit sheet")
    yield after(gm, "Slots or charges", "Resistance", "More")
    yield after(gm, "Add a power")
    yield after(gm, "Buff")
    yield after(gm, "Uses", "Costs", "Potion or charge", "Check", "Area", "Add a result", "Summon")
    yield after(gm, "Goblin")
    yield after(gm, "Edit Goblin")
    yield after(gm, "Close", "Close")
    close_all(gm)
    yield from each_of(
        gm, "Edit sheet / Weapon", "Edit sheet / Add a power / Trait", "Edit sheet / Add a power / Routine"
    )


def dungeon(visit):
    gm = visit("dungeon")
    yield "Exploring", gm
    for tool in ("Marker", "Ground", "Walls and doors", "Light and dark", "Fog", "Ruler and templates", "Traps"):
        yield after(gm, tool)
    gm.tap((5, 11))
    yield "A new trap", gm
    close_all(gm)
    yield after(gm, "Move and play", "Notes and secrets")
    gm.tap((7, 8))
    yield "A pin", gm
    yield from each_of(gm, "Add a picture", "Groups")
    gm.keys("l")
    gm.tap((6.5, 13))
    gm.drag((4, 13), (9, 13))
    yield "A group is met", gm
    yield after(gm, "Not now", "Set up")
    by_name(gm, "Choose who fights")
    yield "Who fights", gm


def files(visit):
    gm = visit(fifth())
    yield "An empty mat", gm
    yield after(gm, "Add creatures")
    gm.page.locator("#search").fill("3 gob")
    yield "Bestiary", gm
    yield after(gm, "New hero")
    close_all(gm)
    yield from each_of(gm, "Add creatures / Stat blocks", "Add creatures / New sheet")
    paste(gm, MARSH_HOUND)
    yield "Stat block", gm
    close_all(gm)
    for title, name, data in (
        ("Roster", "friday.csv", ROSTER),
        ("Map picture", "Crypt 20x12.png", picture((1400, 840))),
        ("Generated dungeon", "cellar.json", json.dumps(one_page()).encode()),
        ("A refused file", "empty.json", b""),
    ):
        gm.give(name, data)
        yield title, gm
        close_all(gm)
    drop(gm, (9, 6), "chest.png", picture((128, 64), colour="brown"))
    yield "Dropped picture", gm
    yield after(gm, "Prop")
    yield after(gm, "Add scenery")


def fifth_edition(visit):
    gm = visit("fifth-edition")
    yield "Fight", gm
    gm.keys("s")
    yield "Sheet", gm
    yield from each_of(gm, "Level and picks", "Menu / Settings", "Menu / Settings / Change the rules")
    gm.keys("o")
    yield "All actions", gm
    close_all(gm)
    while gm.actor() != "Thessaly":
        gm.press("End turn")
    gm.act("Fireball")
    gm.keys("l", "ArrowRight", "ArrowRight")
    yield "Aiming an area", gm
    gm.tap(gm.at("Troll"))
    yield "An area in the log", gm


def campaign(visit):
    gm = tower(visit)
    yield from each_of(gm, "Menu / Encounters", "Menu / Encounters / Campaign for Hall", "Party", "Menu / Go to…")
    yield from each_of(gm, "Menu / Encounters / Rename Hall", "Menu / New encounter")
    gm.tap(DOWN)
    yield "Stairs", gm
    gm = visit(weary("any-game", SLOTS, KI, DICE))
    yield after(gm, "Rest")
    yield after(gm, "Take a short rest")


def forecasts(visit):
    gm = visit(skirmish(r=RAT, o=ORC).do(SetGroup(("r", "o"), Group("Den"))))
    gm.press("Forecast")
    expect(gm.page.locator(".verdict")).to_be_visible()
    yield "Forecast", gm
    gm.press("One more")
    expect(gm.page.locator(".verdict")).to_have_count(2)
    yield "What if", gm
    gm.press("Balance the foes")
    line_ups(gm)
    yield "Balance", gm


def questions(visit):
    gm = visit(beside("any-game", SWIPE, "b", "c"))
    gm.drag((1, 1), (0, 1))
    yield "Two reactions", gm
    gm = visit(lair())
    gm.press("End turn")
    yield "Legendary actions", gm
    gm = visit(beside().do(engine.Configure(real_dice=True)))
    gm.drag((1, 1), (2, 1))
    yield "Real dice", gm
    gm = visit(cast("any-game").do(engine.Configure(mat=False)))
    yield "No mat", gm
    gm = visit(cast("any-game").do(engine.Configure(settings=engine.any_game.Settings(order="hand"))))
    yield after(gm, "Start")


def player_screen(visit):
    gm = visit("mage-wars")
    screen = gm.players()
    gm.keys("b", "b")
    screen.heard(gm)
    yield "TV in a fight", screen
    yield after(gm, "Player screen")
    close_all(gm)
    gm.menu("End the fight")
    screen.heard(gm)
    yield "TV after the fight", screen
    write(gm, "Journal", "Show the players")
    screen.heard(gm)
    yield "TV with a recap", screen
    gm = visit("dungeon")
    screen = gm.players()
    yield "TV while exploring", screen
    gm.tap((7, 8))
    gm.press("Show the text")
    screen.heard(gm)
    yield "TV with a handout", screen
    gm.press("Share a link")
    yield "A shared view", gm.again(gm.dialog.locator("textarea").input_value())


def phones(visit):
    gm = visit("entwined")
    yield after(gm, "Invite players")
    gm.press("Make the invitation")
    yield "Invitation", gm
    phone = gm.device(gm.page.locator("a[data-invite]").get_attribute("href"))
    yield "Phone in the lobby", phone
    phone.fill("Your name", "Ann")
    phone.hit(phone.page.locator(f'[data-seat="{gm.actor()}"]'))
    yield "A player knocks", gm
    gm.press("Let in")
    yield "A player is seated", gm
    gm.press("Done")
    yield "Phone in its turn", phone
    yield from each_of(phone, "Menu", "My sheet", "My sheet / Notes")
    yield after(phone, "My sheet", "Propose a change")
    write(phone, "HP: 77", "Send to the GM")
    yield "A proposal arrives", gm
    close_all(phone)
    gm.press("Accept", "End turn")
    yield "Phone waiting", phone
    phone.keys("s")
    yield "Phone's drawer", phone
    write(gm, "Invite players", "End the invitation")
    yield "The invitation ends", gm
    gm.press("End it")
    yield "Phone is turned away", phone


def asked_phones(visit):
    def seated(fight, unit="A"):
        gm = visit(fight)
        return gm, join(gm, invite(gm), unit)

    gm, phone = seated(foes_turn())
    gm.drag((2, 1), (4, 1))
    yield "Phone with a reaction", phone
    yield "GM waits for a phone", gm
    gm, phone = seated(cast("mage-wars").do(engine.Edit("a", real_dice=True)))
    yield "Phone during set-up", phone
    gm.press("Start")
    yield "Phone rolls initiative", phone
    gm, phone = seated(foes_turn().do(engine.Edit("a", real_dice=True)))
    gm.drag((2, 1), (1, 1))
    yield "Phone with real dice", phone
    yield "GM waits for dice", gm
    gm, phone = seated(beside().do(engine.Edit("a", real_dice=True)))
    phone.drag((1, 1), (2, 1))
    yield "Phone rolls its attack", phone
    gm = visit("dungeon")
    phone = join(gm, invite(gm), gm.actor())
    yield "Phone exploring", phone
    gm.tap((7, 8))
    gm.press("Show the text")
    yield "Phone with a handout", phone


def pauses(visit):
    gm = visit("mage-wars")
    screen = gm.players()
    phone = join(gm, invite(gm), gm.actor())
    gm.press("Invite players", "Show on the player screen")
    yield "TV with the invitation", screen
    gm.press("Show on the player screen")
    for switch, name in (("Pause the players", "Phone is paused"), ("Hide the table from them", "Phone is blank")):
        gm.hit(gm.dialog.get_by_label(switch))
        yield name, phone
        gm.hit(gm.dialog.get_by_label(switch))
    gm.press("Done", "Player screen")
    gm.hit(gm.dialog.get_by_label("Blank it"))
    yield "TV is blank", screen
    gm.hit(gm.dialog.get_by_label("Blank it"))
    close_all(gm)
    gm.keys("b", "b")
    write(gm, "Menu", "End the fight", "Journal", "Show the players")
    yield "Phone with a recap", phone


def troubles(visit):
    phone = alone(visit)
    phone.browser.pass_time(18)
    yield "Phone cannot reach the GM", phone
    gm = visit("mage-wars")
    gm.saved()
    yield "Open in another tab", gm.again()
    gm.fill_storage()
    gm.press("End turn")
    yield "Storage is full", gm


TOURS = (
    first_visit, mage_wars_fight, editors, dungeon, files, fifth_edition, campaign, forecasts, questions, player_screen,
    phones, asked_phones, pauses, troubles,
)  # fmt: skip

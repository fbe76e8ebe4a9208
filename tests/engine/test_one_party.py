"""One party for all of a campaign's encounters: its changes, undo, and merging (X18)."""

import random
from itertools import count

import pytest

import engine
from engine.campaign import changes
from engine.campaign.heroes import between_fights, heroes_in
from engine.campaign.merging import merged, stamped
from engine.campaign.visit import Visit
from engine.commands.edit_units import LiftEffect
from engine.formats import backups
from engine.kernel.game import GAMES, TITLES
from engine.kernel.plan import Refused
from engine.model.powers import Counter
from tests.support import arena, module_of

_MARKS = (f"m{number}" for number in count())


class Game:
    """A campaign with the encounters "a" and "b". Ash and Bo are in both, and the party is in "a"."""

    def __init__(self, game="mage-wars"):
        sheet = module_of(game).Sheet
        ash = sheet("Ash", counters=(Counter("Slots", 3),))
        first = arena(
            game, ash=(ash, "party", (0, 0)), bo=(sheet("Bo"), "party", (0, 2)), o=(sheet("Orc"), "foes", (5, 0))
        )
        self.campaign = changes.founded("c", "Barrows", first.state, "a")
        second = changes.begun_in(self.campaign, engine.new_encounter(game))
        self.fights = {"a": engine.Fight.of(first.state.but(campaign="c")), "b": second}

    def visit(self, place):
        return Visit(self.fights[place], self.campaign, place)

    def take(self, visit):
        self.fights[visit.place], self.campaign = visit.recorded, visit.campaign

    def do(self, place, command):
        self.take(self.visit(place).do(command, next(_MARKS)))

    def rewind(self, place, way=-1):
        visit = self.visit(place)
        visit, note = visit.at(visit.beside(way))
        self.take(visit)
        return note

    def unit(self, place, name="Ash"):
        return next(unit for unit in self.visit(place).shown.state.units.values() if unit.name == name)

    def hero(self, name="Ash"):
        return next(member for member in self.campaign.members.values() if member.name == name)

    def hurt(self, place, amount, name="Ash"):
        self.do(place, engine.ChangeHp((self.unit(place, name).id,), -amount))

    def edit(self, place, hero="Ash", **fields):
        unit = self.unit(place, hero)
        self.do(place, engine.Edit(unit.id, unit.sheet.but(**fields)))


@pytest.mark.parametrize("key", TITLES)
def test_a_change_in_one_encounter_holds_in_another_which_is_not_rewritten(key):
    game = Game(key)
    untouched = game.fights["b"]
    game.edit("a", name="Ashen", hp=44)
    game.hurt("a", 4, "Ashen")
    game.do("a", engine.Edit("ash", stock={"Slots": 1}))
    there = game.unit("b", "Ashen")
    assert (there.hp, there.full_hp, there.counters) == (40, 44, {"Slots": 1}) and game.fights["b"] is untouched
    game.do("b", game.visit("a").setting_out())
    assert sorted(unit.name for unit in game.fights["b"].state.units.values()) == ["Ashen", "Bo"]


def test_undo_and_redo_reach_the_campaign_back_through_two_encounters():
    game = Game()
    game.hurt("a", 5)
    game.hurt("b", 7)
    for place, way, hp in (("b", -1, 25), ("a", -1, 30), ("a", 1, 25), ("b", 1, 18)):
        game.rewind(place, way)
        assert game.hero().unit.hp == game.unit("a").hp == game.unit("b").hp == hp


def test_going_through_an_old_history_changes_no_hero_even_where_the_numbers_happen_to_agree():
    game = Game()
    for place, amount in (("a", 10), ("a", 10), ("b", -10)):
        game.hurt(place, amount)
    for way in (-1, -1, 1, 1):
        assert game.rewind("a", way) == "A later change to Ash still holds in the campaign."
        assert game.hero().unit.hp == 20


def test_a_mistaken_edit_of_a_sheet_is_undone_although_the_hero_has_been_hurt_since():
    game = Game()
    game.edit("a", name="Asj")
    game.hurt("b", 3, "Asj")
    assert game.rewind("a") == "Undone in the whole campaign for Ash."
    assert game.unit("b").hp == 27


def test_an_edit_in_a_past_fight_changes_only_what_was_typed():
    game = Game()
    game.do("a", engine.Start())
    game.do("a", engine.Finish())
    game.edit("b", name="Ashen", notes="Knighted")
    game.hurt("b", 9, "Ashen")
    assert game.visit("a").shown is game.fights["a"]
    game.edit("a", hp=35)
    hero = game.hero("Ashen").unit
    assert (hero.hp, hero.full_hp, hero.sheet.notes) == (21, 35, "Knighted")
    game.rewind("a")
    assert (game.hero("Ashen").unit.hp, game.hero("Ashen").unit.full_hp) == (21, 30)


def test_only_what_outlasts_a_fight_is_shared():
    game = Game()
    game.do("a", engine.Start())
    for name, lasts in (("Dazed", "fight"), ("Cursed", "always")):
        game.do("a", engine.AddEffect(("ash",), engine.mage_wars.Effect(name, lasts)))
    assert [effect.name for effect in game.unit("b").effects] == ["Cursed"]
    game.do("b", LiftEffect(game.unit("b").id, 0))
    assert [effect.name for effect in game.unit("a").effects] == ["Dazed"]


def test_a_hero_joins_by_being_added_and_undo_takes_that_back():
    game = Game()
    game.do("a", engine.Add([engine.Recruit(engine.mage_wars.Sheet("Cy"), "party")]))
    for way, party in ((-1, 2), (1, 3)):
        game.rewind("a", way)
        assert len(game.campaign.members) == party
    game.do("b", game.visit("a").setting_out())
    game.hurt("b", 1, "Cy")
    game.rewind("a")
    assert game.hero("Cy").unit.hp == 29


def test_a_hero_who_is_removed_sits_out_only_where_the_party_is_and_is_known_again_by_name():
    game = Game()
    game.hurt("a", 6, "Bo")
    game.do("b", engine.Remove((game.unit("b", "Bo").id,)))
    assert game.hero("Bo").presence == "playing"
    game.hurt("a", 1)
    game.do("a", engine.Remove(("bo",)))
    assert game.hero("Bo").presence == "sitting-out"
    game.do("a", engine.Add([engine.Recruit(engine.mage_wars.Sheet("Bo"), "party")]))
    assert (len(game.campaign.members), game.hero("Bo").presence, game.unit("a", "Bo").hp) == (2, "playing", 24)


def test_the_rules_are_shared_but_not_the_light():
    game = Game("any-game")
    settings = game.fights["a"].state.settings
    game.do("a", engine.Configure(settings=settings.but(cover=True, light="dark")))
    assert game.visit("b").shown.state.settings == settings.but(cover=True)
    game.hurt("b", 1)
    game.rewind("a")
    assert game.visit("b").shown.state.settings == settings


def _anything(game, rng):
    place, roll = rng.choice("ab"), rng.random()
    state = game.visit(place).shown.state
    unit, rules = rng.choice([*state.units.values(), None]), GAMES[state.game]
    if roll < 0.35:
        return game.rewind(place, rng.choice((-1, -1, 1)))
    commands = [
        engine.Start(),
        engine.Finish(),
        game.visit("a" if place == "b" else "b").setting_out(),
        engine.Add([engine.Recruit(rng.choice(rules.forms.starters), "party")]),
    ]
    if unit:
        commands += [
            *[engine.ChangeHp((unit.id,), rng.randint(-12, 8))] * 3,
            engine.Edit(unit.id, unit.sheet.but(hp=rng.randint(5, 60))),
            engine.Edit(unit.id, unit.sheet.but(name=f"Hero{rng.randrange(999)}")),
            engine.Edit(unit.id, side=rng.choice(("party", "foes"))),
            engine.Remove((unit.id,)),
        ]
    try:
        game.do(place, rng.choice(commands))
    except Refused:
        return None


@pytest.mark.parametrize("key", TITLES)
@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_done_every_encounter_that_is_not_past_shows_the_campaigns_heroes(key, seed):
    game, rng = Game(key), random.Random(seed)
    for _ in range(60):
        _anything(game, rng)
        for visit in map(game.visit, "ab"):
            state = visit.shown.state
            identities = [unit.member for unit in state.units.values() if unit.member]
            assert len(set(identities)) == len(identities)
            for hero, unit in () if visit.is_past else heroes_in(state).items():
                assert (
                    hero not in game.campaign.members or between_fights(unit, key) == game.campaign.members[hero].unit
                )
    backup = backups.read(backups.write(map(engine.save, game.fights.values()), campaigns=[game.campaign]))
    assert (backup.fights, backup.campaigns) == (tuple(game.fights.values()), (game.campaign,))


@pytest.mark.parametrize("seed", range(6))
def test_copies_that_are_merged_in_any_order_agree_and_then_stay_as_they_are(seed):
    games, rng = [Game() for _ in range(3)], random.Random(seed)
    for turn in range(50):
        game, other = rng.sample(games, 2)
        before = game.campaign
        if rng.random() < 0.2:
            game.campaign = merged(before, other.campaign).campaign
        else:
            _anything(game, rng)
            # The clocks disagree.
            game.campaign = stamped(before, game.campaign, f"w{games.index(game)}", turn + 500 * games.index(game))
    first, second, _ = (game.campaign for game in games)
    both = merged(first, second).campaign
    assert both == merged(second, first).campaign == merged(second, both).campaign
    assert merged(both, first) == (both, [])
    backups.read(backups.write(campaigns=[both]))


def test_what_two_copies_each_added_to_a_sheet_is_all_kept():
    home, away, start = Game(), Game(), Game().campaign
    for game, name in ((home, "Arrows"), (away, "Potions")):
        game.edit("a", counters=(*game.unit("a").sheet.counters, Counter(name, 2)))
        game.campaign = stamped(start, game.campaign, name, 1)
    home.campaign, set_aside = merged(home.campaign, away.campaign)
    assert home.hero().unit.counters.keys() == {"Slots", "Arrows", "Potions"} and not set_aside
    assert merged(away.campaign, home.campaign).campaign == home.campaign


@pytest.mark.parametrize(
    ("old", "new"), [(b'"game":"mage-wars"', b'"game":"entwined"'), (b'"hp":30,"status', b'"hp":99,"status')]
)
def test_a_damaged_campaign_is_refused_in_words(old, new):
    with pytest.raises(engine.BadInput, match="A campaign is damaged"):
        backups.read(backups.write(campaigns=[Game().campaign]).replace(old, new))


def test_a_speed_from_one_copy_keeps_its_length_in_the_unit_of_the_other():
    home, away, start = Game("any-game"), Game("any-game"), Game("any-game").campaign
    home.do("a", engine.Configure(settings=start.settings.but(unit="metres", square=1.5)))
    away.edit("a", speed=40)
    home.campaign = merged(stamped(start, home.campaign, "h", 1), stamped(start, away.campaign, "w", 2)).campaign
    assert (home.hero().unit.sheet.speed, home.hero().unit.sheet.unit) == (12, "metres")


def test_lists_that_together_pass_a_limit_are_not_joined():
    home, away, start = Game(), Game(), Game().campaign
    for game, name, time in ((home, "Arrows", 1), (away, "Potions", 2)):
        game.edit("a", counters=tuple(Counter(f"{name} {number}") for number in range(30)))
        game.campaign = stamped(start, game.campaign, name, time)
    home.campaign, set_aside = merged(home.campaign, away.campaign)
    assert "Potions 0" in home.hero().unit.counters and set_aside[-1].counters[0].name == "Arrows 0"
    backups.read(backups.write(campaigns=[home.campaign]))


def test_an_effect_that_lasts_until_a_long_rest_goes_with_its_hero():
    game = Game()
    game.do("a", engine.AddEffect((game.unit("a").id,), engine.mage_wars.Effect("Drained", "day")))
    assert [effect.name for effect in game.hero().unit.effects] == ["Drained"]

"""The journal: what its recap tells, what it keeps from players, and how it is edited, merged and saved."""

import random
import re

import pytest

import engine
from engine.commands.configuring import RollDice
from engine.commands.edit_units import ChangeHp, Edit, Hide
from engine.commands.exploring import Explore, Rest
from engine.commands.order import Finish, Start
from engine.commands.powers import Use
from engine.commands.props import PutProp, SetSecret
from engine.journal import writing
from engine.journal.keeping import LONGEST_BREAK, after_step, after_undo, with_new_evening
from engine.journal.markdown import markdown
from engine.journal.recap import recaps
from engine.journal.record import Happening, Journal, Stamp
from engine.journal.sentences import sentences
from engine.journal.showing import show_recap
from engine.kernel.plan import Refused
from engine.model.powers import Cost, Counter
from engine.model.props import Pin
from engine.powers import Heal, Power
from engine.records.codec import decode, encode
from engine.seats.snapshot import snapshot_of
from engine.systems.any_game.hero import Hero
from tests import generated_evenings
from tests.support import arena, module_of

GAMES = ["mage-wars", "entwined", "any-game"]
HEROES, FOES = ("Ash", "Bea"), ("Snik", "Wolf 1", "Wolf 2")


class Evenings:
    """A GM's page without the page: each step goes into the journal, a minute after the last."""

    def __init__(self, fight):
        self.journal, self.now, self.place, self.fight = Journal(), 1e12, "mill", fight

    @property
    def stamp(self):
        self.now += 60_000
        return Stamp("here", self.now)

    def do(self, *commands, is_seen=True):
        for command in commands:
            before, self.fight = self.fight.state, self.fight.do(command, force=True)
            moment = self.fight.moments[self.fight.cursor]
            self.journal = after_step(self.journal, self.place, before, moment, self.stamp, command, is_seen)
        return self

    def go(self, steps):
        before, self.fight = self.fight.state, self.fight.at(self.fight.cursor + steps)
        self.journal = after_undo(self.journal, self.place, before, self.fight, self.stamp)

    def write(self, edit, *arguments):
        self.journal = edit(*arguments, self.journal, self.stamp)

    def rewrite(self, change):
        stop = self.recap.stops()[-1]
        self.write(writing.with_rewrite, self.recap.evening.key, stop, change(stop.text))

    @property
    def recap(self):
        return recaps(self.journal)[-1]

    def told(self, names=False):
        return "\n".join(self.recap.paragraphs(names)) if self.journal.evenings else ""


def mill(game="any-game", name="The old mill"):
    drink = Power("Drink", aim="self", costs=(Cost("potions"),), results=(Heal("1"),))
    sheet = module_of(game).Sheet
    own = {"counters": (Counter("potions", 3), Counter("gold", 0)), "repertoire": (drink,)}
    units = {each.lower(): (sheet(each, **own), "party", (0, row)) for row, each in enumerate(HEROES)}
    units |= {each.lower(): (sheet(each), "foes", (5, row)) for row, each in enumerate(FOES)}
    return arena(game, **units).renamed(name)


def drop(*names):
    return ChangeHp(tuple(name.lower() for name in names), -999)


def won(game="any-game"):
    return Evenings(mill(game)).do(Start(), drop("Bea"), drop(*FOES), Finish())


@pytest.mark.parametrize("game", GAMES)
def test_an_evening_reads_as_a_gm_would_tell_it(game):
    play = won(game).do(Explore(), Use("ash", "Drink"), Edit("ash", stock={"potions": 2, "gold": 50}))
    play.do(PutProp(Pin((1, 1), "Altar", "Hides a key")), SetSecret("pin", 0), Rest(short=True))
    assert play.told(names=True) == (
        "The evening began at “The old mill”. The party fought Snik and two wolves. All of them fell. Bea went down. "
        "The party won in one round.\n"
        "The party found “Altar”. Ash gained 50 gold, and spent 1 potion. The party took a short rest."
    )


def test_preparing_is_no_part_of_it():
    play = Evenings(mill()).do(
        drop("Snik"), Edit("ash", stock={"gold": 9}), PutProp(Pin((1, 1), "Altar", secret=False))
    )
    assert play.journal == Journal()


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Orc", "an orc. The orc fell"),
        ("Dire Wolf", "a dire wolf. The dire wolf fell"),
        ("Swarm of Bats", "a swarm of bats. The swarm of bats fell"),
        ("Cultist of Orcus", "a cultist of Orcus. The cultist of Orcus fell"),
        ("Old Vesna", "Old Vesna. Old Vesna fell"),
        ("Grubb the Ogre", "Grubb the Ogre. Grubb the Ogre fell"),
    ],
)
def test_a_kind_of_foe_has_an_article_and_a_name_has_none(name, told):
    sheet = engine.any_game.Sheet
    fight = arena("any-game", a=(sheet("Raven"), "party", (0, 0)), b=(sheet(name), "foes", (3, 0)))
    assert Evenings(fight).do(Start(), drop("b")).told().startswith(f"The party fought {told}.")


def test_what_heroes_gain_between_evenings_opens_the_next_and_names_no_map_that_was_only_prepared():
    play = won()
    home = play.fight
    play.now += 3 * LONGEST_BREAK
    ash = play.fight.state.units["ash"].sheet.but(hero=Hero(3))
    play.place, play.fight = "lair", mill(name="The traitor's ambush").do(Edit("ash", ash))
    play.do(Edit("ash", ash.but(name="Ahs")), Edit("ash", ash.but(name="Ashen", hero=Hero(4))))
    play.do(Edit("bea", stock={"gold": 9}), Rest())
    play.now += 3 * LONGEST_BREAK
    play.place, play.fight = "mill", home
    play.do(Explore())
    assert play.recap.title == "Evening 2" and play.told(names=True) == (
        "The evening began at “The old mill”. Bea gained 9 gold. Ash is now called Ashen. Ashen reached level 4. "
        "The party took a long rest."
    )


def test_of_play_behind_blank_screens_only_what_is_there_to_see_afterwards_is_told():
    play = Evenings(mill()).do(Explore())
    play.do(Start(), drop("Bea"), Hide(("snik",)), is_seen=False)
    assert not play.told()
    assert play.do(drop("Wolf 1")).told() == "The party fought two wolves. A wolf fell. Bea went down."


@pytest.mark.parametrize("is_end_seen", [False, True])
def test_a_fight_that_is_won_behind_blank_screens_is_told_without_its_secrets(is_end_seen):
    play = Evenings(mill()).do(Explore())
    play.do(PutProp(Pin((1, 1), "Altar", secret=False)), Start(), Hide(("snik",)), drop("Snik"), is_seen=False)
    play.do(drop("Bea"), drop("Wolf 1"), drop("Wolf 2"), SetSecret("pin", 0, True), is_seen=False)
    play.do(Finish(), Explore(), is_seen=is_end_seen)
    assert play.told() == "The party fought two wolves. Both of them fell. Bea went down. The party won in one round."
    play.go(-4)
    assert not play.told()


def test_a_fight_that_is_called_off_at_once_behind_blank_screens_is_not_told():
    assert not Evenings(mill()).do(Explore()).do(Start(), Finish(), is_seen=False).told()


def test_undo_in_one_copy_of_an_encounter_leaves_the_lines_of_the_other():
    play = Evenings(mill())
    copy = play.fight
    played = play.do(Start(), drop("Snik"), drop("Bea")).fight
    play.go(-1)
    played, told, play.fight = play.fight, play.told(), copy
    play.do(Start(), drop("Wolf 1"), Edit("ash", hp=1))
    play.go(-3)
    assert play.told() == told
    play.fight = played
    play.go(1)
    assert play.told() == f"{told} Bea went down."


def test_undo_takes_back_a_step_to_which_the_dice_tray_has_added_a_line():
    play = Evenings(mill()).do(Start(), drop("Snik"))
    play.fight = engine.load(engine.save(play.fight.aside(RollDice("1d6"), 1)))
    play.go(-1)
    assert "fell" not in play.told()


def test_joined_evenings_stay_joined_through_a_merge_and_lose_no_word():
    play = won()
    play.journal = with_new_evening(play.journal, play.stamp.now)
    play.do(Explore(), Rest()).rewrite(lambda text: f"{text} It rained.")
    backup, late = play.journal, play.recap.evening.key
    play.write(writing.joined_to_the_one_before, late)
    play.journal = play.journal.merged(backup)
    assert len(recaps(play.journal)) == 1
    assert "fought Snik" in play.told() and play.told().endswith("The party took a long rest.\nIt rained.")
    elsewhere = writing.with_notes(late, "Bring snacks.", backup, Stamp("there", 1))
    assert "Bring snacks." in markdown("Us", play.journal.merged(elsewhere), str, True, True)


def test_undo_takes_it_back_and_redo_brings_it_again():
    play = won()
    whole = play.told()
    play.go(-3)
    assert play.told() == "The party fought Snik and two wolves."
    play.go(3)
    assert play.told() == whole
    play.go(-3)
    play.do(drop("Wolf 1"), Finish())
    assert play.told() == "The party fought Snik and two wolves. A wolf fell. The fight broke off in round one."


def test_a_step_that_is_undone_and_taken_again_is_kept_once():
    play = won()
    play.go(-3)
    told, sizes = play.do(drop("Wolf 1")).told(), set()
    for _ in range(3):
        play.go(-1)
        assert play.told() != told and play.do(drop("Wolf 1")).told() == told
        sizes.add(len(play.journal.trails["mill"].happenings))
    assert len(sizes) == 1


def test_it_reaches_further_back_than_undo():
    play = won().do(*(Edit("ash", hp=1 + count % 2) for count in range(105)))
    assert play.fight.moments[0].state.phase == "ended" and "fought Snik" in play.told()


def test_it_spans_encounters_and_tells_players_no_name_of_one():
    play = won()
    home = play.fight
    play.place, play.fight = "lair", mill(name="The traitor's ambush")
    play.do(Start())
    play.place, play.fight = "mill", home
    play.do(Explore())
    assert re.findall(r"(?:began at|went \w+ to) “[^”]+", play.told(names=True)) == [
        "began at “The old mill",
        "went on to “The traitor's ambush",
        "went back to “The old mill",
    ]
    assert "The party moved on. The party fought" in play.told() and not re.search("mill|traitor", play.told())


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_an_evening_ends_with_a_long_break_or_when_the_gm_says(by_the_gm):
    play = Evenings(mill()).do(Start())
    if by_the_gm:
        play.journal = with_new_evening(with_new_evening(play.journal, play.stamp.now), play.stamp.now)
    else:
        play.now += LONGEST_BREAK
    play.do(drop("Snik"))
    first, second = recaps(play.journal)
    assert list(first.paragraphs(False)) == ["The party fought Snik and two wolves."]
    assert (second.title, play.told()) == ("Evening 2", "The party fought on against Snik and two wolves. Snik fell.")


def test_an_edit_stays_while_the_rest_follows_play():
    play = Evenings(mill()).do(Start(), drop("Snik"))
    play.rewrite(lambda text: "It rained. " + text.replace("The party fought Snik and two wolves.", "Wolves came!"))
    play.do(drop("Wolf 1"), drop("Bea"))
    assert play.told() == "It rained. Wolves came! Snik and a wolf fell. Bea went down."
    play.go(-3)
    assert play.told() == "It rained. Wolves came!"
    play.go(-1)
    assert play.told() == "It rained. Wolves came!"


def test_a_sentence_that_is_struck_out_stays_out():
    play = won()
    play.rewrite(lambda text: text.replace(" Bea went down.", ""))
    play.do(Explore(), Rest())
    assert "Bea" not in play.told() and play.told().endswith("round.\nThe party took a long rest.")


def test_two_browsers_lose_nothing_of_each_other():
    play = won()
    play.write(writing.with_notes, "", "The miller lies.")
    shared = play.journal
    away = writing.with_notes("", "The miller lies.\nHis wife knows.", shared, Stamp("there", 1))
    assert shared.merged(away) == away == away.merged(shared)
    play.write(writing.with_notes, "", "The miller lies.\nThe well is dry.")
    play.go(-4)
    both = play.journal.merged(away)
    assert both == away.merged(play.journal) == both.merged(away) == decode(Journal, encode(both))
    assert sorted(both.notes.text.splitlines()) == ["His wife knows.", "The miller lies.", "The well is dry."]
    assert not recaps(both)[-1].happenings


def test_markdown_keeps_text_as_text_and_notes_from_players():
    play = Evenings(mill(name="<b>[x](y)</b>")).do(Start())
    key = play.recap.evening.key
    play.write(writing.with_notes, key, "# Secret\n- one\n1. two\n    *three* https://a.b")
    play.write(writing.with_title, key, "A_b_")
    own, theirs = (markdown("Us", play.journal, lambda _: "Friday", each, each) for each in (True, False))
    assert "\\<b\\>\\[x\\](y)\\</b\\>" in own
    assert own.endswith("\\# Secret  \n\\- one  \n1\\. two  \n\\*three\\* https\\://a.b\n")
    assert theirs == "# Us\n\n## A\\_b\\_\n\n*Friday*\n\nThe party fought Snik and two wolves.\n"


def test_a_hidden_foe_is_told_of_only_once_it_is_seen():
    play = Evenings(mill().do(Hide(("snik",)))).do(Start(), drop("Snik"))
    assert play.told() == "The party fought two wolves."


def test_a_pin_under_fog_is_found_only_once_the_fog_lifts():
    play = Evenings(mill().do(engine.SetFog("painted")).do(PutProp(Pin((9, 9), "Altar", secret=False)))).do(Explore())
    assert not play.told()
    assert play.do(engine.SetFog("off")).told() == "The party found “Altar”."


def _marked(fight):
    """Give each thing that has a name one that nothing else has."""
    state = fight.state
    units = {
        key: unit.but(sheet=unit.sheet.but(name=f"Zq{'abcdefghijklmnopqrstuvwxyz'[index % 26] * (1 + index // 26)}q"))
        for index, (key, unit) in enumerate(state.units.items())
    }
    pins = tuple(
        Pin(unit.at, f"Zqpin{n}q", "Zqtextq", number=n, secret=n % 3 == 0)
        for n, unit in enumerate(units.values(), 1)
        if unit.at
    )
    traps = tuple(trap.but(name=f"Zqtrap{n}q", note="Zqnoteq") for n, trap in enumerate(state.traps))
    return engine.Fight.of(state.but(name="Zqplaceq", units=units, pins=pins, traps=traps, provisional=()))


@pytest.mark.parametrize("seed", range(12))
def test_players_are_shown_only_what_they_have_seen_and_undo_leaves_no_trace(seed):
    rng = random.Random(seed)
    play = Evenings(_marked(generated_evenings.dungeon(rng)))
    play.write(writing.with_notes, "", "Zqminutesq")
    # For each moment of the history: the names that players had been sent by then, and the recap.
    history = [(set(), "")]
    for _ in range(40):
        if rng.random() < 0.1 and play.fight.can_undo:
            play.go(-1)
            history.pop()
            assert play.told() == history[-1][1]
            continue
        try:
            play.do(generated_evenings.command(rng, play.fight.state))
        except (Refused, engine.RollNeeded, engine.AnswerNeeded):
            continue
        sent = "" if play.fight.state.phase == "setup" else repr(encode(snapshot_of(play.fight)))
        history.append((history[-1][0] | set(re.findall(r"Zq\w+?q(?!q)", sent)), play.told()))
        shown = show_recap(play.recap).recap.text if play.told() else ""
        saved = markdown("Journal", play.journal, str, notes=False, names_places=False)
        assert set(re.findall(r"Zq\w+?q(?!q)", shown + saved)) <= history[-1][0]


def test_playing_an_older_version_of_an_encounter_keeps_what_the_other_version_told():
    sheet = module_of("mage-wars").Sheet
    start = arena("mage-wars", a=(sheet("Ash"), "party", (0, 0)), b=(sheet("Snik"), "foes", (3, 0)))
    evenings = Evenings(start).do(Start(), ChangeHp(("a",), -1), ChangeHp(("b",), -99))
    told = evenings.journal.trails["mill"].happenings
    evenings.fight = start
    evenings.do(Edit("a", hp=7))
    assert told and set(told) <= set(evenings.journal.trails["mill"].happenings)


def test_two_figures_never_run_together_and_one_hit_die_is_singular():
    spent = [Happening("spent", "a", "Ash", "party", *each) for each in (("level 3 slots", 3), ("hit dice", 1))]
    assert sentences(spent)[0].text == "Ash spent three level 3 slots and 1 hit die."


def test_a_fight_that_only_an_unseen_foe_survives_is_told_as_won():
    play = Evenings(mill()).do(Hide(("snik",)), Start(), drop("Wolf 1", "Wolf 2"), Finish())
    assert play.told() == "The party fought two wolves. Both of them fell. The party won in one round."

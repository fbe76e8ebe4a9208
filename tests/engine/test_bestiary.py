"""The open bestiary: its file, its search, its icons, and telling stat blocks from rosters."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.fifth.bestiary import Bestiary, open_bestiary
from engine.fifth.blocks import read_stat_blocks
from engine.fifth.detecting import stat_blocks_in
from engine.fifth.icons import ICONS_BY_NAME, ICONS_BY_TYPE, icon_for
from engine.limits import BadInput
from engine.samples import sample
from engine.searching import wanted
from tests.monsters import MARSH_HOUND, bestiary
from tests.stat_blocks import LAYOUTS
from tests.support import OUTSIDE, ROOT, outside
from tests.workbooks import workbook
from tools import srd
from ui.kit.creatures import CREATURES


def found(text):
    return [monster.name for monster in bestiary().search(text)]


def test_it_has_every_monster_and_decodes_only_those_that_are_asked_for():
    fresh = Bestiary(srd.bestiary().replace(b'\\"name\\":\\"Aboleth\\"', b'\\"name\\":[]'))
    assert len(fresh.monsters) == 334 and fresh.sheet("DIRE wolf") is fresh.sheet("Dire Wolf")
    with pytest.raises(BadInput):
        fresh.sheet("Aboleth")
    with pytest.raises(BadInput, match="no monster called “Snark”"):
        fresh.sheet("Snark")


def test_a_checkout_finds_what_the_build_made():
    assert bestiary().monsters == open_bestiary().monsters


def test_the_credits_carry_the_documents_own_attribution():
    credits = " ".join((ROOT / "docs/credits.md").read_text("utf-8").replace("\n>", " ").split())
    assert bestiary().attribution in credits


@pytest.mark.parametrize(
    ("text", "first"),
    {
        "wolves": "Wolf",
        "wol": "Wolf",
        "wolv": "Wolf",
        "dire wolves": "Dire Wolf",
        "harpies": "Harpy",
        "zombies": "Zombie",
        "liches": "Lich",
        "succubi": "Succubus/Incubus",
        "violet fungi": "Violet Fungus",
        "rats": "Rat",
        "swarms of rats": "Swarm of Rats",
        "gob": "Goblin",
        "red young": "Young Red Dragon",
        "will o wisps": "Will-o'-Wisp",
        "vampire": "Vampire",
        "werewolves": "Werewolf, Hybrid Form",
        "cr": "Crab",
    }.items(),
)
def test_a_search_puts_the_likeliest_monster_first(text, first):
    assert found(text)[0] == first


def test_every_monster_is_the_first_match_for_its_own_name():
    assert [found(monster.name)[0] for monster in bestiary().monsters] == [each.name for each in bestiary().monsters]


def test_a_search_takes_a_type_and_a_challenge():
    def challenges(text):
        return {monster.challenge for monster in bestiary().search(text)}

    assert found("undead cr 1") == found("CR1 undead") == found("undead challenge 1") == ["Ghoul", "Specter"]
    assert found("undead cr") == found("undead") and found("oozes 4") == ["Black Pudding"]
    assert challenges("1/4") == challenges("cr 0.25") == {"1/4"}
    assert challenges("cr 1/2-2") == {"1/2", "1", "2"} and challenges("cr 24+") == {"24", "30"}


@given(st.text("cr 0129/.-+xaves,é", max_size=12) | st.text())
def test_any_text_can_be_searched_for(text):
    assert set(bestiary().search(wanted(text).text)) <= set(bestiary().monsters)


def test_a_count_is_read_before_or_after_the_name():
    assert {wanted(text) for text in ("3 Ghouls", " three  ghouls", "3x ghouls", "ghouls x3")} == {(3, "ghouls")}
    assert wanted("an ogre") == wanted("ogre") == (1, "ogre") and wanted("2 xorns") == (2, "xorns")


def test_an_icon_follows_the_last_telling_word_or_else_the_type():
    assert (
        set(CREATURES) >= {*ICONS_BY_NAME, *ICONS_BY_TYPE.values()} >= {monster.icon for monster in bestiary().monsters}
    )
    assert icon_for("Giant Wolf Spider", "beast") == icon_for("Swarm of Spiders", "") == "long-legged-spider"
    assert icon_for("Ogre Zombie", "undead") == "shambling-zombie" and icon_for("Sea Horse", "beast") == "seahorse"
    assert icon_for("Quagwort", "Plant") == "evil-tree"


@pytest.mark.parametrize("saved", [str, str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_a_stat_block_is_known_however_it_is_saved(saved):
    assert stat_blocks_in(saved(MARSH_HOUND)).split() == MARSH_HOUND.split()


@pytest.mark.parametrize(
    "roster",
    [
        "Name,Armor Class,Hit Points,Speed\nOx,10,15,30 ft.",
        "\tOx\tAss\nAC\t10\t11\nHP\t15\t9\nSpeed\t30 ft.\t40 ft.",
        f'Name,Notes\nHound,"{MARSH_HOUND}"',
        workbook(Foes=[["Name", "HP"], ["Ox", 15]]),
        b"\0\1\2",
    ],
    ids=["columns", "turned", "a block in the notes", "workbook", "no text"],
)
def test_a_roster_is_not_taken_for_stat_blocks(roster):
    assert not stat_blocks_in(roster)


def test_other_peoples_files_go_to_the_right_reader():
    assert all(stat_blocks_in(path.read_bytes()) for path in outside("stat-blocks").iterdir())
    assert not any(stat_blocks_in(path.read_bytes()) for path in (OUTSIDE / "rosters").iterdir())


def test_the_sample_sets_four_heroes_against_the_bestiarys_monsters():
    state = sample("fifth-edition", bestiary=bestiary()).state
    assert [unit.sheet.hero.level for unit in state.party()] == [5] * 4 and state.active == ("u1",)
    foes = {unit.name.rstrip(" 123") for unit in state.units.values() if unit.side == "foes"}
    assert foes == {"Goblin", "Wolf", "Ghoul", "Troll", "Young White Dragon"}
    squares = [square for unit in state.units.values() for square in unit.squares()]
    assert len(set(squares)) == len(squares) and not set(squares) & set(state.board.grid.squares(state.board.solid))


@pytest.mark.parametrize("fence", ["```", "```json"])
def test_json_that_is_pasted_in_markdowns_fence_is_read_as_stat_blocks(fence):
    (block,) = read_stat_blocks(stat_blocks_in(f"{fence}\n{LAYOUTS['5e-bits']}\n```\n"))
    assert block.sheet.name == "Reed Stalker"

"""The reader against real bestiaries. `python3 -m tests.stat_block_targets` prints the figures."""

import pytest

from engine.fifth.bestiary import open_bestiary
from engine.fifth.blocks import read_stat_blocks
from tests import stat_block_targets as targets
from tests.stat_blocks import CASTER, assert_sound

outside = pytest.mark.skipif(not targets.FOLDER.is_dir(), reason="needs other people's stat blocks, in ../shared/data")


def test_the_open_bestiary_is_read_right_and_mostly_whole():
    right, (whole, total) = targets.attacks(), targets.whole(targets.blocks_of_2014())
    assert sum(right.values()) >= 0.98 * len(right) > 500
    assert total == 952 and whole >= 0.8 * total
    for block in targets.blocks_of_2014():
        assert_sound(block)


def test_a_listed_spell_becomes_rules_if_the_book_has_it():
    (block,) = read_stat_blocks(CASTER, open_bestiary().spells)
    spell = block.sheet.power_named("Burning Hands")
    assert (spell.difficulty, spell.costs[0].counter, spell.higher) == (14, "level 1 slots", ("level 2 slots",))
    assert block.sheet.power_named("Fire Bolt").bonus == 6 and block.entries[0].by_hand == "marrow's lantern"


@outside
def test_the_markdown_of_2024_is_mostly_whole():
    whole, total = targets.whole(targets.blocks_of_2024())
    assert len(targets.blocks_of_2024()) == 329 and whole >= 0.75 * total
    for block in targets.blocks_of_2024():
        assert_sound(block)


@outside
@pytest.mark.parametrize(
    ("name", "count", "entries"),
    [
        ("glabrezu.txt", 1, 5),
        ("homebrewery.md", 2, 6),
        ("improved-initiative-creatures.json", 317, 10),
        ("improved-initiative-players.json", 4, 0),
    ],
)
def test_real_files_are_read(name, count, entries):
    blocks = read_stat_blocks((targets.FOLDER / name).read_text("utf-8"))
    assert (len(blocks), len(blocks[0].entries)) == (count, entries)
    for block in blocks[::4]:
        assert_sound(block)

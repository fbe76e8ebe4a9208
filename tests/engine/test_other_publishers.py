"""Blocks of our own invention, worded as other bestiaries word theirs."""

import pytest

import engine
from engine.fifth.blocks import read_stat_blocks
from tests.engine.test_stat_blocks import BITE, read
from tests.fifth_table import Table, creature
from tests.stat_blocks import CASTER, PLAIN, sentences

POUNCE = f"""Actions
Bite. {BITE}.
Legendary Actions
Lunge. The stalker moves up to half its Speed, and it makes one Bite attack. The stalker can't take this action again \
until the start of its next turn.
"""


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"{BITE}. It makes a DC 14 Strength saving throw, falling prone on a failure.", "failure, leaves it Prone"),
        (
            "Each creature within 10 feet makes a DC 14 Dexterity saving throw, taking 7 (2d6) fire damage on a failed"
            " save or half damage on a success.",
            "2d6 Fire to all within 10 feet",
        ),
        (
            "The stalker chooses one creature they can see within 60 feet of them. The target must succeed on a DC 12"
            " Wisdom saving throw or be frightened of the stalker until the end of the stalker's next turn.",
            "only if the user can see the target. Leaves a creature Frightened",
        ),
    ],
)
def test_other_wordings_become_rules(text, rule):
    block = read(f"Actions\nTrick. {text.replace('. It makes', '. The target makes')}")
    assert not block.left_to_gm and rule in sentences(block)["Trick"]


@pytest.mark.parametrize(
    "top", ["Ash Knight   Challenge 4\nMedium undead 1,100 XP", "ASH KNIGHT\nMedium Undead\nCR 4 Brute"]
)
def test_a_challenge_above_the_armour_class_is_read(top):
    (block,) = read_stat_blocks(f"{top}\nAC 18\nHP 68\n")
    assert (block.sheet.name, block.challenge, block.kind) == ("Ash Knight", "4", "undead")


@pytest.mark.parametrize("damaged", [PLAIN.replace("Hit Points 60", "Hit Points 0"), PLAIN.replace(" 5 (−3)", "")])
def test_a_block_that_cannot_be_read_is_named_and_the_rest_arrive(damaged):
    skipped = []
    assert len(read_stat_blocks("\n".join([CASTER, damaged, CASTER]), skipped=skipped)) == 2
    assert len(skipped) == 1 and skipped[0].startswith("Reed Stalker needs")
    with pytest.raises(engine.BadInput, match="Reed Stalker needs"):
        read_stat_blocks(damaged, skipped=[])


def test_a_legendary_move_is_followed_by_its_attack_and_only_once():
    block = read(POUNCE)
    table = Table(a=(creature("Ann"), (1, 1)), b=(creature("Bo"), (9, 9)), f=(block.sheet, (4, 1)))
    table.end(take=["Lunge (move first)"])
    assert not block.left_to_gm and table.offered == ["Lunge (move first)"]
    table.do(engine.Move("f", (2, 1)), take=["Lunge: Bite"])
    assert table.lost("a") == 6 and table["f"].counters["legendary actions"] == 2
    assert not table.end().offered


def test_a_drain_that_takes_all_of_a_heros_full_hp_kills():
    drain = " Its hit point maximum is reduced by an amount equal to the damage taken."
    block = read(f"Actions\nSip. {BITE}.{drain} The target dies if this effect reduces its hit point maximum to 0.")
    table = Table(f=(block.sheet, (2, 1)), a=(creature("Ann", hp=6), (1, 1)), b=(creature("Bo"), (9, 9)))
    assert not block.left_to_gm and table.use("Sip", "a")["a"].is_dead

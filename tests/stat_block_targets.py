"""How much of real bestiaries the reader understands: python3 -m tests.stat_block_targets [--sample SEED]

With `--sample`, it also prints 60 whole entries drawn at random, each with its rules, to compare with its text.
"""

import json
import random
import sys
from functools import cache

from engine import dice
from engine.fifth.bestiary import open_bestiary
from engine.fifth.blocks import read_stat_blocks
from engine.powers import Damage
from engine.rules.powers.sentences import routine_sentence
from tests.stat_blocks import sentences
from tests.support import OUTSIDE
from tools import srd

FOLDER = OUTSIDE / "stat-blocks"
_SAMPLE = 60


@cache
def records():
    return json.loads(srd.monsters_json())


@cache
def blocks_of_2014():
    return read_stat_blocks(srd.monsters_json(), open_bestiary().spells)


@cache
def blocks_of_2024():
    text = "\n".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("srd-5.2-*.md")))
    return read_stat_blocks(text, open_bestiary().spells)


def deeds(blocks):
    """The actions, bonus actions, reactions and legendary actions, each with its block."""
    return [(block, entry) for block in blocks for entry in block.entries if entry.section not in ("header", "trait")]


def whole(blocks):
    """How many deeds wholly became rules, and how many there are."""
    return sum(entry.is_whole for _, entry in deeds(blocks)), len(deeds(blocks))


def _has_damage(powers, written):
    """Whether the powers deal a record's damage. Where it lists options, such as one hand or two, they deal each."""
    if "from" in written:
        return all(_has_damage(powers, each) for each in written["from"]["options"])
    wanted = dice.parse(written["damage_dice"]), written["damage_type"]["index"]
    dealt = (each for power in powers for each in power.all_results if isinstance(each, Damage))
    return any((dice.parse(each.dice), each.type) == wanted for each in dealt)


def attacks():
    """For each attack that the records give a bonus, by name: whether its bonus, damage and types were read alike."""
    found = {}
    for record, block in zip(records(), blocks_of_2014(), strict=True):
        entries = (each for each in block.entries if each.section == "action")
        for action, entry in zip(record.get("actions", ()), entries, strict=True):
            if "attack_bonus" in action:
                powers = [block.sheet.power_named(name) for name in entry.powers]
                has_bonus = all(each.check and each.bonus == action["attack_bonus"] for each in powers)
                has_damage = all(_has_damage(powers, each) for each in action.get("damage", ()))
                found[f"{record['name']}: {action['name']}"] = bool(powers) and has_bonus and has_damage
    return found


def _print_sample(blocks, seed):
    for block, entry in random.Random(seed).sample([each for each in deeds(blocks) if each[1].is_whole], _SAMPLE):
        rules = [f"{name}: {sentences(block)[name]}" for name in entry.powers]
        print(f"\n{block.sheet.name}, {entry.title}. {entry.text}")
        rules += [routine_sentence(each) for each in block.sheet.routines if each.name.startswith(entry.name)]
        print(*(f"  > {each}" for each in rules), sep="\n")


def main(arguments):
    editions = {"5.1": blocks_of_2014()} | ({"5.2": blocks_of_2024()} if FOLDER.is_dir() else {})
    right = attacks()
    shares = {"attacks that agree with their records": (sum(right.values()), len(right))}
    shares |= {f"whole entries of version {name}": whole(blocks) for name, blocks in editions.items()}
    for what, (count, total) in shares.items():
        print(f"{what}: {count} of {total}, {count / total:.1%}")
    print("Attacks that differ:", ", ".join(name for name, agrees in right.items() if not agrees))
    if arguments[:1] == ["--sample"]:
        _print_sample([block for blocks in editions.values() for block in blocks], int(arguments[1]))


if __name__ == "__main__":
    main(sys.argv[1:])

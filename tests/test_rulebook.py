"""The app's rulebook is made from whatever pages docs/rules/ holds."""

import shutil

from tests.support import ROOT
from tools import rulebook

RULES = [rule for rule in rulebook.rules() if rule["id"]]


def test_a_new_games_page_is_found_whatever_its_prefix(tmp_path):
    shutil.copytree(ROOT / "docs/rules", tmp_path, dirs_exist_ok=True)
    page = "# Arena\n\n## Turns\n\n- **A1** (Book) Roll.\n- **AR12** (House) Move,\n  then strike.\n"
    (tmp_path / "arena.md").write_text(page, "utf-8")
    found = [rule for rule in rulebook.rules(tmp_path) if rule["id"]]
    assert [rule for rule in found if rule["book"] != "arena"] == RULES and found[0]["id"] == "T1"
    assert [(rule["id"], rule["section"], rule["marks"], rule["text"]) for rule in found if rule not in RULES] == [
        ("A1", "Turns", ["Book"], "Roll."),
        ("AR12", "Turns", ["House"], "Move,\nthen strike."),
    ]


def test_no_two_rules_share_a_number():
    assert len({rule["id"] for rule in RULES}) == len(RULES)


def test_a_rule_of_several_paragraphs_is_found_whole():
    (rule,) = (rule for rule in RULES if rule["id"] == "X10")
    assert rule["text"].startswith("A *trap*") and "a chain stops after 50" in " ".join(rule["text"].split())

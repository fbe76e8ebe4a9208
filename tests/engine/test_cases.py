import re
import subprocess
import sys
import tomllib

import pytest

from engine import entwined
from engine.kernel.game import game_named
from engine.powers import Damage, Power
from engine.records.schema import editable
from tests import monsters
from tests.cases import fifth
from tests.cases.runner import USUAL_SETTINGS, failure_of
from tests.support import ROOT
from tools import rulebook

CASES = [
    case
    for path in sorted((ROOT / "tests/cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]
RULES = {rule["id"] for rule in rulebook.rules() if rule["id"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    if any("monster" in unit for unit in case["units"].values()):
        # Makes the file that the runner opens.
        monsters.bestiary()
    assert failure_of(case) is None


def test_every_rule_has_a_case():
    assert {rule for case in CASES for rule in case.get("rules", ())} == RULES


def test_every_rule_that_the_engine_cites_is_in_the_rulebook_with_a_mark():
    sources = (path.read_text("utf-8") for path in ROOT.glob("engine/**/*.py"))
    cited = {rule for source in sources for rule in re.findall(r'"([A-Z]+\d+)"', source)}
    assert cited and cited <= RULES
    assert all(rule["marks"] for rule in rulebook.rules() if rule["id"])


@pytest.mark.parametrize("key", ["mage-wars", "entwined", "any-game"])
def test_every_value_of_every_setting_has_a_case(key):
    settings = game_named(key).settings
    for name, shape in editable(settings).items():
        # The table's own settings work alike in every game.
        cases = [case for case in CASES if case["game"] == key or name in ("diagonals", "light")]
        usual = (settings.DEFAULTS | USUAL_SETTINGS.get(key, {}))[name]
        presets = (fifth.settings_of(case["preset"]) if "preset" in case else {} for case in cases)
        given = (
            (preset | case.get("settings", {})).get(name, usual) for preset, case in zip(presets, cases, strict=True)
        )
        seen = {str(value) if isinstance(value, list | tuple) else value for value in given}
        assert seen == set(shape.choices) if shape.choices else len(seen) > 1, name
        assert shape.field.help and shape.field.rule in RULES


def test_all_nineteen_listed_actions_are_offered():
    from engine.systems.entwined.actions import actions_of
    from tests.support import arena, started

    zap = Power("Zap", (Damage("3d6"),), "wand", check=True)
    sheet = game_named("entwined").forms.starters[0].but(repertoire=(zap,), combat_magic=1)
    fight = started(arena("entwined", a=(sheet, "party", None), b=(sheet, "foes", None)), 19, 1)
    kinds = {key.split()[0] for key in actions_of(fight.state.units["a"])}
    assert not fight.plan(entwined.Act("a", "spell Zap", "b")).refusal
    listed = (
        "armour-magic weapon-magic alter call climb defend disarm dodge dominate flank frighten draw "
        "heal hide leave weapon poison tackle"
    )
    assert kinds >= {*listed.split(), "improvise"} and len([*listed.split(), "spell"]) == 19


@pytest.mark.parametrize(
    "change",
    [
        {"colour": 1},
        {"steps": [{"do": "start", "colour": 1}]},
        {"steps": [{"do": "start", "expect": {"ash": {"colour": 1}}}]},
        {"steps": [{"do": "start", "expect": {"round": 2}}]},
        {"steps": [{"do": "start", "refused": "no-path"}]},
        {"steps": [{"do": "start", "warns": True}]},
        {"settings": {"colour": 1}},
    ],
)
def test_the_runner_fails_what_it_should(change):
    assert failure_of(CASES[1] | change)


def test_the_runner_needs_only_the_standard_library(tmp_path):
    wrong = tmp_path / "wrong.toml"
    wrong.write_text(
        (ROOT / "tests/cases/walls.toml").read_text("utf-8").replace("a.moved = 5", "a.moved = 4"), "utf-8"
    )
    done = subprocess.run([sys.executable, "-S", "-m", "tests.cases", wrong], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert "step 2 (move): a.moved: expected 4, got 5.0" in done.stdout
    assert done.stdout.endswith("3 passed, 1 failed\n")

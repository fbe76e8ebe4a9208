"""Which version follows from which, and how an export carries that."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import mage_wars
from engine.formats import backups, migrations
from engine.formats.lineage import Lineage, matches
from engine.formats.salvage import salvaged
from engine.model.powers import Counter
from engine.records.edits import joined
from tests.support import FIXTURES

FROZEN = (FIXTURES / "format-3.lineages.inchmat.json").read_bytes()


def made(marks):
    lineage = Lineage()
    for mark in marks:
        lineage = lineage.changed(mark, 0)
    return lineage


@pytest.mark.parametrize(
    ("arriving", "stored", "relation"),
    [
        ("ab", "ab", "same"),
        ("ab", "abb", "older"),
        ("abc", "ab", "newer"),
        ("abc", "abb", "diverged"),
        ("ab", "ac", "diverged"),
        ("x", "ab", "new"),
    ],
)
def test_a_version_is_newer_only_if_it_was_made_from_the_other(arriving, stored, relation):
    late = made(arriving).but(updated=9e12)
    assert matches([late], {"key": made(stored)})[0].relation == relation


def test_a_long_lineage_keeps_its_identity_and_never_overwrites_what_it_has_forgotten():
    marks = [str(number) for number in range(500)]
    long = made(marks)
    assert len(long.runs) == 200 and long.identity == "0" and long.includes(made(marks[:400]))
    assert matches([long], {"key": made(marks[:100])})[0].relation == "diverged"


@given(
    st.lists(st.tuples(st.integers(0, 1), st.sampled_from(("edit", "edit", "open")), st.integers(0, 9)), max_size=30)
)
def test_two_computers_that_swap_backups_lose_no_edit_and_end_up_alike(steps):
    # Each version is its lineage and the set of edits that it holds.
    computers = [[(made("a"), frozenset())], []]

    def open_backup(here, there):
        found = matches([each for each, _ in there], {str(at): each for at, (each, _) in enumerate(here)})
        for version, (relation, key) in zip(there, found, strict=True):
            if relation == "newer":
                assert here[int(key)][1] < version[1]
                here[int(key)] = version
            elif relation in ("new", "diverged"):
                here.append(version)

    edits = set()
    for number, (which, step, place) in enumerate(steps):
        here = computers[which]
        if step == "open":
            open_backup(here, computers[1 - which])
        elif here:
            lineage, held = here[place % len(here)]
            here[place % len(here)] = lineage.changed(str(number), 0), held | {number}
            edits.add(number)
    one, other = computers
    open_backup(one, other)
    open_backup(other, one)
    assert set(one) == set(other) and len(one) == len(other) == len(set(one))
    assert set().union(*(held for _, held in one)) == edits


def test_the_frozen_export_keeps_the_lineage_of_each_kind_of_item():
    backup = backups.read(FROZEN)
    ((fight, lineage),) = backup.encounters()
    assert (fight.state.campaign, lineage) == ("Barrows", Lineage((("1f0c", 1), ("77ab", 12)), 1_798_700_000_000))
    assert [(type(item).__name__, each.identity) for item, each in backup.library()] == [
        ("Sheet", "5e01"),
        ("KeptPower", "5e02"),
        ("Preset", "5e03"),
    ]
    fights, *rest = backup
    assert backups.read(backups.write(map(engine.save, fights), *rest)) == backup


@pytest.mark.parametrize("part", ("encounters", "sheets", "powers", "presets"))
@pytest.mark.parametrize("lineage", ["x", {"runs": [["", 1]]}, {"runs": [["a"]]}, {"updated": 1e300}])
def test_a_damaged_lineage_is_refused_and_its_item_is_offered_without_it(part, lineage):
    document, whole = json.loads(FROZEN), backups.read(FROZEN)
    document[part][0]["lineage"] = lineage
    with pytest.raises(engine.BadInput, match="versions is damaged"):
        backups.from_document(document)
    others = {place: each for place, each in whole.lineages.items() if place[0] != part}
    assert salvaged(json.dumps(document)).backup == whole._replace(lineages=others)


def test_presets_are_migrated(monkeypatch):
    def rename(kind, raw):
        return raw | {"name": "Migrated"} if kind == "preset" else raw

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, rename])
    assert backups.read(FROZEN).presets[0].name == "Migrated"


def test_two_edits_of_a_sheet_are_joined_field_by_field_and_item_by_item():
    base = mage_wars.Sheet("Orc", counters=(Counter("arrows", 9), Counter("gems", 1), Counter("keys", 1)))
    arrows, gems, keys = base.counters
    mine = base.but(ac=3, notes="Mine", counters=(arrows.but(count=5), gems, keys, Counter("bolts", 2)))
    theirs = base.but(hp=77, notes="Theirs", counters=(arrows, gems.but(count=4)))
    both = (arrows.but(count=5), gems.but(count=4), Counter("bolts", 2))
    assert joined(base, mine, theirs) == base.but(hp=77, ac=3, notes="Mine", counters=both)

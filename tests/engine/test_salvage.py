"""A damaged save or export gives what is whole of it, and says what is lost."""

import json
import random

import pytest

import engine
from engine import EndTurn
from engine.formats import backups
from engine.formats.salvage import salvaged
from tests.fuzzing import ODD_VALUES, places
from tests.pictures import png
from tests.support import GAMES, fighting, module_of


def two_turns_on(game):
    fight = engine.Fight.of(fighting(game).state)
    return fight.do(EndTurn("a")).do(EndTurn("b"))


FIGHTS = tuple(two_turns_on(game).do(engine.ChangeHp(["b"], -3)) for game in GAMES)
SHEETS = tuple(module_of(game).Sheet("Spare") for game in GAMES)
IMAGES = {"one": png(16), "two": png(17)}
EXPORT = backups.write(map(engine.save, FIGHTS), SHEETS, IMAGES)


def is_start_of(part, whole):
    return part.moments == whole.moments[: len(part.moments)]


def damaged(fight, change):
    document = json.loads(engine.save(fight))
    change(document)
    with pytest.raises(engine.BadInput, match="damaged"):
        engine.load(json.dumps(document))
    backup, losses = salvaged(json.dumps(document))
    return *backup.fights, " ".join(losses)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "change",
    [
        lambda save: save["steps"][1]["events"][0].update(detail=7),
        lambda save: save["steps"][1]["patch"].append([["units", "b", "hp"], 31]),
        lambda save: save["steps"][1]["patch"].append([["nowhere", "b"], 1]),
    ],
)
def test_a_bad_step_is_never_dropped_silently_and_those_before_it_are_offered(game, change):
    whole = two_turns_on(game)
    fight, told = damaged(whole, change)
    assert (fight.state, fight.can_redo) == (whole.undo().state, False)
    assert told == "“New encounter” is whole up to step 1 of 2, “B's turn”. Lost: its last step, from “C's turn”."
    assert fight.do(EndTurn("b")) == whole


def test_damage_beside_the_fight_itself_costs_none_of_it():
    whole = FIGHTS[0].undo()
    fight, told = damaged(whole, lambda save: save["steps"][2].pop("patch"))
    assert fight.state == whole.state and "only steps that had been undone" in told
    fight, told = damaged(whole, lambda save: save.update(cursor=None))
    assert fight == FIGHTS[0] and "lost its place" in told
    fight, told = damaged(whole, lambda save: save["start"].update(events=[5]))
    assert fight == whole and "oldest lines of its log" in told


def test_a_save_that_an_editor_wrote_in_a_legacy_encoding_is_offered_without_those_letters():
    data = json.dumps(json.loads(engine.save(FIGHTS[0].renamed("Zoë"))), ensure_ascii=False).encode("cp1252", "replace")
    with pytest.raises(engine.BadInput, match="UTF-8"):
        engine.load(data)
    backup, (loss,) = salvaged(data)
    assert (backup.fights[0].state.name, backup.fights[0].cursor) == ("Zo\ufffd", 3) and "letters" in loss


def test_a_long_line_in_the_log_is_no_damage():
    document = json.loads(engine.save(FIGHTS[0]))
    document["steps"][-1]["events"][0]["detail"] = "x" * 10_001
    assert engine.load(json.dumps(document)).log[-1].detail == "x" * 10_001


@pytest.mark.parametrize("data", [b"", b"{}", b"[" * 999, b"\x89PNG\0", EXPORT.replace(b'"version":', b'"version":99')])
def test_there_is_nothing_to_offer_of_what_is_foreign_or_newer(data):
    assert salvaged(data) is None


def test_a_save_that_is_cut_anywhere_gives_every_whole_step():
    whole = FIGHTS[1]
    data = engine.save(whole)
    ends = [len(engine.save(whole.but(moments=whole.moments[:count]))) - 2 for count in range(2, 5)]
    for cut in (*range(0, len(data), 23), *ends, *(end - 1 for end in ends), len(data) - 1):
        found = salvaged(data[:cut])
        if cut < data.index(b',"steps"'):
            assert found is None
        else:
            (fight,) = found.backup.fights
            assert is_start_of(fight, whole) and fight.cursor == sum(end <= cut for end in ends) and found.losses


def test_an_export_that_is_cut_anywhere_gives_all_that_comes_before():
    kept = []
    for cut in (*range(EXPORT.index(b',"steps"'), len(EXPORT), 41), len(EXPORT) - 1):
        (fights, sheets, images, *_), losses = salvaged(EXPORT[:cut])
        assert all(map(is_start_of, fights, FIGHTS)) and "breaks off" in losses[0]
        assert sheets == SHEETS[: len(sheets)] and images.items() <= IMAGES.items()
        kept.append(sum(len(fight.moments) for fight in fights) + len(sheets) + len(images))
    assert kept == sorted(kept) and set(kept) >= {1, 4, 5, 8, 9, 10, 11, 12}


def test_one_damaged_part_of_an_export_does_not_cost_the_others():
    document = json.loads(EXPORT)
    document["encounters"][0]["start"]["state"]["units"] = 5
    document["sheets"][1]["hp"] = "lots"
    document["images"]["one"] = "aGVsbG8="
    assert salvaged(json.dumps(document)) == (
        (FIGHTS[1:], SHEETS[:1], {"two": IMAGES["two"]}, (), (), {}, (), ()),
        ("An encounter is lost, as not even its start can be read.", "Lost: 1 sheet.", "Lost: 1 image."),
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_blow_to_one_step_leaves_those_before_it(seed):
    rng = random.Random(seed)
    for _ in range(50):
        whole = rng.choice(FIGHTS)
        document, step = json.loads(engine.save(whole)), rng.randrange(3)
        holder, key = rng.choice(list(places(document["steps"][step])))
        holder[key] = rng.choice(ODD_VALUES)
        backup, losses = salvaged(json.dumps(document))
        (fight,) = backup.fights
        assert fight.moments[: step + 1] == whole.moments[: step + 1] and bool(losses) == (fight.cursor < 3)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_salvaged_from_garbled_bytes_can_be_saved_and_a_loss_is_told(seed):
    rng, offered = random.Random(seed), 0
    for _ in range(60):
        at = rng.randrange(len(EXPORT))
        junk = rng.choice((b"", b'"', b"}", b"[", b",", b"\\", b"\0" * 50, b"\xff", b"1e999", rng.randbytes(9)))
        data = EXPORT[:at] + junk + EXPORT[at + rng.choice((0, 1, 200)) :]
        if found := salvaged(data):
            offered += 1
            fights, sheets, images, powers, *_ = found.backup
            assert backups.read(backups.write(map(engine.save, fights), sheets, images, powers)) == found.backup
            all_there = ([fight.cursor for fight in fights], len(sheets), len(images)) == ([3, 3], 2, 2)
            # Some blows leave a file that is legal.
            assert found.losses or all_there or backups.read(data) == found.backup
    assert offered > 30

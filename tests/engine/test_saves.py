import base64
import json
import random
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import limits
from engine.campaign.record import Campaign
from engine.commands.edit_units import Hide
from engine.formats import backups, links, migrations
from engine.formats.lineage import Lineage
from engine.formats.text import read_json
from engine.journal.recap import recaps
from engine.kernel.command import Command
from engine.kernel.game import game_named
from engine.model.events import Event
from engine.model.state import Encounter
from engine.records.record import TAGGED
from engine.records.schema import shapes
from engine.samples import sample
from tests import generated
from tests.fuzzing import ODD_VALUES, places, plays
from tests.pictures import png
from tests.support import FIXTURES

FROZEN = (FIXTURES / "format-1.inchmat.json").read_bytes()
CURRENT = (FIXTURES / f"format-{migrations.current_version()}.inchmat.json").read_bytes()
PREFIXES = ("event", "result", "mage-wars", "entwined", "any-game")


def restored(data):
    return backups.from_document(read_json(data))


def test_the_frozen_fixture_opens_whole():
    backup = restored(FROZEN)
    mages, wands = (fight.state for fight in backup.fights)
    assert (
        mages.units["u3"].status.casting.spell == "Fireball"
        and mages.fog.mode == "sight"
        and mages.board.picture.image in backup.images
    )
    assert [held.name for held in wands.play.held] == ["Ember"] and any("u1" in slot.waiters for slot in wands.order)
    assert all(fight.can_undo and plays(fight) for fight in backup.fights) and len(backup.sheets) == 2


def test_the_format_is_still_the_frozen_one():
    backup = restored(CURRENT)
    written = backups.write(map(engine.save, backup.fights), backup.sheets, backup.images)
    assert json.loads(written) == json.loads(CURRENT)


def test_a_frozen_campaign_opens_whole_with_its_journal():
    backup = restored((FIXTURES / "format-3.campaign.inchmat.json").read_bytes())
    (campaign,), (kept,), (fight,) = backup.campaigns, backup.journals, backup.fights
    heroes = [(each.name, each.unit.hp, each.presence, each.former_names) for each in campaign.members.values()]
    assert heroes == [("A", 27, "playing", ()), ("Bram", 30, "sitting-out", ("Bo",))]
    assert fight.state.campaign == kept.of == campaign.id and plays(fight)
    (recap,) = recaps(kept.journal)
    assert (recap.evening.title.text, recap.evening.notes.text) == ("On the road", "The orc had a map.")
    assert "It rained." in recap.stops()[-1].text
    assert [each.text for each in kept.journal.players_notes.values()] == ["Owes Bram a drink."]


def stored_fields():
    """Every field that a save or an export can hold, with its kind and its choices."""
    # A game's records are not known until it is asked for.
    for game in ("entwined", "any-game"):
        game_named(game)
    found, met, waiting = {}, {}, [("state", Encounter), ("event", Event)]
    ours = {tag: kind for tag, kind in TAGGED.items() if tag.partition("/")[0] in PREFIXES}
    waiting += [(tag, kind) for tag, kind in sorted(ours.items()) if not issubclass(kind, Command)]
    kept = (Campaign, backups.KeptJournal, backups.KeptPower, backups.Preset, Lineage)
    waiting += [(kind.__name__, kind) for kind in kept]
    while waiting:
        path, kind = waiting.pop(0)
        for name, shape in shapes(kind).items():
            kinds = [shape.kind]
            while shape.kind in ("list", "map"):
                shape = shape.item
                kinds.append(shape.kind)
            if kind.TERSE and name in kind.DEFAULTS:
                # What is left out of a save must mean the same for ever.
                kinds.append(f"default {kind.DEFAULTS[name]!r}")
            found[f"{path} {name}"] = " ".join([*kinds, *map(repr, shape.choices)])
            if shape.kind == "record" and not shape.record.TAG:
                # A record without a tag is listed once, where it is first met. Some hold their own kind.
                first = met.setdefault(shape.record, f"{path} {name}")
                if first == f"{path} {name}":
                    waiting.append((first, shape.record))
                else:
                    found[f"{path} {name}"] += f" as {first}"
    return found


def test_no_stored_field_changes_without_a_new_version():
    assert stored_fields() == json.loads((FIXTURES / f"format-{migrations.current_version()}.fields.json").read_bytes())


def test_migrations_run_in_turn_on_every_snapshot_event_and_sheet(monkeypatch):
    def suffix(mark):
        return lambda kind, raw: raw | {key: raw[key] + mark for key in ("name", "text") if key in raw}

    version = migrations.current_version() + 2
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, suffix("-3"), suffix("-4")])
    backup = restored(FROZEN)
    fight = backup.fights[0]
    assert all(
        text.endswith("-3-4")
        for text in (fight.state.name, fight.undo().state.name, fight.log[-1].text, backup.sheets[0].name)
    )
    assert json.loads(engine.save(fight))["version"] == version and engine.load(engine.save(fight)) == fight


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (FROZEN[:5000], "cut short"),
        (b'{"hello": 1}', "not exported by Inchmat"),
        (b"%PDF-1.4", "not a kind of file"),
        (b"[" * 100_000, "64 levels"),
        (b'{"a": NaN}', "number"),
        (FROZEN.replace(b'"version":1', b'"version":99', 1), "newer version"),
        (FROZEN.replace(b'"columns":24', b'"columns":501', 1), "limit of 1 to 500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause(data, cause):
    with pytest.raises(engine.BadInput, match=cause):
        restored(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_that_an_editor_saved_again_reads_the_same(encoding):
    text = json.dumps(json.loads(FROZEN), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert restored(text.encode(encoding)) == restored(FROZEN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32-be"])
def test_deep_nesting_is_refused_in_any_encoding(encoding):
    # In UTF-16 and UTF-32, one byte of a bullet is that of a quotation mark.
    with pytest.raises(engine.BadInput, match="64 levels"):
        engine.load(('["•",' + "[" * 100_000).encode(encoding))


def test_brackets_in_names_are_not_nesting():
    fight = sample("entwined").do(engine.Configure(name='\\"' + "[" * 100))
    assert engine.load(engine.save(fight)) == fight


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_backup_restores_with_any_number_of_images(count):
    images = {f"image-{n}": png(16 + n) for n in range(count)}
    assert restored(backups.write([engine.save(sample("entwined"))], images=images)) == (
        (sample("entwined"),),
        (),
        images,
        (),
        (),
        {},
        (),
        (),
    )


@given(st.integers(0, 10**6))
@settings(max_examples=500)
def test_a_mutated_save_plays_or_is_refused(seed):
    rng = random.Random(seed)
    document = rng.choice(json.loads(rng.choice((FROZEN, CURRENT)))["encounters"])
    # Sheets are most of a save, so the rest gets half of the blows.
    holder, key = rng.choice(list(places(document if rng.random() < 0.5 else document["steps"])))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    try:
        fight = engine.load(json.dumps(document))
    except engine.BadInput as error:
        assert str(error).endswith(".")
    else:
        assert plays(fight)


@given(st.integers(0, 10**6))
def test_a_mutated_link_plays_or_is_refused(seed):
    rng = random.Random(seed)
    link = links.to_fragment(generated.encounter(rng))
    at = rng.randrange(len(link))
    try:
        assert plays(
            links.from_fragment(
                link[:at] + rng.choice(("", "A", "é", "%", " ")) + link[at + rng.choice((0, 1, 9999)) :]
            )
        )
    except engine.BadInput as error:
        assert "link" in str(error)


def test_a_link_holds_the_fight_without_its_images():
    fight = restored(FROZEN).fights[0].do(Hide(["u1"]))
    opened = links.from_fragment(links.to_fragment(fight))
    assert not backups.images_of(opened) and opened.log == fight.log
    assert (opened.state.turns, opened.state.order, opened.state.units["u3"]) == (
        fight.state.turns,
        fight.state.order,
        fight.state.units["u3"],
    )


def test_a_link_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5_000_000)
    with pytest.raises(engine.BadInput, match="limit of 5 MB"):
        links.from_fragment(base64.urlsafe_b64encode(zlib.compress(bytes(20_000_000))).decode())

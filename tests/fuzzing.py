"""Damaged input for every reader. It must be read whole, or refused in words.

.venv/bin/python -m tests.fuzzing [ROUNDS [READER...]]
"""

import csv
import io
import json
import random
import re
import sys
import traceback
import zipfile
import zlib
from base64 import b64encode, urlsafe_b64decode, urlsafe_b64encode
from datetime import date, timedelta
from functools import cache

import engine
from engine import dice
from engine.analysis.playing import PlayTurn
from engine.campaign.merging import merged
from engine.campaign.visit import Visit
from engine.commands.edit_map import LayMap
from engine.fifth.blocks import read_stat_blocks
from engine.fifth.detecting import stat_blocks_in
from engine.formats import backups, images, links, rosters, uvtt
from engine.formats.salvage import salvaged
from engine.formats.text import read_json
from engine.journal.keeping import after_step
from engine.journal.markdown import markdown
from engine.journal.record import Stamp
from engine.kernel.game import TITLES, game_named, game_of
from engine.records.record import TAGGED
from engine.records.schema import editable
from engine.records.typed import read_typed
from engine.samples import sample
from engine.seats.known import known_encounter
from engine.seats.snapshot import snapshot_of
from engine.systems.any_game.fifth_edition import FIFTH_EDITION
from tests.generated_dungeons import donjon, one_page
from tests.remote.network import Device, Network
from tests.stat_blocks import CASTER, LAYOUTS, PHRASES, PLAIN, assert_sound
from tests.support import FIXTURES, cast, fighting, picture
from tests.workbooks import workbook
from ui.remote import invitation, messages

ODD_VALUES = [
    *(None, True, -1, 0, 1, 7, 10**9, 10**30, 1.5, [], {}, [1, 2], ["u1", "u1"], {"is": "entwined/turn"}),
    *("", "u1", "u2", "ended", "entwined", "9d9"),
]
_ODD_TEXTS = (
    *"0123456789dDkhlr!+-*/()[],.;:=<>%#&?\"' \t\n",
    *("", "d6", "1e99", "9" * 30, "9" * 5_000, "²", "٣", "½", "−", "×", "\0", "\ud800", "\u202e", "İ", "%ff", "nan"),
    *(" ft", " m", "x3", "none", "kh", ">="),
)
_EXPORTS = [path.read_bytes() for path in sorted(FIXTURES.glob("*.inchmat.json"))]
_CAMPAIGN = (FIXTURES / "format-3.campaign.inchmat.json").read_bytes()
_LINKS = json.loads((FIXTURES / "format-2.links.json").read_bytes())
_ROSTERS = [path.read_text("utf-8-sig") for path in sorted(FIXTURES.glob("rosters/*.csv"))]
# Words of Python's own, which mean that an exception was passed on as a refusal.
_NOT_PLAIN = re.compile(r"Traceback|object at 0x|<class |NoneType|invalid literal|codec can't")


def places(raw):
    for key in raw if isinstance(raw, dict) else range(len(raw)) if isinstance(raw, list) else ():
        yield raw, key
        yield from places(raw[key])


def damaged(rng, raw):
    """As JSON, with a value lost, made odd, or swapped for one of its own type, which gets past more checks."""
    every = list(places(raw))
    holder, key = rng.choice(every)
    if (luck := rng.random()) < 0.15:
        del holder[key]
    elif luck < 0.45:
        holder[key] = rng.choice(ODD_VALUES)
    else:
        alike = [other[name] for other, name in every if type(other[name]) is type(holder[key])]
        holder[key] = json.loads(json.dumps(rng.choice(alike)))
    return json.dumps(raw)


def mistyped(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(_ODD_TEXTS) + text[at + rng.choice((0, 0, 1, 4)) :]
    return text


def corrupted(rng, data):
    """As a disk or a download leaves it: cut short, or with a few bytes changed."""
    at = rng.randrange(len(data))
    return data[:at] if rng.random() < 0.3 else data[:at] + rng.randbytes(2) + data[at + rng.choice((0, 2, 9)) :]


def plays(fight):
    """Whatever loads can be shown, played and saved again."""
    fight = fight.at(len(fight.moments))
    engine.players_view(fight)
    known_encounter(snapshot_of(fight), ())
    for _ in range(3):
        for unit in fight.state.active[:1]:
            for offer in game_of(fight.state).forms.offers(fight.state, fight.state.units[unit]):
                fight.plan(offer.command)
            fight = fight.do(PlayTurn(unit), [None] * 99)
    return engine.load(engine.save(fight)) == fight


def _fights_with(sheet):
    fight = cast(sheet.TAG.partition("/")[0]).do(engine.Add([engine.Recruit(sheet, "party")]))
    assert plays(fight.do(engine.Start(), force=True))


def export(rng):
    raw = json.loads(rng.choice(_EXPORTS))
    raw["encounters"] = rng.sample(raw["encounters"], rng.choice((0, 1, 1, 1)))
    if raw["encounters"] and rng.random() < 0.2:
        # A bare save, as the browser stores it.
        raw = raw["encounters"][0]
    data = corrupted(rng, json.dumps(raw).encode()) if rng.random() < 0.2 else damaged(rng, raw).encode()
    try:
        backup = backups.read(data)
    except engine.BadInput:
        if not (found := salvaged(data)):
            raise
        backup = found.backup
    assert all(map(plays, backup.fights))
    for sheet in backup.sheets:
        _fights_with(sheet)


def campaign(rng):
    """A backup's campaign is merged with the copy that is here, and played."""
    here, raw = backups.read(_CAMPAIGN), json.loads(_CAMPAIGN)["campaigns"][0]
    read = backups.read_campaign(read_json(damaged(rng, raw)), 3)
    for each in (read, merged(here.campaigns[0], read).campaign, merged(read, here.campaigns[0]).campaign):
        assert backups.read(backups.write(campaigns=[each])).campaigns == (each,)
        assert plays(Visit(here.fights[0], each, each.at).present)


def journal(rng):
    """A backup's journal is merged with the copy that is here, written in and told."""
    here, raw = backups.read(_CAMPAIGN), json.loads(_CAMPAIGN)["journals"][0]["journal"]
    read, (*_, before, last) = backups.read_journal(read_json(damaged(rng, raw)), 3), here.fights[0].moments
    for each in (read, here.journals[0].journal.merged(read)):
        each = after_step(each, here.campaigns[0].at, before.state, last, Stamp("here", 1e12))
        assert markdown("Barrows", each, str, True, True)
        assert backups.read_journal(read_json(backups.text_of(each)), 3) == each


def preset(rng):
    (raw,) = json.loads((FIXTURES / "format-2.any-game.inchmat.json").read_bytes())["presets"]
    kept = backups.read_preset(read_json(damaged(rng, raw)), 2)
    assert plays(fighting(kept.game).do(engine.Configure(settings=kept.settings)))


def link(rng):
    kind = rng.choice(("share", "view", "sheet"))
    whole = links.to_fragment(fighting(rng.choice(sorted(TITLES)))) if kind == "share" else _LINKS[kind]
    raw = json.loads(zlib.decompress(urlsafe_b64decode(whole.partition("=")[2] + "==")))
    packed = urlsafe_b64encode(zlib.compress(damaged(rng, raw).encode())).decode()
    fragment = f"#{kind}={mistyped(rng, packed) if rng.random() < 0.2 else packed}"
    if kind == "share":
        assert plays(links.from_fragment(fragment))
    elif kind == "view":
        links.view_from_fragment(fragment)
    else:
        _fights_with(links.sheet_from_fragment(fragment))


@cache
def _rosters_of(key):
    """The rows of a few rosters: other people's columns, the game's template, and an export with powers."""
    exported = rosters.write([*sample(key).state.units.values()][:2])
    texts = [*_ROSTERS, *(data.decode("utf-8-sig") for data in (rosters.template(game_named(key)), exported, exported))]
    return [list(csv.reader(io.StringIO(text))) for text in texts]


def _enlists(data, key):
    recruits = rosters.read(data, game_named(key)).recruits
    fight = cast(key).do(engine.Add(recruits[:3]))
    assert engine.load(engine.save(fight)) == fight


def roster(rng):
    key, out = rng.choice(sorted(TITLES)), io.StringIO()
    rows = rng.choice(_rosters_of(key))
    if (luck := rng.random()) < 0.15:
        rows = list(zip(*rows, strict=False))
    elif luck < 0.3:
        rows = [["Foes"], *rows, [], *rng.choice(_rosters_of(key))]
    if separator := rng.choice((",", ",", ";", "\t", "")):
        csv.writer(out, delimiter=separator).writerows(rows)
    else:
        out.writelines(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))
    encoding = rng.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"))
    data = mistyped(rng, out.getvalue()).encode(encoding, "replace" if encoding == "cp1252" else "surrogatepass")
    data = corrupted(rng, data) if rng.random() < 0.1 else data
    assert not stat_blocks_in(data)
    _enlists(data, key)


def xlsx(rng):
    key, out = rng.choice(sorted(TITLES)), io.BytesIO()
    rows = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rng.choice(_rosters_of(key))]
    odd = rng.choice((None, True, -1, 0.5, 1e300, 10**30, "=A1", "#N/A", date(2024, 1, 2), timedelta(hours=30)))
    row = rng.choice(rows)
    row[rng.randrange(len(row))] = odd

    def change(book):
        book["Foes"]["B2"].number_format = rng.choice(("General", "0%", '0" ft"', "d-mmm", "[h]:mm", "@"))
        book["Foes"].merge_cells(rng.choice(("A1:B1", "B2:B3", "C2:D9", "Z9:Z9")))

    data = workbook(change, Notes=[["Week 3"]], Foes=rows)
    # Damage to the archive is caught by its checksums, so most is done to the XML inside.
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(out, "w") as after:
        hit = rng.choice([*before.namelist(), *["xl/worksheets/sheet2.xml"] * 10])
        for name in before.namelist():
            parts = re.split(r'(?<==")([^"]*)|(?<=<v>)([^<]*)', before.read(name).decode())
            if name == hit:
                at = rng.choice([at for at, part in enumerate(parts) if at % 3 and part is not None])
                parts[at] = mistyped(rng, parts[at])
            after.writestr(name, "".join(filter(None, parts)).encode(errors="replace"))
    _enlists(corrupted(rng, out.getvalue()) if rng.random() < 0.1 else out.getvalue(), key)


def image(rng):
    """What is read of a picture here. Its pixels are the browser's to read: see tests/browser/test_images.py."""
    text = b64encode(picture((2, 2), rng.choice(("PNG", "JPEG", "WEBP")))).decode()
    assert images.is_image(images.from_base64(mistyped(rng, text) if rng.random() < 0.5 else text))
    name = mistyped(rng, rng.choice(("Crypt 24x16.png", "Fen [100ppi] 30 × 20.jpg", "map_0x0_000px.webp")))
    assert images.guess_grid(name, rng.choice((1, 1680, 9_999)), rng.choice((1, 1120))).pixels_per_square > 0


def universal_vtt(rng):
    def line(*numbers):
        return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    raw = {
        "resolution": {"map_origin": {"x": 1, "y": 2}, "map_size": {"x": 8, "y": 6.5}},
        "line_of_sight": [line(1, 2, 9, 2, 9, 8.5), line(4, 2, 4, 8.25)],
        "objects_line_of_sight": [line(6, 5, 7, 5, 7, 6.5, 6, 5.01)],
        "portals": [{"bounds": line(4, 4, 4, 5), "closed": True}, {"bounds": line(5, 2, 6, 2), "closed": False}],
        "lights": [{"position": {"x": 4, "y": 3.5}, "range": 3, "color": "ffeccd8b"}],
        "environment": {"baked_lighting": True},
        "image": "",
    }
    drawn, scale = uvtt.from_document(read_json(damaged(rng, raw))), rng.choice((1, 5))
    board = drawn.board(scale)
    fight = fighting("any-game").do(LayMap(board, drawn.lights_on(board, scale), "dark"))
    assert plays(fight.do(engine.SetFog("sight")))


def generated_dungeon(rng):
    raw, fight = rng.choice((one_page(), donjon(rng.choice((0, 2))))), fighting(rng.choice(sorted(TITLES)))
    assert plays(fight.do(engine.read_dungeon(damaged(rng, raw), fight.state, rng.choice((None, 1, 3)))))


def stat_block(rng):
    text = rng.choice([*LAYOUTS.values(), CASTER, CASTER])
    if text[0] in "[{" and text[1] != "{":
        text = damaged(rng, json.loads(text))
    elif rng.random() < 0.5:
        text = mistyped(rng, text[rng.choice((0, 0, 0, 70)) :])
    else:
        # A run of words from elsewhere makes sentences that are nearly phrases.
        words, others = text.split(" "), rng.choice((PLAIN, CASTER, PHRASES)).split(" ")
        at, start = rng.randrange(len(words)), rng.randrange(len(others))
        words[at : at + rng.randrange(4)] = others[start : start + rng.randrange(20)]
        text = " ".join(words)
    for block in read_stat_blocks(stat_blocks_in(text) or text):
        assert_sound(block)
    # A fight takes far longer than the reading.
    if rng.random() < 0.1:
        fight = cast("any-game").do(engine.Configure(settings=FIFTH_EDITION))
        fight = fight.do(engine.Add([engine.Recruit(block.sheet, "party", (0, 2))]))
        assert engine.forecast(fight, 1) and engine.load(engine.save(fight)) == fight


def roll(rng):
    rolled = dice.parse(mistyped(rng, rng.choice(("", "2d6+3", "4d6kh3", "(1d8+2)*2", "5d12>=8", "1d6! [fire]"))))
    assert rolled.can_show(rolled.roll(dice.Stream(rng.getrandbits(30)), []))


def typed_value(rng):
    game_named("any-game")
    shapes = [shape for _, record in sorted(TAGGED.items()) for shape in editable(record).values()]
    read_typed(mistyped(rng, rng.choice(("", "12", "1,250.5", "2d6", "yes", "a, b"))), rng.choice(shapes))


def invitation_link(rng):
    if rng.random() < 0.5:
        kept = invitation.from_link(mistyped(rng, _LINKS["join"]))
    else:
        kept = invitation.read(damaged(rng, json.loads(_LINKS["invitation"])))
    assert invitation.read(invitation.write(kept)) == kept and kept.link("https://example.org/") and kept.room(1)


def _said_by(device, fight):
    """One message of each kind that a phone sends."""
    key, ticket, hero = device.key, device.status.ticket + 1, device.status.heroes[0].key
    sheet, deed = fight.state.units["a"].sheet, game_of(fight.state).forms.offers(fight.state, fight.state.units["a"])
    commands = (engine.Move("a", (0, 2), via=((0, 1),)), engine.EndTurn("a"), *(offer.command for offer in deed[:3]))
    thrown = (messages.Thrown("a", "attack", "1d20", 0, 12),)
    return [
        messages.Here(key, device.revision),
        messages.Ping(key, (1.5, 2)),
        messages.Want(key, ("tile",)),
        messages.Claim(key, ticket, "Sam", ("A",)),
        *(messages.Commanded(key, ticket, device.revision, command, thrown, True) for command in commands),
        messages.Rolled(key, ticket, ((1, 12),)),
        messages.Answered(key, ticket, 1, True, True, "b"),
        messages.TakeBack(key, ticket, device.revision),
        messages.OwnDice(key, ticket, True),
        messages.Withdraw(key, ticket),
        messages.Noted(key, ticket, hero, "Owes a drink."),
        *[messages.Proposed(key, ticket, hero, sheet.but(hp=40))] * 4,
        messages.Pictured(key, ticket, hero, b64encode(picture((2, 2))).decode()),
        messages.Measured(key, 1080, 1920, 1.5, 1),
        messages.Looking(key, 1, (3.5, 2), 12),
        messages.Failed(key),
    ]


def message_from_a_phone(rng):
    """The GM's page drops or heeds it, and the GM grants whatever it asks."""
    network = Network(fighting(rng.choice(sorted(TITLES))))
    device = network.seat("Sam", "A")
    text = damaged(rng, json.loads(messages.text_of(rng.choice(_said_by(device, network.controller.fight)))))
    text = mistyped(rng, text) if rng.random() < 0.1 else text
    network.host.heard(device.peer, text)
    for request in list(network.host.requests):
        network.host.answer(request.number, 0 if request.answers else None)
    network.wait(3)
    assert device.snapshot == snapshot_of(network.controller.fight) and plays(network.controller.fight)
    messages.read_from_guest(text)


def message_to_a_phone(rng):
    network = Network(fighting(rng.choice(sorted(TITLES))))
    device = network.seat("Sam", "A")
    network.do(PlayTurn("a"))
    said, device = network.sent_to(device), Device(network, "Sam")
    at = rng.randrange(len(said))
    said[at] = damaged(rng, json.loads(said[at]))
    for text in said:
        device.heard(text)
    messages.read_from_host(said[at])


READERS = (
    export,
    campaign,
    journal,
    preset,
    link,
    roster,
    xlsx,
    image,
    universal_vtt,
    generated_dungeon,
    stat_block,
    roll,
    typed_value,
    invitation_link,
    message_from_a_phone,
    message_to_a_phone,
)


def is_read(reader, seed):
    """False if it is refused in words. Anything else is raised."""
    try:
        reader(random.Random(seed))
    except (engine.BadInput, engine.Refused) as refusal:
        assert str(refusal) and not _NOT_PLAIN.search(str(refusal))
        return False
    return True


def main(rounds, names):
    failed, readers = 0, [reader for reader in READERS if not names or reader.__name__ in names]
    for reader in readers:
        read = 0
        for seed in range(rounds):
            try:
                read += is_read(reader, seed)
            except Exception:
                failed += 1
                print(f"{reader.__name__}, seed {seed}: {traceback.format_exc(-2)}")
        print(f"{reader.__name__}: {read:,} of {rounds:,} were read.")
    print(f"{len(readers) * rounds - failed} passed, {failed} failed")
    return failed


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 5_000, sys.argv[2:])))

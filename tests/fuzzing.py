"""Damaged input for every reader. It must be read whole, or refused in words: python3 -m tests.fuzzing [ROUNDS]"""

import json
import random
import re
import sys
import traceback
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import engine
from engine import dice
from engine.analysis.playing import PlayTurn
from engine.commands.edit_map import LayMap
from engine.fifth.blocks import read_stat_blocks
from engine.formats import backups, links, rosters, uvtt
from engine.formats.salvage import salvaged
from engine.formats.text import read_json
from engine.kernel.game import TITLES, game_named, game_of
from engine.records.record import TAGGED
from engine.records.schema import editable
from engine.records.typed import read_typed
from engine.seats.known import known_encounter
from engine.seats.outlook import outlook
from engine.systems.any_game.fifth_edition import FIFTH_EDITION
from tests.generated_dungeons import donjon, one_page
from tests.stat_blocks import CASTER, LAYOUTS, PHRASES, PLAIN, assert_sound
from tests.support import FIXTURES, cast, fighting
from ui.remote import invitation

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


def plays(fight):
    """Whatever loads can be shown, played and saved again."""
    fight = fight.at(len(fight.moments))
    engine.players_view(fight)
    known_encounter(outlook(fight), ())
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
    text = damaged(rng, raw)
    try:
        backup = backups.read(text.encode())
    except engine.BadInput:
        if not (found := salvaged(text)):
            raise
        backup = found.backup
    assert all(map(plays, backup.fights))
    for sheet in backup.sheets:
        _fights_with(sheet)


def preset(rng):
    (raw,) = json.loads((FIXTURES / "format-2.any-game.inchmat.json").read_bytes())["presets"]
    kept = backups.read_preset(read_json(damaged(rng, raw)), 2)
    assert plays(fighting(kept.game).do(engine.Configure(settings=kept.settings)))


def link(rng):
    kind = rng.choice(("view", "sheet"))
    raw = json.loads(zlib.decompress(urlsafe_b64decode(_LINKS[kind].partition("=")[2] + "==")))
    packed = urlsafe_b64encode(zlib.compress(damaged(rng, raw).encode())).decode()
    fragment = f"#{kind}={mistyped(rng, packed) if rng.random() < 0.2 else packed}"
    if kind == "view":
        links.view_from_fragment(fragment)
    else:
        _fights_with(links.sheet_from_fragment(fragment))


def roster(rng):
    game = game_named(rng.choice(sorted(TITLES)))
    text = mistyped(rng, rng.choice([*_ROSTERS, rosters.template(game).decode()]))
    recruits = rosters.read(text.encode(errors="surrogatepass"), game).recruits
    fight = cast(game.key).do(engine.Add(recruits[:3]))
    assert engine.load(engine.save(fight)) == fight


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
    for block in read_stat_blocks(text):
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


READERS = (
    export,
    preset,
    link,
    roster,
    universal_vtt,
    generated_dungeon,
    stat_block,
    roll,
    typed_value,
    invitation_link,
)


def is_read(reader, seed):
    """False if it is refused in words. Anything else is raised."""
    try:
        reader(random.Random(seed))
    except (engine.BadInput, engine.Refused) as refusal:
        assert str(refusal) and not _NOT_PLAIN.search(str(refusal))
        return False
    return True


def main(rounds):
    failed = 0
    for reader in READERS:
        read = 0
        for seed in range(rounds):
            try:
                read += is_read(reader, seed)
            except Exception:
                failed += 1
                print(f"{reader.__name__}, seed {seed}: {traceback.format_exc(-2)}")
        print(f"{reader.__name__}: {read:,} of {rounds:,} were read.")
    print(f"{len(READERS) * rounds - failed} passed, {failed} failed")
    return failed


if __name__ == "__main__":
    sys.exit(bool(main(int(sys.argv[1]) if sys.argv[1:] else 5_000)))

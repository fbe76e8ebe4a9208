"""Seeded tables over a network that drops, repeats, delays and reorders, with devices that send anything at all."""

import json
import random
from functools import partial

import pytest

import engine
from engine.analysis.playing import PlayTurn
from engine.commands.edit_units import Hide
from engine.commands.props import PutProp
from engine.kernel.step import totals_of
from engine.limits import BadInput
from engine.model.props import Pin
from engine.seats.holding import claimable, held
from engine.seats.permission import whose
from engine.seats.snapshot import snapshot_of
from tests import generated
from tests.fuzzing import damaged
from tests.remote.network import Network
from ui.controller.answers import NeedsAnswer, NeedsRoll
from ui.remote.messages import Answered, Commanded, Ping, TakeBack, text_of
from ui.remote.roll_calls import RollCall

GAMES = ("mage-wars", "entwined", "any-game")
SECRET = "Zzyzx"


def table(rng, game):
    """With a hidden unit, a pin and notes on every sheet, all of which have the secret word in them."""
    fight = generated.encounter(rng, game)
    sheet = next(iter(fight.state.units.values())).sheet
    fight = fight.do(engine.Add([engine.Recruit(sheet.but(name=SECRET), "foes", hidden=True, id=f"u-{SECRET}")]))
    fight = fight.do(engine.Add([engine.Recruit(sheet.but(name="Hero"), "party")]))
    for unit in fight.state.units.values():
        fight = fight.do(engine.Edit(unit.id, unit.sheet.but(notes=SECRET)))
    fight = fight.do(PutProp(Pin((0, 0), SECRET, SECRET))).renamed(SECRET)
    if game == "entwined":
        fight = fight.do(engine.Configure(settings=fight.state.settings.but(consequences=(SECRET,))))
    network = Network(fight.do(engine.Start(), force=True), rng)
    for number, unit in enumerate(claimable(network.state)[:3]):
        network.seat(f"player {number}", unit.name)
    network.seat("watcher")
    return network


def gm_acts(rng, network):
    command = generated.command(rng, network.state)
    gives_it_away = isinstance(command, Hide) or vars(command).get("unit") == f"u-{SECRET}"
    if rng.random() < 0.1 and network.controller.fight.cursor > 20:
        network.controller.undo()
    elif not gives_it_away:
        network.do(command, force=rng.random() < 0.2)


def player_acts(rng, network, device):
    if device.snapshot and device.status and device.link == "connected" and not device.sending:
        known = device.known
        if rng.random() < 0.1:
            device.ask(TakeBack, device.revision)
        elif known.in_play:
            command = generated.deed(rng, known, known.units[rng.choice(known.in_play)])
            device.play(command, (), rng.random() < 0.2)


@pytest.mark.parametrize("seed", range(18))
def test_every_device_ends_on_the_gms_state_and_is_sent_no_secret(seed):
    rng = random.Random(seed)
    network = table(rng, GAMES[seed % 3])
    network.trouble = 0.3
    for _ in range(70):
        luck = rng.random()
        if luck < 0.3:
            gm_acts(rng, network)
        elif luck < 0.32:
            network.reload_gm()
        elif luck < 0.34:
            network.reload(rng.choice(list(network.devices.values())))
        elif luck < 0.5:
            for request in network.host.requests:
                network.host.answer(request.number, rng.choice((0, 0, None)))
        for device in list(network.devices.values()):
            player_acts(rng, network, device)
        network.wait(rng.choice((0, 1)))
    network.trouble = 0
    network.wait(24)
    for device in network.devices.values():
        assert device.snapshot == snapshot_of(network.controller.fight)
        assert device.status.own == held(network.state, network.host.seats.get(device.key).units)
        assert (device.link, device.sending) == ("connected", None)
    assert not [text for source, _, text in network.sent if source == "gm" and SECRET in text]


@pytest.mark.parametrize("seed", range(6))
def test_a_table_with_real_dice_never_stalls_and_is_sent_no_secret(seed):
    rng = random.Random(seed)
    network = table(rng, GAMES[seed % 3])
    for unit in claimable(network.state):
        network.do(engine.Edit(unit.id, real_dice=True))
    network.trouble = 0.2
    for _ in range(40):
        if not list(network.host.requests) and network.state.active:
            turn = PlayTurn(network.state.active[0])
            if isinstance(network.controller.submit(turn), (NeedsRoll, NeedsAnswer)):
                call = RollCall(network.controller, turn, partial(network.controller.submit, turn, False, ""), {})
                assert is_answered(rng, network, call)
        for device in network.devices.values():
            player_acts(rng, network, device)
        roll_what_is_asked(rng, network)
        for request in network.host.requests:
            network.host.answer(request.number, rng.choice((0, None)))
    network.trouble = 0
    network.wait(24)
    assert all(device.snapshot == snapshot_of(network.controller.fight) for device in network.devices.values())
    assert not [text for source, _, text in network.sent if source == "gm" and SECRET in text]


def is_answered(rng, network, call):
    """Whether the fight moves on: by this call, or by a player's command that was already on its way."""
    before = network.state
    network.host.calls.add(call, lambda: network.state is before)
    for _ in range(200):
        if gms := [wanted for wanted in call.lacking if not network.host.calls.roller(wanted)]:
            call.give(dict.fromkeys(gms))
        for number in [number for number in call.questions if not network.host.calls.answerer(call, number)]:
            call.answer(number, rng.random() < 0.7, False, "")
        roll_what_is_asked(rng, network)
        if network.state is not before:
            return True
    return False


def roll_what_is_asked(rng, network):
    for device in network.devices.values():
        if device.link != "connected" or device.sending:
            continue
        if device.status.questions:
            device.ask(Answered, device.status.questions[-1].number, rng.random() < 0.7)
        elif device.status.rolls:
            device.roll(*(rng.choice((None, totals_of(dice).low)) for _, dice in device.asked_to_roll))
    network.wait(1)


@pytest.mark.parametrize("seed", range(9))
def test_no_command_applies_twice_or_in_another_turn(seed):
    rng = random.Random(seed)
    network, applied = table(rng, GAMES[seed % 3]), []
    done = []

    def note(change):
        if change.remote:
            applied.append(change)
            done.append(
                next((s, json.loads(text)) for s, _, text in reversed(network.sent) if "device/command" in text)
            )

    network.controller.subscribe(note)
    while len(applied) < 8 and network.time < 500:
        if not set(network.state.active) & {key for device in network.devices.values() for key in device.status.own}:
            gm_acts(rng, network)
        for device in network.devices.values():
            player_acts(rng, network, device)
        network.wait(1)
    plays = [(source, json.loads(text)) for source, _, text in network.sent if "device/command" in text]
    before = len(applied)
    for source, raw in rng.sample(plays, len(plays)):
        network.time += 1
        network.host.heard(source, json.dumps(raw))
    # Those that were done are sent again under new tickets too, as after a reload.
    for number, (source, raw) in enumerate(done):
        network.time += 1
        network.host.heard(source, json.dumps(raw | {"ticket": 1_000 + number}))
    assert len(applied) == before > 0


@pytest.mark.parametrize("seed", range(9))
def test_only_a_seats_own_lawful_deeds_apply(seed):
    rng = random.Random(seed)
    network, applied = table(rng, GAMES[seed % 3]), []
    device = network.devices["player 0"]
    network.controller.subscribe(lambda change: change.remote and applied.append((change, device.status.own)))
    for _ in range(150):
        network.time += 1
        device.play(generated.command(rng, network.state), (), rng.random() < 0.3)
        if rng.random() < 0.3:
            gm_acts(rng, network)
    for change, own in applied:
        assert change.command.BY_PLAYERS != "never" and whose(change.command) in own
        assert not change.command.plan(change.before).refusals
        assert not [event for event in change.events if event.kind == "override"]
    assert any("Only the GM" in reply.text for reply in device.replies)


def mangled(rng, raw):
    if isinstance(raw, dict) and raw and rng.random() < 0.8:
        key = rng.choice(list(raw))
        return raw | {key: mangled(rng, raw[key])} if rng.random() < 0.8 else {k: raw[k] for k in raw if k != key}
    if isinstance(raw, list) and raw and rng.random() < 0.7:
        index = rng.randrange(len(raw))
        return [*raw[:index], mangled(rng, raw[index]), *raw[index + 1 :]]
    return rng.choice(
        (None, True, -1, 10**30, 0.5, "", "x" * 500, "\ud800", [], [[]], {}, {"is": "table/remove"}, [1, 2])
    )


@pytest.mark.parametrize("game", GAMES)
def test_malformed_messages_raise_nothing_at_either_end(game):
    rng = random.Random(game)
    network = table(rng, game)
    device = network.devices["player 0"]
    for _ in range(25):
        gm_acts(rng, network)
        player_acts(rng, network, device)
    said = [(to, json.loads(text)) for source, to, text in network.sent if device.peer in (source, to)]
    for number in range(600):
        network.time += 1
        to, raw = rng.choice(said)
        if "ticket" in raw:
            raw = (
                raw
                | {"ticket": 1_000 + number}
                | ({"revision": network.host.revisions.now} if "revision" in raw else {})
            )
        elif "revision" in raw:
            raw = raw | {"revision": [device.revision[0], device.revision[1] + 1]}
        text = json.dumps(mangled(rng, raw)) if number % 2 else damaged(rng, json.loads(json.dumps(raw)))
        text = rng.choice((text, text, text, text[: len(text) // 2], "[" * 5_000, "\0" + text))
        (device.heard if to == device.peer else lambda text: network.host.heard(device.peer, text))(text)
    assert engine.load(engine.save(network.controller.fight)).state == network.state


def test_a_device_that_floods_or_says_too_much_is_not_heard():
    network = table(random.Random(1), "mage-wars")
    device, other = network.devices["player 0"], network.devices["watcher"]
    network.wait(5)
    pings = []
    network.host.pinged.subscribe(pings.append)
    for _ in range(1_000):
        network.host.heard(device.peer, json.dumps({"is": "device/ping", "key": device.key, "at": [1, 1]}))
    assert 10 < len(pings) <= 40
    other.say(Ping(other.key, (2, 2)))
    network.deliver()
    assert pings[-1] == (2, 2)
    huge = engine.Move("u1", via=((1, 1),) * 20_000)
    network.time += 10
    ticket = network.host.seats.get(device.key).ticket
    network.host.heard(device.peer, text_of(Commanded(device.key, 99, device.revision, huge)))
    assert network.host.seats.get(device.key).ticket == ticket
    with pytest.raises(BadInput, match="limit of 64,000"):
        device.ask(Commanded, device.revision, huge)

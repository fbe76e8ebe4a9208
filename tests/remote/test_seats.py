"""What a player can do from a seat, what goes to the GM, and the pitfalls of players' devices."""

import json

import pytest

import engine
from engine.analysis.odds import odds
from engine.analysis.real_dice import rolls_wanted
from engine.board.board import Picture
from engine.commands.doors import TryDoor
from engine.commands.edit_units import Hide
from engine.commands.engaging import Engage
from engine.commands.exploring import Explore, March
from engine.commands.groups import SetGroup
from engine.commands.powers import Use
from engine.commands.props import PutProp
from engine.limits import BadInput
from engine.model.props import Pin
from engine.model.units import Group
from engine.powers import Damage, Power, Summon, Teleport
from engine.rules.groups import asked_about
from engine.seats.questions import without_cause
from engine.seats.snapshot import snapshot_of
from tests.remote.network import Network
from tests.support import GAMES, arena, fighting, module_of, started, strike
from ui.remote.messages import Claim, Commanded, OwnDice, TakeBack, Thrown, Want, Withdraw, text_of
from ui.remote.pictures import tiles_of
from ui.remote.roll_calls import RollCall


def seated(fight, *units):
    network = Network(fight)
    return network, network.seat("Ann", *(units or ("A",)))


def duo(game, board=None, foe=(5, 0)):
    """A and B are of the party. In Entwined they share the first slot."""
    plain = module_of(game).Sheet
    units = {"a": (plain("A"), "party", (0, 0)), "b": (plain("B"), "party", (0, 2)), "c": (plain("C"), "foes", foe)}
    return arena(game, board, **units)


def exploring(board):
    return duo("mage-wars", board, foe=(7, 2)).do(Explore())


def test_a_stranger_is_sent_only_the_partys_names_until_let_in():
    network = Network(fighting("mage-wars"))
    device = network.arrive("Ann")
    device.ask(Claim, "Ann", ("A", "B"))
    network.wait(6)
    device.play(engine.EndTurn("a"))
    assert [unit.name for unit in device.status.party] == ["A"]
    assert {json.loads(text)["is"] for text in network.sent_to(device)} == {"host/status", "host/alive"}
    assert (device.status.admission, device.said, network.state.active) == (
        "waiting",
        "The GM has not let you in.",
        ("a",),
    )
    assert network.request.text == "asks to play A."
    network.answer()
    assert (device.status.own, device.snapshot) == (("a",), snapshot_of(network.controller.fight))


def test_nobody_takes_the_name_of_another_or_of_the_gm():
    network, _ = seated(fighting("mage-wars"))
    for peer, wanted, given in (("x", " ann ", "ann 2"), ("y", "G\u200b\uff2d", "GM 2")):
        device = network.arrive(peer)
        device.ask(Claim, wanted, ())
        network.deliver()
        assert network.request.seat.name == given
        network.answer(None)
        assert (device.status.admission, device.snapshot) == ("new", None)


@pytest.mark.parametrize("game", GAMES)
def test_a_player_moves_attacks_and_ends_the_turn(game):
    network, ann = seated(fighting(game, squares=((0, 0), (3, 0))))
    watcher = network.seat("Bo")
    ann.play(engine.Move("a", (2, 0)))
    ann.play(strike(game, "a", "b"))
    if "a" in network.state.active:
        ann.play(engine.EndTurn("a"))
    assert (ann.replies, network.state.units["a"].at, network.state.active) == ([], (2, 0), ("b",))
    assert any("moves 2 squares" in line.text for line in watcher.snapshot.log)


@pytest.mark.parametrize(
    "command",
    [
        engine.Move("b", (1, 2)),
        Engage("b", "c", (4, 0)),
        March("a", (2, 0), followers=("b",)),
        engine.Place({"a": (3, 1)}),
        engine.Edit("a", hp=1),
        engine.ChangeHp(("a",), -1),
        engine.SetPortal(0, True),
        engine.entwined.Act("a", "dodge"),
    ],
)
def test_leave_to_move_a_unit_is_no_leave_to_edit_it_or_to_move_another(command):
    network, ann = seated(exploring(engine.Board(8, 4, portals=(engine.Portal((1, 0, 1, 1)),))))
    before = network.state
    ann.play(command, (), True)
    assert network.state is before and ann.said and not list(network.host.requests)


def test_what_an_offer_does_not_have_cannot_be_slipped_in():
    for fight, command in (
        (fighting("any-game"), engine.any_game.Attack("a", "b", damage="1000")),
        (fighting("entwined"), engine.entwined.Act("a", "weapon Sword", "b", does=("knocks-out",))),
    ):
        network, ann = seated(fight)
        ann.play(command)
        assert (network.controller.fight, ann.said) == (fight, "Only the GM can do that.")


def test_a_refusal_can_be_put_to_the_gm_who_allows_it_with_one_tap():
    network, ann = seated(fighting("entwined", squares=((0, 0), (0, 3))))
    ann.play(far := engine.Move("a", (20, 0)))
    assert ann.replies[-1].can_ask and not list(network.host.requests)
    ann.play(far, (), True)
    assert (network.request.text, ann.status.asked) == ("as A: move to column 21, row 1.", "play")
    assert "That takes 20 squares" in network.request.why and network.state.units["a"].at == (0, 0)
    network.answer()
    assert (ann.known.units["a"].at, ann.status.asked) == ((20, 0), "")


def test_the_gm_awards_a_flourish_whatever_level_was_sent():
    network, ann = seated(fighting("mage-wars"))
    ann.play(engine.mage_wars.Flourish("a", 4, ("move", "attack b")))
    assert network.request.text == "as A: Flourish. The player describes: Move and Attack B."
    assert [label for label, _ in network.request.answers] == [*(f"Level {n}" for n in range(1, 5)), "It fails"]
    network.answer(1)
    assert ann.known.turns["a"].flourish == 2


def test_a_stunt_waits_for_the_gm_and_lapses_with_the_turn():
    network, ann = seated(fighting("mage-wars"))
    ann.play(Use("a", target="b", stunt=engine.powers.Power("Kick", results=(engine.powers.Damage("99"),))))
    assert "the stunt Kick on B" in network.request.text and "99" in network.request.text
    number = network.request.number
    network.do(engine.EndTurn("a"))
    network.host.answer(number, 0)
    assert network.state.units["b"].hp == 30 and "before the GM could answer" in ann.said


def test_only_ones_own_latest_step_can_be_taken_back():
    network, ann = seated(fighting("mage-wars", squares=((0, 0), (5, 0))))
    ann.play(engine.Move("a", (1, 1)))
    ann.ask(TakeBack, ann.revision)
    network.deliver()
    network.answer()
    assert ann.known.units["a"].at == (0, 0)
    ann.play(engine.Move("a", (1, 1)))
    network.do(PutProp(Pin((3, 3))))
    ann.ask(TakeBack, ann.revision)
    network.deliver()
    assert network.request.why == "That also undoes your 1 later edit."
    network.do(engine.ChangeHp(("a",), -3))
    ann.ask(TakeBack, ann.revision)
    network.deliver()
    assert "Ask the GM" in ann.said and not list(network.host.requests)


def test_typed_dice_count_only_once_the_gm_agrees_and_only_for_ones_own_unit():
    fight = fighting("any-game")
    network, ann = seated(fight)
    attack = engine.any_game.Attack("a", "b")
    real = ann.known.but(real_dice=True)
    wanted = rolls_wanted(real, attack, {rolls_wanted(real, attack, {})[0]: 19})
    thrown = tuple(Thrown(*each, total) for each, total in zip(wanted, (19, 6), strict=True))
    ann.play(attack, thrown)
    assert network.state == fight.do(attack).state
    network.controller.undo()
    ann.ask(OwnDice, True)
    network.deliver()
    network.answer()
    ann.play(attack, thrown)
    assert network.state.units["b"].hp == 24


def test_the_gms_own_real_dice_are_asked_of_the_gm():
    network, ann = seated(fighting("entwined").do(engine.Configure(real_dice=True)))
    attack = strike("entwined", "a", "b")
    wanted = rolls_wanted(ann.known, attack, {})
    ann.play(attack, tuple(Thrown(*each, {"a": 30, "b": 1}[each.unit]) for each in wanted[:2]))
    network.answer()
    (call,) = network.cards
    assert {each.unit: total for each, total in call.totals.items()} == {"a": 30}
    call.roll_the_rest({})
    network.deliver()
    assert network.state.units["b"].hp < 30 and ann.snapshot == snapshot_of(network.controller.fight)


def test_odds_are_the_gms_where_foes_numbers_are_shown_and_otherwise_none():
    network, ann = seated(fighting("entwined"))
    attack = strike("entwined", "a", "b")
    assert odds(ann.known, attack, "b") is None and "b" not in ann.snapshot.units
    network.do(engine.Configure(foe_numbers=True))
    assert odds(ann.known, attack, "b") == odds(network.state, attack, "b")


def test_those_who_share_a_slot_act_at_the_same_time():
    network, ann = seated(started(duo("entwined"), 20, 20, 3))
    bo = network.seat("Bo", "B")
    ann.ask(Commanded, ann.revision, engine.Move("a", (2, 0)))
    bo.ask(Commanded, bo.revision, engine.Move("b", (2, 2)))
    network.deliver()
    assert [network.state.units[key].at for key in "ab"] == [(2, 0), (2, 2)]


def test_two_who_move_one_unit_leave_it_on_one_square_and_the_later_is_told():
    network, ann = seated(exploring(engine.Board(8, 4)))
    bo = network.seat("Bo", "A")
    ann.ask(Commanded, ann.revision, engine.Move("a", (2, 0)))
    bo.ask(Commanded, bo.revision, engine.Move("a", (3, 1)))
    network.deliver()
    assert {state.units["a"].at for state in (network.state, ann.known, bo.known)} == {(2, 0)}
    assert (ann.said, "was not done" in bo.said) == ("", True)


def test_a_move_stops_at_an_unseen_unit_and_the_gm_is_told():
    board = engine.Board.drawn("........ ######## ........")
    network, ann = seated(duo("mage-wars", board, foe=(3, 0)).do(Hide(("c",))).do(Explore()))
    ann.play(engine.Move("a", (6, 0)))
    assert (network.state.units["a"].at, ann.said) == ((2, 0), "A stops short.")
    assert network.told == ["Ann moved A towards column 7, row 1. A runs into somebody unseen (C), and stops short."]


def test_a_move_keeps_to_its_route_and_stops_at_an_unknown_wall():
    board = engine.Board(8, 4, walls=((5, 0, 5, 2),))
    network, ann = seated(exploring(board).do(engine.SetFog("painted", board.grid.box(0, 0, 3, 4))))
    assert not ann.known.board.walls
    ann.play(engine.Move("a", (6, 0)))
    assert (network.state.units["a"].at, len(network.told)) == ((4, 0), 1)


def test_no_move_takes_away_the_gms_question_about_a_group():
    board = engine.Board(8, 4, walls=((3, 0, 3, 3),))
    fight = duo("mage-wars", board, foe=(4, 0)).do(SetGroup(("c",), Group("Guards"))).do(Explore())
    network, ann = seated(fight)
    ann.play(engine.Move("a", (4, 3)))
    stop = network.state.units["a"].at
    ann.play(engine.Move("a", (0, 0)))
    assert network.state.units["a"].at == stop and asked_about(network.state) and "Wait a moment" in ann.said


def test_a_door_is_tried_from_beside_it_and_a_secret_one_is_not_there():
    doors = (engine.Portal((6, 2, 6, 3), secret=True), engine.Portal((3, 0, 3, 1), locked=True))
    _, ann = seated(exploring(engine.Board(8, 4, portals=doors)))
    assert ann.known.board.portals == (engine.Portal((3, 0, 3, 1)),)
    ann.play(TryDoor(0))
    assert ann.said == "A must stand next to the door first."
    ann.play(engine.Move("a", (2, 0)))
    ann.play(TryDoor(0))
    assert ann.known.board.portals[0].locked and ann.snapshot.log[-1].text == "The door is locked."


def test_a_secret_edit_sends_nothing_and_spoils_no_command():
    network, ann = seated(fighting("mage-wars", squares=((0, 0), (5, 0), (6, 0))).do(Hide(("c",))))
    count = len(network.sent)
    network.do(engine.Place({"c": (9, 9)}))
    network.do(engine.ChangeHp(("c",), -5))
    network.do(PutProp(Pin((1, 1), "Loot")))
    network.controller.undo()
    network.deliver()
    assert len(network.sent) == count
    ann.play(engine.Move("a", (1, 1)))
    assert network.state.units["a"].at == (1, 1)


def test_a_maps_picture_goes_only_in_revealed_pieces():
    board = engine.Board(24, 16, picture=Picture("whole-map", 0, 0, 24, 16))
    network, ann = seated(exploring(board).do(engine.SetFog("painted", board.grid.box(6, 0, 3, 2))))
    tiles = tiles_of(ann.snapshot.view)
    assert sorted(tiles.values()) == [((0, 0), ((6, 0, 2), (6, 1, 2))), ((8, 0), ((0, 0, 1), (0, 1, 1)))]
    network.host.heard(ann.peer, text_of(Want(ann.key, ("whole-map", *tiles))))
    assert {key for _, key in network.pictures} == set(tiles)


def test_a_dead_link_is_noticed_by_the_heartbeat_and_a_brief_one_recovers():
    network, ann = seated(fighting("mage-wars"))
    network.cut = {"Ann"}
    network.wait(3)
    network.cut = set()
    network.wait(2)
    assert (ann.link, ann.redials) == ("connected", 0)
    network.cut = {"Ann"}
    network.wait(7)
    assert ann.link == "reconnecting" and not network.host.seats.get(ann.key).is_connected(network.time)
    with pytest.raises(BadInput, match="not connected"):
        ann.play(engine.EndTurn("a"))
    network.wait(11)
    assert (ann.link, ann.redials) == ("failed", 1)


def test_a_move_that_did_not_arrive_is_never_shown_and_the_player_is_told():
    network, ann = seated(fighting("mage-wars"))
    network.cut = {"Ann"}
    ann.play(engine.Move("a", (0, 1)))
    network.wait(10)
    assert ann.known.units["a"].at == (0, 0) and "did not reach the GM" in ann.said


def test_a_page_whose_timers_stop_keeps_its_seat_and_catches_up():
    network, ann = seated(fighting("mage-wars"))
    network.cut, network.time = {"Ann"}, network.time + 3_600
    network.host.left("Ann")
    network.do(engine.ChangeHp(("a",), -4))
    ann.wake()
    network.wait(3)
    assert ann.redials == 1
    network.cut = set()
    network.wait(4)
    assert (ann.status.own, ann.known.units["a"].hp) == (("a",), 26)


def test_what_changes_while_a_phone_loads_reaches_it():
    network, ann = seated(fighting("mage-wars"))
    del network.devices["Ann"]
    network.do(engine.ChangeHp(("a",), -4))
    back = network.arrive("again", ann.key)
    assert back.known.units["a"].hp == 26
    network.reload_gm()
    network.do(engine.ChangeHp(("a",), -4))
    network.wait(2)
    back.play(engine.EndTurn("a"))
    assert (back.known.units["a"].hp, network.state.active) == (22, ("b",))


def test_a_seat_follows_its_unit_through_a_new_name():
    network, ann = seated(fighting("mage-wars"))
    network.do(engine.Edit("a", network.state.units["a"].sheet.but(name="Ada")))
    assert ann.status.own == ("a",)


def test_the_gm_can_pause_remove_and_end():
    network, ann = seated(fighting("mage-wars"))
    bo = network.seat("Bo")
    network.host.pause(True)
    ann.play(engine.EndTurn("a"))
    assert ann.status.paused and network.state.active == ("a",)
    network.host.remove(ann.key)
    network.deliver()
    count = len(network.sent_to(ann))
    network.do(engine.EndTurn("a"))
    assert (ann.status.admission, ann.snapshot, len(network.sent_to(ann))) == ("removed", None, count)
    network.reload_gm()
    assert network.reload(ann).status.admission == "removed"
    network.wait(2)
    network.host.end()
    network.deliver()
    assert (bo.status.admission, bo.snapshot) == ("ended", None)


def with_power(fight, power):
    return fight.do(engine.Edit("a", fight.state.units["a"].sheet.but(repertoire=(power,))))


def test_an_area_catches_only_who_is_in_it():
    burst = Power("Burst", (Damage("3d6"),), "spell", area="circle", area_size=1, check=True)
    squares = ((0, 0), (5, 0), (5, 9))
    fight = fighting("mage-wars", squares=squares, sheet={"repertoire": (burst,)})
    network, ann = seated(fight)
    ann.play(Use("a", "Burst", targets=("b", "c")))
    assert network.controller.fight is fight
    blast = Power("Blast", aim="square", area="circle", area_size=1, check=False, results=(Damage("5"),))
    for aim in ({"targets": ("b", "c")}, {"caught": ("b", "c")}, {"at": (5, 0), "targets": ("c",)}):
        network, ann = seated(with_power(fighting("any-game", squares=squares), blast))
        ann.play(Use("a", "Blast", **aim))
        assert network.state.units["c"].hp == 30


def test_no_stunt_summons_and_no_portrait_gives_the_map_away():
    fight = fighting("mage-wars", engine.Board(8, 4, picture=Picture("map", 0, 0, 8, 4)))
    spy = fight.state.units["a"].sheet.but(portrait="map")
    network, ann = seated(fight.do(engine.Edit("a", spy)))
    ann.play(Use("a", at=(0, 1), stunt=Power("Whistle", aim="square", results=(Summon(sheet=spy),))))
    network.host.heard(ann.peer, text_of(Want(ann.key, ("map",))))
    assert (list(network.host.requests), network.pictures) == ([], [])


def test_a_request_that_comes_of_a_secret_cannot_be_withdrawn():
    blink = Power("Blink", aim="self", range=9, results=(Teleport(),))
    network, ann = seated(with_power(fighting("mage-wars").do(Hide(("c",))), blink))
    ann.play(Use("a", "Blink", at=(2, 0)))
    ann.ask(Withdraw)
    network.deliver()
    ann.play(Use("a", "Blink", at=(2, 2)))
    assert network.request.why and network.state.units["a"].at == (0, 0) and "with the GM" in ann.said


def test_allowing_overrides_no_more_than_the_gm_has_read():
    network, ann = seated(fighting("mage-wars", squares=((0, 0), (5, 0))))
    ann.play(strike("mage-wars", "a", "b"), (), True)
    assert "squares away" in network.request.why
    network.do(engine.AddEffect(("a",), engine.mage_wars.Effect("Bound", bars=("attack",))))
    assert not list(network.host.requests) and "before the GM could answer" in ann.said


def test_a_request_outlasts_anothers_move_and_its_loss_is_told():
    network, ann = seated(started(duo("entwined"), 20, 20, 3), "A", "B")
    ann.play(engine.Move("a", (20, 0)), (), True)
    ann.play(engine.Move("b", (1, 2)))
    assert network.request.unit == "a"
    network.reload_gm()
    network.wait(2)
    assert "Ask again" in ann.said


def test_a_foe_that_walks_away_can_be_struck_out_of_turn():
    network, ann = seated(fighting("any-game", squares=((0, 0), (1, 0))).do(engine.EndTurn("a")))
    network.do(engine.Move("b", (5, 0)))
    ann.play(engine.any_game.Attack("a", "b", budget="Reaction"))
    assert (
        not ann.replies and network.state.units["a"].status != network.controller.fight.undo().state.units["a"].status
    )


def test_a_slow_cast_goes_on_when_its_target_is_out_of_sight():
    doom = Power("Doom", (Damage("3d6"),), "spellbook", check=True)
    fight = fighting("mage-wars", sheet={"repertoire": (doom,), "speed": 10}).do(Use("a", "Doom", targets=("b",)))
    for key in "abc":
        fight = fight.do(engine.EndTurn(key))
    network, ann = seated(fight.do(Hide(("b",))))
    ann.play(Use("a", "Doom"))
    assert not ann.replies and network.state.units["a"].status.casting is None


def test_a_move_of_many_waypoints_is_refused_before_it_is_planned():
    _, ann = seated(exploring(engine.Board(200, 200)))
    ann.play(engine.Move("a", (1, 1), ((199, 199),)))
    assert "limited to 10 waypoints and 120 squares" in ann.said


def test_a_player_who_rolls_for_a_secret_zone_is_not_told_its_name():
    gas = engine.Zone(engine.Template("square", (0, 0), 1), engine.any_game.Effect("Zzyzx", damage="1d6"), secret=True)
    fight = fighting("any-game").do(engine.EndTurn("a"))
    while (after := fight.do(engine.EndTurn(fight.state.active[0]))).state.active != ("a",):
        fight = after
    network, ann = seated(fight.do(engine.AddZone(gas)).do(engine.Edit("a", real_dice=True)))
    call = RollCall(network.controller, engine.EndTurn(network.state.active[0]), lambda *_: None, {})
    network.host.calls.add(call, lambda: True)
    network.host.publish()
    network.deliver()
    assert ann.asked_to_roll == [("damage", "1d6")] and "Zzyzx" not in "".join(network.sent_to(ann))


@pytest.mark.parametrize(
    ("purpose", "told"),
    [
        ("Dex save against Breath of Zzyzx, with advantage", "Dex save, with advantage"),
        ("healing from Zzyzx", "healing"),
        ("HP overcome by Zzyzx", "HP overcome"),
        ("damage of Zzyzx against Intruders", "damage"),
        ("Sleight of Hand check, with disadvantage", "Sleight of Hand check, with disadvantage"),
        ("Ward against Fire", "Ward against Fire"),
    ],
)
def test_a_roll_is_asked_for_by_its_whole_name_without_its_cause(purpose, told):
    fight = fighting("any-game", sheet={"repertoire": (Power("Ward against Fire"),)})
    assert without_cause(fight.state.units["a"], purpose) == told


def test_typed_dice_that_are_not_the_ones_needed_are_asked_for_again():
    network, ann = seated(fighting("any-game").do(engine.Edit("a", real_dice=True)))
    thrown = (Thrown("a", "attack", "1d20", 0, 19), Thrown("a", "damage of Attack", "3d6", 0, 18))
    ann.play(engine.any_game.Attack("a", "b"), thrown)
    assert network.state.units["b"].hp == 30 and ann.asked_to_roll == [("damage", "1d6")]
    ann.roll(4)
    assert network.state.units["b"].hp == 26 and not list(network.host.requests)

import json
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import BadInput, dice
from tests.support import FIXTURES


@pytest.mark.parametrize("row", json.loads((FIXTURES / "dice.json").read_text("utf-8")), ids=lambda row: row["text"])
def test_dice_as_people_type_them(row):
    try:
        roll = dice.parse(row["text"])
    except BadInput:
        assert not row["required"]
        return
    assert (roll.low, None if roll.explodes else roll.high) == (row["min"], row["max"])
    assert roll.mean == pytest.approx(float(Fraction(row["mean"])), abs=1e-9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999999999d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("1d1001", "1,000 sides"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 70 + "1" + ")" * 70, "64 levels"),
        ("1d6/(1d2-1)", "zero"),
        ("1d1!", "for ever"),
        ("2d6 1d4", "not dice notation"),
        ("1d8 fire + 2", "not dice notation"),
        ("4d6 drop lowest", "not dice notation"),
        ("2d6kh3", "out of 2"),
        ("", "at the end"),
    ],
)
def test_what_is_unsure_or_too_big_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        dice.parse(text)


@given(st.text("0123456789dDkhl!+-*/() f%x#[]", max_size=14))
def test_any_text_is_refused_or_rolls_what_it_can_show(text):
    try:
        roll = dice.parse(text)
    except BadInput as error:
        assert str(error)
    else:
        assert roll.can_show(roll.roll(dice.Stream(1), []))


@given(st.integers(1, 5), st.integers(2, 8), st.integers(1, 5), st.booleans())
def test_kept_dice_agree_with_icepool(count, sides, keep, highest):
    keep, pool = min(keep, count), icepool.d(sides).pool(count)
    expected = (pool.highest(keep) if highest else pool.lowest(keep)).sum()
    assert dice.parse(f"{count}d{sides}k{'h' if highest else 'l'}{keep}").weights == dict(expected.items())


def test_totals_that_dice_cannot_show():
    assert [dice.parse("2d6*10").can_show(total) for total in (10, 20, 25, 120, 130)] == [
        False,
        True,
        False,
        True,
        False,
    ]
    assert [dice.parse("1d6!").can_show(total) for total in (5, 6, 7)] == [True, False, True]


def test_the_stream_is_even():
    stream = dice.Stream(7)
    counts = Counter(stream.die(6) for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6] and all(abs(count - 10_000) < 350 for count in counts.values())


@pytest.mark.parametrize("roll", ["3d8", "2d20+4", "(4d6)"])
@pytest.mark.parametrize(
    "word",
    [
        *("e", "max", "MAX", "min", "dis", "adv", "disadv", "crit", "r", "ro", "kh", "dl", "khl", "d1", "dbl"),
        *("exploding", "best", "avg", "fire max", "max damage", "keep high"),
    ],
)
def test_a_word_that_could_change_the_roll_is_refused(roll, word):
    if (roll, word) in {("3d8", "kh"), ("3d8", "dl")}:
        assert dice.parse(f"{roll} {word}").weights == dice.parse(f"{roll}{word}1").weights
        return
    with pytest.raises(BadInput, match=word.lower()):
        dice.parse(f"{roll} {word}")


@pytest.mark.parametrize("label", ["fire", "slashing damage", "dmg", "to hit", "for Tom's axe", "[max]", "# crit"])
def test_a_label_changes_nothing(label):
    assert dice.parse(f"3d8+1 {label}").weights == dice.parse("3d8+1").weights


@pytest.mark.parametrize(("text", "low", "high"), [("2d20d1+4", 5, 24), ("2d20+4d1", 6, 44), ("1d8 + 2 d6", 3, 20)])
def test_a_drop_is_told_from_more_dice(text, low, high):
    assert (dice.parse(text).low, dice.parse(text).high) == (low, high)


def test_a_stream_shows_what_splitmix64_gives_at_each_position_even_when_wound_back():
    assert dice.mix(1234567, 0) == 6457827717110365317
    for seed in (0, 7, 2**53, 2**64 - 1):
        stream = dice.Stream(seed, 5)
        for start in (5, 70, 3, 1_000):
            stream.position = start
            assert [stream.die(10**9) for _ in range(70)] == [
                dice.mix(seed, start + n) % 10**9 + 1 for n in range(1, 71)
            ]

"""Small helpers for the sentences that the engine writes."""

from collections.abc import Iterable

# The names of effects that can follow "is", besides those such as Poisoned.
_ADJECTIVES = {
    *("asleep", "bleeding", "blind", "burning", "concentrating", "dead", "dodging", "dying", "flanking", "hiding"),
    *("immobile", "in cover", "invisible", "knocked down", "prone", "regenerating", "unconscious"),
}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = [*names] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def titled(key: str) -> str:
    """Return a key as a title: "very-large" becomes "Very large"."""
    return capitalised(key.replace("-", " ").replace("_", " "))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def square_name(square: tuple[int, int]) -> str:
    return f"column {square[0] + 1}, row {square[1] + 1}"


def amount_of(count: int, counter: str) -> str:
    """Return a count with its counter's name, made singular for 1: "1 potion" from "potions", or "3 mana"."""
    one = counter[:-1] if counter.endswith("s") and not counter.endswith(("ss", "us", "ies", "ves", "hes")) else counter
    one = one.removesuffix("dice") + "die" if one.endswith(" dice") else one
    return f"{count:,} {one if count == 1 else counter}"


def is_adjective(name: str) -> bool:
    word = name.lower()
    return word in _ADJECTIVES or (word.isalpha() and word.endswith("ed") and not word.endswith("eed"))

"""Reads what stands in brackets after an entry's name: its recharge, its uses and its cost."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

_BRACKETS = re.compile(r"\(([^()]*)\)")
_RECHARGE = re.compile(r"recharges?(?: on)?(?: a)?:? ?([1-6])(?: ?(?:[-–—−]|to|or) ?6)?")
_REST = re.compile(r"recharges? after (?:a |an )?(short or long|short|long) rest")
_USES = re.compile(r"([1-9]\d?) ?(?:/|per) ?(day|turn|round|long rest|short rest|short or long rest|rest)(?: each)?")
_COST = re.compile(r"(?:costs? )?([1-9]) (?:legendary )?actions?")
# Another name for the same attack, as in "Claw (Bite in Beast Form)".
_ALIAS = re.compile(r"\w+ in \w+ form")
_PERIODS = {"day": "day", "long rest": "day", "turn": "turn", "round": "turn"}
_LONGEST_NAME = 60


class Title(NamedTuple):
    """`limits` are fields of a power, `cost` is in legendary actions, and `unread` is the rest of the brackets."""

    name: str
    limits: dict[str, Any]
    cost: int = 1
    unread: str = ""


def read_title(title: str) -> Title:
    limits: dict[str, Any] = {}
    cost, unread = 1, []
    for note in (each.strip() for inside in _BRACKETS.findall(title) for each in re.split("[;,]", inside)):
        said = note.lower()
        if match := _COST.fullmatch(said):
            cost = int(match[1])
        elif not limits and (match := _RECHARGE.fullmatch(said)):
            limits = {"recharge": int(match[1])}
        elif not limits and (match := _REST.fullmatch(said)):
            limits = {"uses": 1, "per": "day" if match[1] == "long" else "short-rest"}
        elif not limits and (match := _USES.fullmatch(said)):
            limits = {"uses": int(match[1]), "per": _PERIODS.get(match[2], "short-rest")}
        elif note and not _ALIAS.fullmatch(said):
            unread.append(note)
    name = " ".join(_BRACKETS.sub(" ", title).split())[:_LONGEST_NAME].strip()
    return Title(name or "Unnamed", limits, cost, ", ".join(unread))

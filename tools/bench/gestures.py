"""What the GM's gestures cost: the main thread's whole CPU time, with real input events."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, sin
from statistics import median

from playwright.sync_api import Browser, Page

import engine
from engine.formats.links import to_fragment
from engine.samples import sample

from .handling import opened
from .reactions import with_reactions
from .report import row

_ROUNDS, _MOVES, _TURNS = 3, 100, 5
# Long enough for a command's saving and animation to end, and for the next press to be no double tap.
_REST_MS = 450
_WHERE = {"horde": "in horde", "reactions": "in horde, with reactions", "1,000": "among 1,000 units"}


class Hand:
    def __init__(self, page: Page) -> None:
        self.page, self._devtools = page, page.context.new_cdp_session(page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent(self) -> float:
        """Return the main thread's own CPU time so far, in milliseconds."""
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return float(1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    def cost(self, work: Callable[[], object]) -> float:
        """Return the CPU milliseconds of the work, including the saving and animation that follow it."""
        before = self.spent()
        work()
        self.page.wait_for_timeout(_REST_MS)
        return self.spent() - before

    def pointer_move(self) -> float:
        """Return the mean cost of a pointer move, in a drag that circles the acting unit three squares away."""
        mouse, (x, y, side) = self.page.mouse, self.page.evaluate("probe.actor()")
        mouse.move(x, y)
        mouse.down()
        self.cost(lambda: mouse.move(x + side, y))
        way = [(x + 3 * side * cos(index / 12), y + 3 * side * sin(index / 12)) for index in range(_MOVES)]

        def drag() -> None:
            for point in way:
                mouse.move(*point)

        whole = self.cost(drag)
        self.page.keyboard.press("Escape")
        mouse.up()
        return whole / _MOVES

    def press(self, name: str) -> float:
        box = self.page.get_by_role("button", name=name, exact=True).bounding_box()
        assert box
        self.cost(lambda: self.page.mouse.move(box["x"] + 9, box["y"] + 9))
        return self.cost(lambda: self.page.mouse.click(box["x"] + 9, box["y"] + 9))

    def all(self) -> dict[str, float]:
        turns = [(self.press("End turn"), self.press("Undo")) for _ in range(_TURNS)]
        end, undo = map(median, zip(*turns, strict=True))
        return {"a pointer move": median(self.pointer_move() for _ in range(3)), "End turn": end, "Undo": undo}


def thousand() -> str:
    """Return the link fragment for `horde`, with 800 more of its rear rank drawn up behind and beside it."""
    fight = sample("horde", 5)
    state = fight.state
    rear = {unit.side: unit.sheet for unit in state.units.values()}
    recruits = (
        engine.Recruit(rear[side], side, near=(front + way * 2 * rank, 61 + 2 * file))
        for side, front, way in (("party", 86, -1), ("foes", 113, 1))
        for rank in range(10)
        for file in range(40)
    )
    return to_fragment(fight.do(engine.Add(tuple(recruits))))


def measure(browser: Browser, address: str, last_address: str) -> None:
    pages = {
        "small": f"{address}?sample=mage-wars",
        "horde": f"{address}?sample=horde",
        "reactions": address + to_fragment(engine.Fight.of(with_reactions(sample("horde", 5).state))),
        "1,000": address + thousand(),
        "last": f"{last_address}?sample=horde",
    }
    runs: dict[str, list[dict[str, float]]] = {name: [] for name in pages}
    for _ in range(_ROUNDS):
        for name, page_address in pages.items():
            with opened(browser, page_address) as page:
                runs[name].append(Hand(page).all())

    def compare(gesture: str, which: str, other: str, words: str, most: float | None) -> None:
        own, base = (median(run[gesture] for run in runs[name]) for name in (which, other))
        ratio = f"{own / base:.2f}× {words} {base:.1f} ms"
        what = f"{gesture} {_WHERE[which]}"
        row(what, f"{own:.1f} ms", ratio, f"≤ {most}×" if most else "", own <= most * base if most else None)

    for gesture in runs["small"][0]:
        compare(gesture, "horde", "small", "the small sample's", 1.2)
        compare(gesture, "horde", "last", "the last release's", None)
        compare(gesture, "1,000", "horde", "horde's", 1.5)
    compare("a pointer move", "reactions", "horde", "horde's", 1.2)
    compare("a pointer move", "reactions", "last", "the last release's", 1.2)

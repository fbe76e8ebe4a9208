"""The engine by itself: reach and sight in Pyodide, and growth and forecasts in CPython."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial, reduce
from heapq import heappop, heappush
from itertools import count
from statistics import median

import engine
from engine.analysis.answering import answer
from engine.analysis.bot import next_command
from engine.analysis.playing import PlayTurn
from engine.analysis.tally import play_batch
from engine.board import Board, Mark, Segment, Square
from engine.board.reach import reach_from
from engine.board.sight import seen_from
from engine.commands.edit_map import Draw, Erase
from engine.commands.moving import reachable
from engine.formats import uvtt
from engine.history.fight import Fight
from engine.history.moments import Moment
from engine.kernel.command import Command
from engine.kernel.step import QuietStep
from engine.model.events import Event
from engine.rules.turns import run
from engine.samples import sample
from tools.bench.reactions import with_reactions
from tools.bench.report import milliseconds, row
from tools.bench.tomb import tomb

Work = Callable[[], object]


def plain_reach(board: Board, start: tuple[int, int], limit: int) -> set[tuple[int, int]]:
    solid, difficult = set(board.grid.squares(board.solid)), set(board.grid.squares(board.difficult))
    steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    costs, heap = {start: 0}, [(0, start)]
    while heap:
        cost, (x, y) = heappop(heap)
        for dx, dy in steps:
            to = (x + dx, y + dy)
            total = cost + (2 if to in difficult else 1)
            better = total <= limit and total < costs.get(to, limit + 1)
            if better and board.holds(to) and not (to in solid or (x + dx, y) in solid or (x, y + dy) in solid):
                costs[to] = total
                heappush(heap, (total, to))
    return set(costs)


def in_pyodide() -> None:
    board, start = sample("horde").state.board, (100, 100)
    assert set(board.grid.squares(reach_from(board, start, 1, "equal").under(61))) == plain_reach(board, start, 60)
    plain = milliseconds(lambda: plain_reach(board, start, 60))
    fast = milliseconds(lambda: reach_from(board, start, 1, "equal").under(61), 21)
    row(
        "reach at 60 on 200×200, Pyodide",
        f"{fast:.1f} ms",
        f"{plain / fast:.0f}× a heap search's {plain:.0f} ms",
        "≥ 20×",
        plain > 20 * fast,
    )
    walled, eyes = uvtt.from_document(tomb()).board(5), count(50)
    for what, work in (
        ("reach at 60", lambda: reach_from(walled.but(), (60, 60), 1, "equal").under(61)),
        ("sight", lambda: seen_from(walled.but(), next(eyes), 66)),
    ):
        took = milliseconds(work)
        row(f"{what} on 240×135 with walls, Pyodide", f"{took:.1f} ms", "", "≤ 50 ms", took <= 50)


def _fight(board: Board, units: int, lines: int) -> Work:
    """Return work that sets up a fight, computes reach and sight, ends a turn, saves and loads."""
    sheet = engine.mage_wars.Sheet("Orc")
    recruits = tuple(engine.Recruit(sheet, side, count=units // 2) for side in ("party", "foes"))

    def work() -> None:
        # Caches key on identity, so a fresh copy of the walls misses them.
        state = engine.new_encounter("mage-wars", board=board.but(walls=(*board.walls,)))
        fight = Fight((Moment(state, tuple(Event(f"Line {n}") for n in range(lines))),))
        fight = fight.do(engine.Add(recruits)).do(engine.Start())
        unit = fight.state.units[fight.state.active[0]]
        reachable(fight.state, unit)
        seen_from(fight.state.board, *unit.at or (0, 0))
        engine.load(engine.save(fight.do(engine.EndTurn(unit.id))))

    return work


def _peak(work: Work) -> int:
    import tracemalloc

    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _duel(board: Board, a: Square, b: Square, size: int = 1, diagonals: str = "equal") -> Fight:
    """Return a duel in the turn of `a`, whose Speed wins initiative on any roll."""
    sheet = engine.mage_wars.Sheet("Orc", size=size, speed=0)
    recruits = (engine.Recruit(sheet.but(speed=30), "party", a, "a"), engine.Recruit(sheet, "foes", b, "b"))
    state = engine.new_encounter("mage-wars", board=board, diagonals=diagonals)
    return Fight.of(state).do(engine.Add(recruits)).do(engine.Start())


def _doing(fight: Fight, *commands: Command) -> Work:
    return partial(reduce, Fight.do, commands, fight)


def _loading(edits: int) -> Work:
    walls = tuple((x, y, x + 0.5, y) for x in range(200) for y in range(100))
    fight = Fight.of(engine.new_encounter("mage-wars", board=Board(200, 200, walls=walls)))
    for x in range(edits):
        fight = fight.do(Draw(walls=((x, 150, x, 151),)))
    return partial(engine.load, engine.save(fight))


def _crowding(side: int, rats: int) -> Work:
    room: tuple[Segment, ...] = ((0, 0, 3, 0), (3, 0, 3, 3), (3, 3, 0, 3), (0, 3, 0, 0))
    fight = Fight.of(engine.new_encounter("mage-wars", board=Board(side, side, walls=room)))
    return _doing(fight, engine.Add((engine.Recruit(engine.mage_wars.Sheet("Rat"), count=rats, near=(1, 1)),)))


def _aiming(board: Board) -> Work:
    return partial(_duel(board, (0, 0), (70, 0), 30).plan, engine.mage_wars.Attack("a", "b"))


def _among_zones() -> Work:
    fight = _duel(Board(500, 500, portals=(engine.Portal((250, 249, 250, 251)),)), (240, 250), (260, 250))
    circles = (engine.Template("circle", (150 + i, 250), 80) for i in range(200))
    zones = tuple(engine.Zone(circle, engine.mage_wars.Effect("Mist", hp=1)) for circle in circles)
    turns = (engine.EndTurn("a"), engine.SetPortal(0, True), engine.EndTurn("b"))
    return _doing(Fight.of(fight.state.but(zones=zones)), *turns)


def _erasing() -> Work:
    marks = (Mark(tuple((x + 0.1 + i / 25, y + 0.5) for i in range(20))) for x in range(100) for y in range(99))
    fight = Fight.of(engine.new_encounter("mage-wars", board=Board(100, 100, marks=tuple(marks))))
    return _doing(fight, Erase(Mark(((10.2, 10.5),))))


def _hard_cases() -> Iterator[tuple[str, Callable[[], Work]]]:
    """Yield each case's name and set-up function, which is called afresh for every try so that nothing is cached."""
    yield (
        "a bot's turn on 500×500, exact diagonals",
        lambda: _doing(_duel(Board(500, 500), (0, 0), (499, 499), diagonals="exact"), PlayTurn("a")),
    )
    yield "loading 20,000 walls after 60 edits", lambda: _loading(60)
    yield "1,000 rats in a shut room on 100×100", lambda: _crowding(100, 1_000)
    yield "20 rats in a shut room on 500×500", lambda: _crowding(500, 20)
    yield "a line between 30×30 units, solid between", lambda: _aiming(Board.drawn(f"{'.' * 50}#{'.' * 49} " * 40))
    yield "a line between 30×30 units, a wall between", lambda: _aiming(Board(100, 40, walls=((50, 0, 50, 40),)))
    yield "two turns and a door among 200 zones", _among_zones
    yield "erasing among 9,900 marks of 20 points", _erasing


def _horde_turns(reactions: bool) -> Work:
    """Return work that plays the next 200 turns of `horde` by bots, perhaps with a reaction on every unit."""
    state = sample("horde", 5).state
    if reactions:
        state = with_reactions(state)
    step = QuietStep(state)
    step.bot = answer
    if state.phase != "fight":
        run(step, engine.Start())

    def work() -> None:
        for _ in range(200):
            if step.state.active:
                key = step.state.active[0]
                while key in step.state.active:
                    run(step, next_command(step.state, step.unit(key)))

    return work


def reactions() -> None:
    # The runs alternate, so that a slow spell of the machine affects both. Each plays the first three rounds.
    works = [(_horde_turns(False), _horde_turns(True)) for _ in range(3)]
    runs = [[sum(milliseconds(work, 1) for _ in range(3)) / 600 for work in pair] for pair in works]
    plain, watched = map(median, zip(*runs, strict=True))
    row(
        "a bot's turn in horde, a reaction on every unit",
        f"{watched:.2f} ms",
        f"{watched / plain:.1f}× the {plain:.2f} ms with none",
    )


def pauses() -> None:
    for what, set_up in _hard_cases():
        took = median(milliseconds(set_up(), 1) for _ in range(3))
        row(what, f"{took:.0f} ms", "", "≤ 250 ms", took <= 250)


def natively() -> None:
    def walled(pieces: int) -> Board:
        return uvtt.from_document(tomb(pieces=pieces)).board(5)

    pairs = {
        "units (100 to 1,000)": [_fight(Board(100, 100), units, 0) for units in (100, 1_000)],
        "squares (25,000 to 250,000)": [_fight(Board(side, side, walls=walled(2).walls), 10, 0) for side in (158, 500)],
        "walls (4,500 to 45,000)": [_fight(walled(pieces), 10, 0) for pieces in (50, 500)],
        "log lines (1,000 to 10,000)": [_fight(Board(), 10, lines) for lines in (1_000, 10_000)],
    }
    for what, (small, large) in pairs.items():
        # Alternate the runs, so that a slow spell of the machine affects both.
        runs = [(milliseconds(small, 1), milliseconds(large, 1)) for _ in range(11)]
        before, after = map(median, zip(*runs, strict=True))
        memory = _peak(large) / _peak(small)
        holds = after <= 10 * before and memory <= 10
        row(
            f"10× the {what}",
            f"{after / before:.1f}× time",
            f"{memory:.1f}× memory; {before:.0f} to {after:.0f} ms",
            "≤ 10×",
            holds,
        )
    pauses()
    reactions()
    for name in ("mage-wars", "entwined"):
        state, firsts = sample(name).state, count(0, 100)
        took = milliseconds(lambda: play_batch(state, 0, next(firsts), 100))  # noqa: B023 - called at once
        row(f"forecast of {name}, CPython, one core", f"{100_000 / took:.0f} fights/s")


in_pyodide() if sys.platform.startswith("emscripten") else natively()

"""One line for each figure."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def row(what: str, figure: str, baseline: str = "", target: str = "", holds: bool | None = None) -> None:
    verdict = "" if holds is None else "ok" if holds else "MISSED"
    print(f"{what:<46}{figure:<20}{baseline:<42}{target:<14}{verdict}".rstrip(), flush=True)


def milliseconds(work: Callable[[], object], times: int = 5) -> float:
    def once() -> float:
        start = perf_counter()
        work()
        return (perf_counter() - start) * 1000

    return median(once() for _ in range(times))

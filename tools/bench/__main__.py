import os
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter

from playwright.sync_api import Browser

from .. import isolation
from ..browsing import launched, served
from ..setup import ROOT, call
from . import bestiary, campaigns, darkness, forecasts, gestures, handling, last_release, monsters, starting


def in_the_browser(measure: Callable[[Browser, str], None]) -> None:
    with served() as address, launched() as browser:
        measure(browser, address)


def beside_the_last_release(measure: Callable[[Browser, str, str], None]) -> None:
    with served(last_release.built()) as last_address:
        in_the_browser(lambda browser, address: measure(browser, address, last_address))


def players() -> None:
    if reason := isolation.why_impossible():
        print(f"Players are not measured, as {reason}.")
    else:
        call(*isolation.python("-m", "tools.bench.players"))


def in_both_pythons(module: str) -> None:
    call("node", "tools/in-pyodide.mjs", f"tools/bench/{module}.py", ROOT, ROOT / "build")
    call(sys.executable, "-m", f"tools.bench.{module}")


PARTS: dict[str, Callable[[], None]] = {
    "start": partial(beside_the_last_release, starting.measure),
    "gestures": partial(beside_the_last_release, gestures.measure),
    "horde": partial(in_the_browser, handling.horde),
    "map": partial(in_the_browser, handling.big_map),
    "dark": partial(beside_the_last_release, darkness.measure),
    "players": players,
    "sitting": partial(in_the_browser, handling.long_sitting),
    "bestiary": partial(in_the_browser, bestiary.measure),
    "campaign": partial(in_the_browser, campaigns.measure),
    "monsters": partial(in_the_browser, monsters.measure),
    "forecast": partial(beside_the_last_release, forecasts.measure),
    "balance": partial(beside_the_last_release, forecasts.measure_balance),
    "engine": partial(in_both_pythons, "engine_only"),
    "limits": partial(in_both_pythons, "at_the_limits"),
}

if unknown := [name for name in sys.argv[1:] if name not in PARTS]:
    raise SystemExit(f"The benchmark has no part “{unknown[0]}”. Its parts are {', '.join(PARTS)}.")
print(f"{os.cpu_count()} cores. Each figure is a median.\n", flush=True)
for name in sys.argv[1:] or PARTS:
    began = perf_counter()
    PARTS[name]()
    print(f"The part “{name}” took {perf_counter() - began:.0f} s.\n", flush=True)

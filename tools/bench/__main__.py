import os
import sys

from .. import isolation
from ..browsing import launched, served
from ..setup import ROOT, call
from . import bestiary, campaigns, darkness, forecasts, gestures, handling, last_release, monsters, starting

PARTS = {
    "start": starting.measure,
    "horde": handling.horde,
    "map": handling.big_map,
    "dark": darkness.measure,
    "bestiary": bestiary.measure,
    "monsters": monsters.measure,
    "campaign": campaigns.measure,
    "sitting": handling.long_sitting,
}
AGAINST_THE_LAST_RELEASE = {
    "gestures": gestures.measure,
    "forecast": forecasts.measure,
    "balance": forecasts.measure_balance,
}

wanted = sys.argv[1:] or [*PARTS, *AGAINST_THE_LAST_RELEASE, "players", "engine", "limits"]
print(f"{os.cpu_count()} cores. Each figure is a median.\n", flush=True)
with served() as address, launched() as browser:
    for name in PARTS:
        if name in wanted:
            PARTS[name](browser, address)
    for name, measure in AGAINST_THE_LAST_RELEASE.items():
        if name in wanted:
            with served(last_release.built()) as last_address:
                measure(browser, address, last_address)
if "players" in wanted:
    if reason := isolation.why_impossible():
        print(f"Players are not measured, as {reason}.")
    else:
        call(*isolation.python("-m", "tools.bench.players"))
if "engine" in wanted:
    call("node", "tools/in-pyodide.mjs", "tools/bench/engine_only.py", ROOT, ROOT / "build")
    call(sys.executable, "-m", "tools.bench.engine_only")
if "limits" in wanted:
    call("node", "tools/in-pyodide.mjs", "tools/bench/at_the_limits.py", ROOT, ROOT / "build")
    call(sys.executable, "-m", "tools.bench.at_the_limits")

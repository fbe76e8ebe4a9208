"""`inchmat forecast`: an exported encounter, played on all cores."""

from __future__ import annotations

import json
import multiprocessing
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine import BadInput, Refused
    from engine.analysis import batches, tally
    from engine.formats import backups
else:
    # In the wheel, the engine lies beside this file.
    from .engine import BadInput, Refused
    from .engine.analysis import batches, tally
    from .engine.formats import backups

_BAR = 30


def _forecast_of(path: Path, seed: int) -> tally.Forecast:
    try:
        with path.open("rb") as file:
            backups.check_file(file.read(100), path.stat().st_size)
        fights = backups.read(path.read_bytes()).fights
        if len(fights) != 1:
            raise BadInput(f"It holds {len(fights)} encounters. Export just the one to forecast.")
        return tally.Forecast(tally.starting_point(fights[0]), seed)
    except OSError as error:
        raise SystemExit(f"{path}: {error.strerror}.") from None
    except (BadInput, Refused) as error:
        raise SystemExit(f"{path}: {error}") from None


def _show_progress(done: int, fights: int) -> None:
    filled = _BAR * done // fights
    end = "\n" if done == fights else ""
    print(f"\r[{'#' * filled:.<{_BAR}}] {done:,} of {fights:,} fights", end=end, file=sys.stderr, flush=True)


def _play(forecast: tally.Forecast, fights: int) -> None:
    queue = batches.batches_of(forecast, fights)
    requests = (batch.request() for batch in queue)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with multiprocessing.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        for batch, answer in zip(queue, pool.imap(batches.answer, requests), strict=True):
            batch.take(answer)
            # A log file gets ten marks rather than hundreds.
            if sys.stderr.isatty() or forecast.fights * 10 // fights > batch.first * 10 // fights:
                _show_progress(forecast.fights, fights)


def _in_words(report: dict[str, Any]) -> str:
    lines = [f"{report['encounter']}: {report['verdict']}.", ""]
    lines += [
        f"{side:<24}wins {c['chance']:6.1%}  (95%: {c['low']:.1%} to {c['high']:.1%})"
        for side, c in report["sides"].items()
    ]
    lines += [f"{report['draws']} draws and {report['stalemates']} stalemates in {report['fights']:,} fights.", ""]
    most = max(report["rounds"].values(), default=1)
    lines += [f"round {n:>3}  {'#' * (_BAR * count // most):<{_BAR}} {count}" for n, count in report["rounds"].items()]
    lines += [
        "",
        *(f"{unit['name']:<24}falls {unit['falls']:4.0%}  {unit['hp_left']:6.1f} HP left" for unit in report["units"]),
    ]
    # Names are the user's text, and must not steer the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in [*lines, "", report["ignored"]])


def print_forecast(path: Path, fights: int, seed: int, as_json: bool) -> None:
    forecast = _forecast_of(path, seed)
    try:
        _play(forecast, fights)
    except KeyboardInterrupt:
        raise SystemExit("\nStopped.") from None
    print(json.dumps(forecast.report(), indent=2) if as_json else _in_words(forecast.report()))

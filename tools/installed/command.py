"""The `inchmat` command of an installed wheel."""

from __future__ import annotations

import argparse
import io
import sys
from pathlib import Path

from .site import HOST_HELP, LOOPBACK, replace_site, serve

SITE = Path(__file__).with_name("built")


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number above 0")
    return int(text)


def parser() -> argparse.ArgumentParser:
    about = "A battlemat that knows the rules. With no command, it serves the app on this computer."
    top = argparse.ArgumentParser(prog="inchmat", description=about)
    top.add_argument("--port", type=int, help="the port to serve on")
    top.add_argument("--host", default=LOOPBACK, metavar="ADDRESS", help=HOST_HELP)
    commands = top.add_subparsers(dest="command")
    commands.add_parser("build", help="write the static site to a folder").add_argument(
        "folder", type=Path, metavar="DIR"
    )
    forecast = commands.add_parser("forecast", help="play an exported encounter many times")
    forecast.add_argument("file", type=Path, metavar="FILE")
    forecast.add_argument("--fights", type=_count, default=2_000, help="how many to play (2000)")
    forecast.add_argument("--seed", type=int, default=0, help="one seed gives one result (0, as in the app)")
    forecast.add_argument("--json", action="store_true", help="print the result as JSON")
    return top


def main() -> None:
    # On Windows, output that goes to a file is otherwise in a code page that lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    given = parser().parse_args()
    if given.command == "forecast":
        from .forecasting import print_forecast

        print_forecast(given.file, given.fights, given.seed, given.json)
    elif given.command == "build":
        files = {path.relative_to(SITE).as_posix(): path.read_bytes() for path in SITE.rglob("*") if path.is_file()}
        replace_site(given.folder, files)
        print(f"The site is in {given.folder}.")
    else:
        serve(SITE, given.port, given.host)

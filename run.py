"""Builds, serves, tests and measures Inchmat, setting up whatever is missing."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this is the message for older Pythons
    sys.exit("Inchmat needs Python 3.11 or newer.")

from tools import setup
from tools.build import build
from tools.installed.site import HOST_HELP, LOOPBACK, serve

SITE = setup.ROOT / "build" / "site"


def module(name: str, *arguments: str) -> None:
    setup.call(setup.PYTHON, "-m", name, *arguments)


def check_types_and_imports() -> None:
    module("mypy")
    setup.call(setup.PYTHON.with_name("lint-imports"))


def test() -> None:
    # Without its cache of bytecode, every Python that the tests start would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    setup.environment()
    setup.browser()
    module("ruff", "check", ".")
    module("ruff", "format", "--check", ".")
    with ThreadPoolExecutor() as pool:
        checked = pool.submit(check_types_and_imports)
        build(SITE)
        # Three workers for two cores, as a test in Chromium often waits: for a frame, or for a relay to time out.
        module("pytest", "-n", "3", "--dist", "worksteal", "--share", "12")
        checked.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="With no command, it builds and serves the app.")
    parser.add_argument("--port", type=int, help="the port to serve on")
    parser.add_argument("--host", default=LOOPBACK, metavar="ADDRESS", help=HOST_HELP)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("build", help="write the static site").add_argument("folder", type=Path, metavar="DIR")
    commands.add_parser("test", help="lint, types and all tests")
    commands.add_parser("bench", help="the benchmarks")
    commands.add_parser("smoke", help="visit each feature in Firefox and WebKitGTK")
    commands.add_parser("screenshots", help="remake the manual's screenshots")
    commands.add_parser("soak", help="play generated fights").add_argument(
        "fights", nargs="?", type=int, default=10_000
    )
    given = parser.parse_args()
    if given.command == "soak":
        setup.call(sys.executable, "-m", "tests.soak", str(given.fights))
        return
    if given.command == "test":
        test()
        return
    build(given.folder if given.command == "build" else SITE)
    if given.command is None:
        serve(SITE, given.port, given.host)
    elif given.command != "build":
        setup.environment()
        setup.browser()
        module(f"tools.{given.command}")


if __name__ == "__main__":
    main()

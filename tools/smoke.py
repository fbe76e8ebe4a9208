"""A short visit to each feature, in Firefox and in WebKitGTK. Debian's packages provide both."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from . import isolation
from .browsing import LAPTOP, served
from .relay import relay
from .setup import ROOT, call, debian_packages
from .smoke_visits import VISITS, Window, phone

_PROGRAMS = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"}
# What Firefox needs to connect two of its pages where there is only loopback.
_LOOPBACK_PEERS = {
    "media.peerconnection.ice.loopback": True,
    "media.peerconnection.ice.obfuscate_host_addresses": False,
    "permissions.default.camera": 1,
    "network.manage-offline-status": False,
}


def _geckodriver() -> str | None:
    """Debian has none. Without conda-forge's either, Selenium downloads one."""
    own = ROOT / "build" / "geckodriver"
    if not (shutil.which("geckodriver") or own.exists()) and shutil.which("micromamba"):
        call("micromamba", "create", "-qy", "-p", own, "-c", "conda-forge", "geckodriver")
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=own / "bin")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    if isolation.is_isolated():
        for name, value in _LOOPBACK_PEERS.items():
            options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_geckodriver()))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver") or ""))


def check(start: Callable[[], WebDriver], address: str, visits: Sequence[Callable[[Window], None]]) -> None:
    with start() as driver:
        driver.set_window_size(*LAPTOP)
        for visit in visits:
            try:
                visit(Window(driver, address))
            finally:
                driver.save_screenshot(str(ROOT / "build" / f"{start.__name__}-{visit.__name__}.png"))
            print(f"{start.__name__} {driver.capabilities['browserVersion']}: {visit.__doc__}", flush=True)


def main() -> None:
    missing = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    if missing and not debian_packages(*missing):
        raise SystemExit(f"Install these packages first: {' '.join(missing)}")
    if not os.environ.get("DISPLAY"):
        screen = f"-screen 0 {LAPTOP[0]}x{LAPTOP[1]}x24"
        command = [sys.executable, "-m", "tools.smoke", *sys.argv[1:]]
        raise SystemExit(subprocess.call(["xvfb-run", "-a", "-s", screen, *command]))
    with served() as address:
        if sys.argv[1:] == ["phone"]:
            with relay() as only:
                check(firefox, f"{address}?relay={only}&", [phone])
            return
        for start in (firefox, webkit):
            check(start, f"{address}?", VISITS)
    if reason := isolation.why_impossible():
        print(f"No phone was tried: {reason}")
    else:
        subprocess.run(isolation.python("-m", "tools.smoke", "phone"), check=True)
    print(f"{2 * len(VISITS) + (not reason)} passed, 0 failed, {int(bool(reason))} skipped")


if __name__ == "__main__":
    main()

"""Starts the app, drags a miniature and reloads, in Firefox and in WebKitGTK. Debian's packages provide both."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from .browsing import LAPTOP, served
from .setup import ROOT, call, debian_packages

_PROGRAMS = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"}


def _geckodriver() -> str | None:
    """Debian has none. Without conda-forge's either, Selenium downloads one."""
    own = ROOT / "build" / "geckodriver"
    if not (shutil.which("geckodriver") or own.exists()) and shutil.which("micromamba"):
        call("micromamba", "create", "-qy", "-p", own, "-c", "conda-forge", "geckodriver")
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=own / "bin")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    return webdriver.Firefox(options, webdriver.FirefoxService(_geckodriver()))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver") or ""))


def check(start: Callable[[], WebDriver], address: str) -> None:
    with start() as driver:

        def wait_for(selector: str) -> None:
            WebDriverWait(driver, 90).until(lambda _: driver.find_elements("css selector", selector), selector)

        driver.set_window_size(*LAPTOP)
        driver.get(f"{address}?sample=mage-wars")
        wait_for("html[data-ready]")
        unit = driver.find_element("css selector", "[data-name=Kestrel]")
        side = round(driver.execute_script("return arguments[0].getBoundingClientRect().width", unit))
        webdriver.ActionChains(driver).click_and_hold(unit).move_by_offset(side, 0).move_by_offset(
            side, 0
        ).release().perform()
        moved = "[data-name=Kestrel][data-x='9']"
        wait_for(moved)
        wait_for("[data-save=saved]")
        driver.refresh()
        wait_for(moved)
        driver.find_element("css selector", "[aria-label=Forecast]").click()
        wait_for(".verdict")
        driver.save_screenshot(str(ROOT / "build" / f"{start.__name__}.png"))
        print(f"{start.__name__} {driver.capabilities['browserVersion']}: started, moved, resumed and forecast.")


def main() -> None:
    missing = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    if missing and not debian_packages(*missing):
        raise SystemExit(f"Install these packages first: {' '.join(missing)}")
    if not os.environ.get("DISPLAY"):
        screen = f"-screen 0 {LAPTOP[0]}x{LAPTOP[1]}x24"
        raise SystemExit(subprocess.call(["xvfb-run", "-a", "-s", screen, sys.executable, "-m", "tools.smoke"]))
    with served() as address:
        for start in (firefox, webkit):
            check(start, address)
    print("2 passed, 0 failed")


main()

"""Remakes the manual's screenshots from the built site."""

import io

from PIL import Image
from playwright.sync_api import Browser, Page

from .browsing import LAPTOP, PHONE, launched, point, ready, seeded, served
from .filming import Film
from .setup import ROOT


def _opened(browser: Browser, address: str, size: tuple[int, int] = LAPTOP, light: bool = False) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, color_scheme="light" if light else "dark")
    page.add_init_script(seeded(5))
    page.goto(address)
    ready(page)
    return page


def _keep(page: Page, name: str) -> None:
    page.wait_for_timeout(2_000)
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    picture = (
        Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    )
    picture.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)
    page.close()


def _keys(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)


with served() as site, launched() as chromium:
    turn = _opened(chromium, f"{site}?sample=mage-wars", (1200, 720))
    _keys(turn, "l")
    film = Film(turn, point(turn, 9, 10))
    film.glide(point(turn, 7, 7), rest=400)
    turn.mouse.down()
    film.glide(point(turn, 12, 9), frames=9, rest=1_400)
    film.watch(turn.mouse.up)
    film.save(ROOT / "docs" / "images" / "turn.gif")
    turn.close()

    laptop = _opened(chromium, f"{site}?sample=mage-wars")
    _keys(laptop, "b", "e")
    if laptop.locator(".who h2").inner_text() != "Sir Aldric":
        _keys(laptop, "b")
    laptop.mouse.move(*point(laptop, 6, 5))
    laptop.mouse.down()
    laptop.mouse.move(*point(laptop, 15, 5), steps=4)
    _keep(laptop, "laptop")

    wands = _opened(chromium, f"{site}?sample=entwined", light=True)
    _keys(wands, "b", "2", "1", "n", "2")
    _keep(wands, "entwined")

    phone = _opened(chromium, f"{site}?sample=mage-wars", PHONE)
    _keys(phone, *["ArrowRight"] * 4, "ArrowDown", "Enter", "1")
    _keep(phone, "phone")

    outlook = _opened(chromium, f"{site}?sample=mage-wars")
    for name in ("Forecast", "One more"):
        outlook.get_by_role("button", name=name, exact=True).click()
    outlook.wait_for_timeout(20_000)
    outlook.locator("#panel").evaluate("panel => panel.scrollTo(0, 0)")
    _keep(outlook, "forecast")

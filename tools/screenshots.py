"""Remakes the manual's screenshots from the built site."""

import io

from PIL import Image
from playwright.sync_api import Browser, Page

from .browsing import LAPTOP, PHONE, launched, point, ready, seeded, served
from .filming import Film
from .palette import ask_for
from .setup import ROOT


def _opened(browser: Browser, address: str, size: tuple[int, int] = LAPTOP, light: bool = False, seed: int = 5) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, color_scheme="light" if light else "dark")
    page.add_init_script(seeded(seed))
    page.goto(address)
    ready(page)
    return page


def _keep(page: Page, name: str) -> None:
    page.wait_for_timeout(2_000)
    (ROOT / "docs" / "images").mkdir(exist_ok=True)
    picture = (
        Image.open(io.BytesIO(page.screenshot(animations="disabled")))
        .convert("RGB")
        .quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    )
    picture.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)
    page.close()


def _keys(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)


def _film(page: Page) -> bool:
    """Film Kestrel being dragged onto Snik, and return whether the blow landed."""
    _keys(page, "l", "+", "+")
    # The camera comes to rest.
    page.wait_for_timeout(1_000)
    snik = page.locator('[data-name="Snik"]')
    unhurt, film = snik.get_attribute("data-hp"), Film(page, point(page, 9, 10))
    film.glide(point(page, 7, 7), rest=400)
    page.mouse.down()
    film.glide(point(page, 12, 9), frames=9, rest=1_400)
    film.watch(page.mouse.up, point(page, 14, 10))
    film.save(ROOT / "docs" / "images" / "turn.gif")
    landed = snik.get_attribute("data-hp") != unhurt
    page.close()
    return landed


with served() as site, launched() as chromium:
    for seed in range(1, 9):
        if _film(_opened(chromium, f"{site}?sample=mage-wars", (1200, 720), seed=seed)):
            break

    laptop = _opened(chromium, f"{site}?sample=mage-wars")
    _keys(laptop, "b", "e")
    if laptop.locator(".who h2").inner_text() != "Sir Aldric":
        _keys(laptop, "b")
    laptop.mouse.move(*point(laptop, 6, 5))
    laptop.mouse.down()
    laptop.mouse.move(*point(laptop, 15, 7), steps=4)
    _keep(laptop, "laptop")

    wands = _opened(chromium, f"{site}?sample=entwined", light=True)
    _keys(wands, "b", "2", "1", "n", "2")
    _keep(wands, "entwined")

    phone = _opened(chromium, f"{site}?sample=mage-wars", PHONE)
    _keys(phone, *["ArrowRight"] * 4, "ArrowDown", "Enter", "1")
    _keep(phone, "phone")

    dungeon = _opened(chromium, f"{site}?sample=dungeon")
    dungeon.mouse.click(*point(dungeon, 6.5, 13))
    _keys(dungeon, *["ArrowRight"] * 4, "Enter", "p")
    # The key has put a focus ring round the drawer.
    dungeon.evaluate("document.activeElement.blur()")
    _keep(dungeon, "dungeon")

    outlook = _opened(chromium, f"{site}?sample=mage-wars")
    ask_for(outlook, "Forecast")
    outlook.get_by_role("button", name="One more", exact=True).click()
    outlook.wait_for_timeout(20_000)
    outlook.locator("#panel").evaluate("panel => panel.scrollTo(0, 0)")
    _keep(outlook, "forecast")

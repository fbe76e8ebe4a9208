"""Asking for an action by name. That works wherever its button is, and so in the last release too."""

from __future__ import annotations

from playwright.sync_api import Page


def ask_for(page: Page, name: str) -> None:
    page.keyboard.press("Control+k")
    page.locator("#search").fill(name)
    page.keyboard.press("Enter")

"""A player's own sheet on a real phone, over a real connection, while the GM is still setting up."""

import io
import random

from PIL import Image

from tests.browser.table import expect
from tests.support import cast


def photo():
    """A large picture of noise, which shrinks far worse than a face does."""
    data = io.BytesIO()
    Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(400 * 400 * 3)).save(data, "PNG")
    return data.getvalue()


def test_a_player_changes_their_sheet_before_the_table_is_shown(room):
    gm = room.gm(cast("entwined"))
    room.invite(gm)
    phone = room.phone(gm, "Ann", "A")
    phone.hit(phone.page.locator("#lobby").get_by_role("button", name="My sheet"))
    phone.page.locator("input[data-open]").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": photo()}
    )
    gm.press("Accept")
    expect(phone.dialog.locator(".token img, .token image")).to_be_visible()
    phone.press("Propose a change")
    phone.fill("Name", "Alba")
    phone.press("Send to the GM")
    gm.press("Accept")
    expect(phone.dialog.locator("h3")).to_have_text("Alba")
    phone.press("Notes")
    phone.fill("Your notes", "The miller lies.")
    expect(phone.dialog).to_contain_text("Saved with the GM")
    gm.press("Start")
    phone.press("Close")
    expect(phone.unit("Alba")).to_be_visible()
    expect(phone.button("My sheet")).to_be_visible()

"""The browser measures images, and what it cannot take is refused with the cause."""

import base64
import io
import json

from PIL import Image
from playwright.sync_api import expect

import engine
from engine.formats import backups
from engine.samples import sample
from tests.pictures import png

COUNT_DECODES = """{
  window.decodes = 0;
  const decode = createImageBitmap;
  window.createImageBitmap = (...given) => (decodes++, decode(...given));
}"""


def saved_as(kind, **options):
    data = io.BytesIO()
    Image.new("RGB", (320, 120), "teal").save(data, kind, **options)
    return data.getvalue()


def as_uvtt(image):
    return json.dumps(
        {"resolution": {"map_size": {"x": 8, "y": 3}}, "image": base64.b64encode(image).decode()}
    ).encode()


def test_an_image_that_cannot_be_taken_is_refused_without_decoding_it(visit):
    table, huge = visit(script=COUNT_DECODES), png(20_000)
    before = table.fight()
    for name, data, cause in (
        ("huge.png", huge, "20,000×20,000 pixels, past the limit of 150 megapixels"),
        ("huge.uvtt", as_uvtt(huge), "150 megapixels"),
        ("cut.png", png(64)[:20], "damaged"),
        ("cut.jpg", saved_as("JPEG")[:40], "damaged"),
        ("photo.heic", b"\0\0\0\x18ftypheic" + bytes(40), "not a PNG, JPEG or WebP"),
        ("map.svg", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "not a PNG, JPEG or WebP"),
    ):
        table.give(name, data)
        expect(table.alert).to_contain_text(f"{name} was not imported")
        expect(table.alert).to_contain_text(cause)
    assert table.fight() == before

    fight = sample("entwined")
    sheet = fight.state.units["u1"].sheet
    fight = fight.do(engine.Edit("u1", sheet.but(portrait="huge")))
    fight = fight.do(engine.Edit("u2", fight.state.units["u2"].sheet.but(portrait="small")))
    table.give("fen.json", backups.write([engine.save(fight)], images={"huge": huge, "small": png(16)}))
    expect(table.alert).to_contain_text("150 megapixels")
    table.press("Import without that image")
    exported = table.exported()
    assert (exported.fights[0].state, exported.images) == (fight.state, {"small": png(16)})
    assert table.page.evaluate("decodes") == 0


def test_each_kind_of_image_is_measured_and_shown(visit):
    table = visit()
    for name, data in (
        ("map 8x3.png", saved_as("PNG")),
        ("map 8x3.jpg", saved_as("JPEG", progressive=True)),
        ("map 8x3.webp", saved_as("WEBP", lossless=True)),
        ("map.uvtt", as_uvtt(saved_as("WEBP"))),
    ):
        table.give(name, data)
        table.press("Import")
        picture = table.fight().state.board.picture
        assert (picture.width, picture.height) == (8, 3)
        table.page.locator("#picture image").evaluate("image => image.decode()")
        table.press("Undo")

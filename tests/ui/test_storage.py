"""“Saved” is true, and what is exported or damaged comes back."""

import json
import os

import pytest

import engine
from engine import mage_wars
from engine.formats import backups
from engine.samples import sample
from tests.browser.table import expect
from tests.support import picture


def test_an_export_of_more_than_200_mb_comes_back(visit):
    # Bytes after a PNG's end are kept, and cost no time to draw.
    images = {f"map-{n}": picture() + os.urandom(32_000_000) for n in range(5)}
    sheets = [mage_wars.Sheet(f"Hero {key}", portrait=key) for key in images]
    export = backups.write([engine.save(sample("entwined"))], sheets, images)
    assert len(export) > 210_000_000
    table = visit()
    table.give("all.json", export)
    expect(table.page.locator("#status")).to_contain_text("1 encounter and 5 new sheets")
    table.menu("Encounters")
    assert backups.read(table.download("Export everything")).images == images


@pytest.mark.parametrize("kept_in", ["storage", "file"])
def test_a_damaged_save_is_offered_up_to_its_last_good_step(visit, kept_in):
    table = visit()
    table.press("End turn", "End turn", "End turn")
    save = json.loads(engine.save(table.fight()))
    save["steps"][2]["patch"] = "spoilt"
    if kept_in == "file":
        table.give("fight.json", json.dumps(save).encode())
    else:
        table.overwrite(json.dumps(save))
        table.reload()
    expect(table.alert).to_contain_text("whole up to step 2 of 3")
    expect(table.alert).to_contain_text("Lost: its last step")
    table.press("Open the last good step")
    table.reload()
    assert table.actor() == "Snik" and table.fight().cursor == 2

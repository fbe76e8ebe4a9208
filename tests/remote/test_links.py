"""Links to a view, a sheet or a seat, and the invitation that a browser keeps."""

import json
import random
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress

import pytest

from engine.formats import links
from engine.limits import BadInput
from tests.remote.test_bad_networks import mangled
from tests.support import FIXTURES
from ui.remote import invitation

FROZEN = json.loads((FIXTURES / "format-2.links.json").read_bytes())


def test_those_of_format_2_still_open():
    view, sheet = links.view_from_fragment(FROZEN["view"]), links.sheet_from_fragment(FROZEN["sheet"])
    assert [figure.name for figure in view.figures] == ["Sir Aldric", "Kestrel", "Maelis", "Brother Oswin"]
    assert view.dark and view.glows and view.board.portals
    assert sheet.name == "Maelis" and sheet.repertoire
    kept, joined = invitation.read(FROZEN["invitation"]), invitation.from_link(FROZEN["join"])
    assert (kept.secret, kept.servers) == (joined.secret, joined.servers)
    assert (kept.servers.password, kept.seats[0].units, kept.paused) == ("a&b", ("Kestrel",), True)


@pytest.mark.parametrize(("kind", "read"), [("view", links.view_from_fragment), ("sheet", links.sheet_from_fragment)])
def test_a_damaged_link_opens_or_is_refused(kind, read):
    rng, prefix, refused = random.Random(kind), f"#{kind}=", 0
    raw = json.loads(zlib.decompress(urlsafe_b64decode(FROZEN[kind].removeprefix(prefix) + "==")))
    for _ in range(300):
        refused += 1
        with suppress(BadInput):
            read(prefix + urlsafe_b64encode(zlib.compress(json.dumps(mangled(rng, raw)).encode())).decode())
            refused -= 1
    assert refused > 200
    assert read(FROZEN[kind][:70] + "%0A" + FROZEN[kind][70:] + ".") == read(FROZEN[kind])

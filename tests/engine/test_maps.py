import io
import json

import pytest
from PIL import Image

import engine
from engine.formats import images, uvtt
from engine.formats.text import read_json
from tests.support import FIXTURES, outside


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def document(**fields):
    return {
        "format": 9.9,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6.0, "y": 4.0}},
        "image": "",
    } | fields


@pytest.mark.parametrize(
    ("name", "size", "doors", "windows", "pictured"),
    [
        ("red-tower-origin", (10, 12), 4, 0, True),
        ("litch-tomb-webp", (48, 27), 5, 0, True),
        ("azheim-nowalls-webp", (8, 8), 0, 0, True),
        ("oganm-objects-curves", (20, 20), 3, 0, True),
        ("alchemist-rooms-noimage", (21, 14), 6, 13, False),
    ],
)
def test_real_exports(name, size, doors, windows, pictured):
    drawn = uvtt.from_document(read_json(outside(f"uvtt/{name}.dd2vtt").read_bytes()))
    kinds, board = [portal.kind for portal in drawn.portals], drawn.board(5)
    assert (board.columns / 5, board.rows / 5, kinds.count("door"), kinds.count("window"), bool(drawn.image)) == (
        *size,
        doors,
        windows,
        pictured,
    )
    assert all(
        0 <= x <= board.columns and 0 <= y <= board.rows for wall in board.walls for x, y in (wall[:2], wall[2:])
    )


def test_walls_are_shifted_clipped_and_cut_back_at_doors():
    walls = [points((0, 22), (30, 22)), points((11, 21), (11, 21)), points((0, 0), (1, 1))]
    portals = [
        {"bounds": points((12, 22), (13, 22)), "closed": True},
        {"bounds": points((14, 20), (14, 21)), "closed": False},
    ]
    drawn = uvtt.from_document(document(line_of_sight=walls, portals=portals))
    assert drawn.walls == ((0, 2, 2, 2), (3, 2, 6, 2))
    assert [portal.kind for portal in drawn.portals] == ["door", "window"]


def test_outlines_are_closed_only_if_they_nearly_are():
    pillar, wall = points((11, 21), (12, 21), (12, 22), (11.004, 21.004)), points((13, 21), (14, 21), (14, 23))
    assert len(uvtt.from_document(document(objects_line_of_sight=[pillar, wall])).walls) == 4 + 2


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"resolution": None}, "resolution"),
        ({"resolution": {"map_size": {"x": 900, "y": 4}}}, "500×500"),
        ({"line_of_sight": [[{"x": "a"}]]}, "line_of_sight"),
        ({"line_of_sight": [points(*[(11, 21), (12, 22)] * 25_002)]}, "50,000"),
        ({"portals": [{}]}, "bounds"),
        ({"image": "aGVsbG8="}, "not a PNG"),
    ],
)
def test_a_bad_map_names_its_cause(fields, cause):
    with pytest.raises(engine.BadInput, match=cause):
        uvtt.from_document(document(**fields))


@pytest.mark.parametrize("row", json.loads((FIXTURES / "map-names.json").read_text()), ids=lambda row: row["name"])
def test_the_grid_is_guessed_from_the_name(row):
    guess = images.guess_grid(row["name"], *row["image_px"])
    expected = row["image_px"][0] / row["cells_in_name"][0] if row["cells_in_name"] else row["px_per_cell_in_name"]
    assert (
        guess.pixels_per_square == expected if expected else "name" not in guess.source and guess.pixels_per_square > 10
    )


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("PNG", "RGB", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("WEBP", "RGB", {}),
        ("WEBP", "RGB", {"lossless": True}),
        ("WEBP", "RGBA", {}),
    ],
)
def test_an_image_is_known_by_its_first_bytes(kind, mode, options):
    data = io.BytesIO()
    Image.new(mode, (321, 123)).save(data, kind, **options)
    assert images.is_image(data.getvalue()) and not images.is_image(data.getvalue()[1:])


def test_an_image_past_the_limit_is_refused():
    images.check_pixels(15_000, 10_000)
    with pytest.raises(engine.BadInput, match=r"15,000×10,001 pixels.*150 megapixels"):
        images.check_pixels(15_000, 10_001)

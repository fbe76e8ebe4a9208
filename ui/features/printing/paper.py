"""Pages to print, as SVG measured in real inches."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from engine.board import Board, Picture
from engine.history.fight import Fight
from engine.limits import BadInput
from engine.visibility.areas import ShownArea, shown_areas
from engine.visibility.players import Figure, PlayersView, figure, players_view
from ui.browser.device import is_webkit
from ui.features.printing.key import key
from ui.kit.html import Child, Html, h, join
from ui.mat import decals, ground, props, secrets
from ui.mat.areas import named
from ui.mat.ground import lettering
from ui.mat.ink import inked
from ui.mat.ledges import relief
from ui.mat.miniatures import figure_token
from ui.mat.other_themes import paper_hatching
from ui.remote.pictures import pictures_of

# Inches of each paper inside half-inch margins, and the squares that fit there. A larger page would be shrunk to fit.
_PAPER = {"A4": (7.25, 10.67), "Letter": (7.49, 9.98)}
_SQUARES = {"A4": (7, 10), "Letter": (7, 9)}
_MARGIN, _OVERLAP = 0.12, 0.12
_MOST_SHEETS = 400
_WIDEST_STANDEE = 2
_LETTERS_ACROSS = 12


def tiling(board: Board, size: str) -> tuple[int, int]:
    return ceil(board.columns / _SQUARES[size][0]), ceil(board.rows / _SQUARES[size][1])


def _label(column: int, row: int) -> str:
    return f"{'ABC'[column // 26 - 1] if column >= 26 else ''}{chr(65 + column % 26)}{row + 1}"


def _page(size: str, words: str, *drawn: Child) -> Html:
    width, height = _PAPER[size]
    x, y = width - _MARGIN - 3, height - 0.1
    scale = h("path.cut", d=f"M{x} {y}h3" + "".join(f"M{x + i} {y - 0.06}v.12" for i in range(4)))
    notes = (
        lettering(words, _MARGIN, y + 0.04, "note"),
        lettering("This line is 3 inches (76.2 mm)", x + 0.1, y - 0.1, "note"),
    )
    inches = f"--across:{width};--down:{height}"
    return h("svg.page", drawn, scale, notes, viewBox=f"0 0 {width} {height}", style=inches)


def _document(size: str, pages: Iterable[Html], shared: Child = None) -> Html:
    # WebKit would lay the page out within these side margins, and then stretch it to the printer's own.
    margins = "margin-top:.5in;margin-bottom:.5in" if is_webkit() else "margin:.5in"
    return join(h("style", Html(f"@page{{size:{size};{margins}}}")), h("svg.unseen", h("defs", shared)), pages)


class Copy(NamedTuple):
    """The mat as one reader, the GM or the players, may see it.

    `pictures` are pairs of a place and a URL. `revealed` is a bit mask of squares, and `props` are drawn over them. The
    `key` is printed after the sheets. `decals` lie under the walls.
    """

    name: str
    board: Board
    revealed: int
    pictures: tuple[tuple[Picture, str], ...] = ()
    props: Html = Html()
    key: Html = Html()
    decals: Html = Html()


def _known_areas(board: Board, areas: Sequence[ShownArea]) -> Html:
    """Draw traps and zones. A zone is drawn by its squares, which is what miniatures on paper stand on."""
    zones = [area.but(templates=()) for area in areas if area.kind == "zone"]
    return join(props.traps(board.grid, [area for area in areas if "trap" in area.kind]), named(board.grid, zones))


def players_copy(view: PlayersView, tiles: tuple[tuple[Picture, str], ...], address: Callable[[str], str]) -> Copy:
    """Return the players' copy. It is made from their view alone, which lacks the encounter's name."""
    if not view.mat:
        raise BadInput("The mat is off, so the players have no map to print.")
    board = view.board
    drawn = join(_known_areas(board, view.zones), props.stairs(view.stairs), props.shown_pins(view.pins))
    sent = [decal for decal in board.decals if decal.scenery or decal.image in pictures_of(view)]
    return Copy(
        "Players' copy",
        board,
        view.revealed,
        tiles,
        drawn,
        decals=decals.standing(sent, [address(each.image) for each in sent]),
    )


def gm_copy(fight: Fight, address: Callable[[str], str]) -> Copy:
    state, board = fight.state, fight.state.board
    areas = shown_areas(state)
    drawn = join(
        _known_areas(board, [area for area in areas if not area.secret]),
        secrets.areas(board.grid, [area for area in areas if area.secret]),
        secrets.marks(board.marks),
        props.destinations(state.traps),
        props.stairs(state.stairs),
        props.pins(state.pins),
    )
    pictures = ((board.picture, address(board.picture.image)),) if board.picture else ()
    name, laid = (
        f"GM's copy: {state.name}",
        decals.standing(board.decals, [address(each.image) for each in board.decals]),
    )
    return Copy(name, board, board.grid.all, pictures, drawn, key(state, address), laid)


def _drawn_mat(copy: Copy) -> Html:
    board, grid = copy.board, copy.board.grid
    is_inked = ground.is_inked(board)
    layers = (
        is_inked and h("g.on-paper", paper_hatching(), inked(grid, board.solid, board.walls, copy.revealed)),
        relief(grid, board.levels, board.water, board.solid),
        decals.underfoot(board.decals),
        ground.terrain(grid, 0 if is_inked else board.solid & ~decals.dressed(board), board.difficult),
        copy.decals,
        ground.marks(board.marks),
        ground.swings(board.portals),
        ground.walls(board.walls),
        ground.portals(board.portals),
    )
    clip, rules = h("clipPath", ground.area(grid, copy.revealed), id="printable"), ground.rules(*board.size)
    return join(clip, h("g", h("g", layers, clip_path="url(#printable)"), rules, copy.props, id="whole"))


def _part(copy: Copy, left: float, top: float, width: float, height: float) -> Html:
    """Draw the mat with only those pictures that reach into this box of squares, as a large map has hundreds."""
    pictures = (
        ground.picture(place, address)
        for place, address in copy.pictures
        if left - place.width < place.x < left + width and top - place.height < place.y < top + height
    )
    return join(h("g", pictures, clip_path="url(#printable)"), h("use", href="#whole"))


def blank(board: Board, size: str) -> Html:
    return mat(Copy("A blank grid", Board(*board.size), 0), size, tiled=True)


def mat(copy: Copy, size: str, tiled: bool) -> Html:
    across, down = tiling(copy.board, size)
    if not tiled:
        return _document(size, (_one_sheet(copy, size), copy.key), _drawn_mat(copy))
    if across * down > _MOST_SHEETS:
        raise BadInput(f"This mat would take {across * down:,} sheets, past the limit of {_MOST_SHEETS}.")
    tiles = (_tile(copy, size, column, row) for row in range(down) for column in range(across))
    return _document(size, (_overview(copy, size), *tiles, copy.key), _drawn_mat(copy))


def _one_sheet(copy: Copy, size: str) -> Html:
    """Draw the whole map on one sheet. A wide map is turned on its side, to be as large as possible."""
    (width, height), (columns, rows) = _PAPER[size], copy.board.size
    turned = columns > 1.2 * rows
    whole = h(
        "svg",
        h("g", _part(copy, 0, 0, columns, rows), transform=f"translate({rows}) rotate(90)" if turned else None),
        viewBox=f"0 0 {rows} {columns}" if turned else f"0 0 {columns} {rows}",
        x=_MARGIN,
        y=0.7,
        width=width - 2 * _MARGIN,
        height=height - 1.2,
    )
    return _page(size, "Not to scale", lettering(ground.shortened(copy.name, 48), _MARGIN, 0.4, "title"), whole)


def _overview(copy: Copy, size: str) -> Html:
    width, height = _PAPER[size]
    wide, tall = _SQUARES[size]
    across, down = tiling(copy.board, size)
    boxes = (
        (
            h("rect.sheet", x=column * wide, y=row * tall, width=wide, height=tall),
            lettering(_label(column, row), (column + 0.5) * wide, (row + 0.5) * tall, "sheet-name"),
        )
        for row in range(down)
        for column in range(across)
    )
    box = {"x": _MARGIN, "y": 1.1, "width": width - 2 * _MARGIN, "height": height - 1.7}
    whole = h(
        "svg",
        _part(copy, 0, 0, *copy.board.size),
        boxes,
        viewBox=f"-.1 -.1 {across * wide + 0.2} {down * tall + 0.2}",
        preserveAspectRatio="xMidYMin",
        **box,
    )
    advice = "Trim each sheet's top and left along its crosses, and lay it over the sheet before, cross on cross."
    return _page(
        size,
        "Overview, not to scale",
        lettering(ground.shortened(copy.name, 48), _MARGIN, 0.4, "title"),
        lettering(advice, _MARGIN, 0.75, "note"),
        whole,
    )


def _tile(copy: Copy, size: str, column: int, row: int) -> Html:
    wide, tall = _SQUARES[size]
    left, top = column * wide, row * tall
    wide, tall = min(wide, copy.board.columns - left), min(tall, copy.board.rows - top)
    box = (wide + _OVERLAP, tall + _OVERLAP)
    window = h(
        "svg",
        _part(copy, left, top, *box),
        x=_MARGIN,
        y=_MARGIN,
        width=box[0],
        height=box[1],
        viewBox=f"{left} {top} {box[0]} {box[1]}",
    )
    crosses = "".join(f"M{_MARGIN + x - 0.12} {_MARGIN + y}h.24m-.12 -.12v.24" for x in (0, wide) for y in (0, tall))
    return _page(
        size, f"Sheet {_label(column, row)} · {ground.shortened(copy.name, 40)}", window, h("path.cut", d=crosses)
    )


def _standee_name(name: str) -> Html:
    """Draw a whole name under a face that is 1 wide. A long one takes two lines, and shrinks to fit."""
    words = name.split()
    halves = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    lines = min(halves, key=lambda two: max(map(len, two)), default=[name]) if len(name) > _LETTERS_ACROSS else [name]
    scale = min(1, _LETTERS_ACROSS / max(map(len, lines)))
    drawn = (lettering(line, 0, 0.13 * index, "standee-name") for index, line in enumerate(lines))
    return h("g", drawn, transform=f"translate(.5 {1.15 if len(lines) == 1 else 1.07}) scale({scale:.2f})")


def _standee(shown: Figure, portrait: str) -> tuple[Html, float, float]:
    """Return a paper miniature's drawing, width and height.

    The strip is a base, a face upside down, a face and a base again. Folded, it covers its true footprint.
    """
    across = min(shown.size, _WIDEST_STANDEE)
    face, flap = across * 1.25, across / 2
    side = h(
        "g",
        h(
            "svg",
            figure_token(shown.but(health=1), portrait),
            x=0.05 * across,
            y=0.05 * across,
            width=0.9 * across,
            height=0.9 * across,
        ),
        h("g", _standee_name(shown.name), transform=f"scale({across})"),
    )
    middle = flap + face
    folds = "".join(f"M0 {y}h{across}" for y in (flap, middle, middle + face))
    drawn = join(
        h("g", side, transform=f"translate(0 {middle})"),
        h("g", side, transform=f"translate({across} {middle}) rotate(180)"),
        h("path.fold", d=folds),
        h("rect.cut", width=across, height=2 * middle),
    )
    return drawn, across, 2 * middle


def _bases(shown: Figure, size: str) -> Iterator[tuple[Html, float, float]]:
    """Yield a separate base for a unit that is wider than the widest standee, in pieces if it exceeds a sheet."""
    wide, tall = _SQUARES[size]
    for top in range(0, shown.size, tall):
        for left in range(0, shown.size, wide):
            width, height = min(wide, shown.size - left), min(tall, shown.size - top)
            words = lettering(f"{shown.name} {_label(left // wide, top // tall)}", 0.1, 0.25, "note")
            yield join(h("rect.cut", width=width, height=height), words), width, height


def miniatures(fight: Fight, size: str, hidden_too: bool, address: Callable[[str], str]) -> Html:
    state = fight.state
    view = players_view(fight)
    figures = [figure(state, unit, False) for unit in state.units.values()] if hidden_too else view.figures
    if not figures:
        raise BadInput("There are no creatures to print.")
    pieces = []
    for shown in figures:
        pieces += [
            _standee(shown, address(shown.portrait) if hidden_too or shown.portrait in pictures_of(view) else ""),
            *(_bases(shown, size) if shown.size > _WIDEST_STANDEE else ()),
        ]
    pages: list[list[Html]] = [[]]
    wide, tall = _SQUARES[size]
    x = y = row = 0.0
    for drawn, width, height in sorted(pieces, key=lambda piece: -piece[2]):
        if x + width > wide + _OVERLAP:
            x, y, row = 0, y + row + 0.1, 0
        if y + height > tall + _OVERLAP:
            pages.append([])
            x = y = row = 0
        pages[-1].append(h("g", drawn, transform=f"translate({_MARGIN + x} {_MARGIN + y})"))
        x, row = x + width + 0.1, max(row, height)
    return _document(size, (_page(size, "Cut along solid lines and fold along dashed ones.", page) for page in pages))

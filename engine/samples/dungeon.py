"""The sample dungeon: five rooms in the dark, with one of everything that exploring has."""

from __future__ import annotations

from ..board import Board, Mark, Portal, Square
from ..commands.add_units import Add, Recruit
from ..commands.edit_units import AddEffect
from ..commands.exploring import Explore
from ..commands.groups import SetGroup
from ..commands.props import SetSight
from ..history.fight import Fight
from ..kernel.game import game_named, new_encounter
from ..kernel.step import Step
from ..model.effects import Effect, Modifier
from ..model.props import Light, Pin, Trap
from ..model.state import Fog
from ..model.units import FOES, PARTY, Group
from ..rules.powers.results import Damage, Give
from ..rules.turns import run
from .dressing import props

_MAP = """
################################
##......####.....########...####
##......####.....#######.....###
##...............######.......##
##......####.....######..#.#..##
##......####.....######.......##
####.##################.......##
####.##################..#.#..##
####.........##########.......##
############.##########.......##
##########...........#####.#####
##.....###..#..~~#...#####.#####
#......###....~~~~...#####.#####
#..............~~~~........#####
#......###.....~~~...###########
##.....###..#...~#...###########
##########...........###########
################################
"""
_DOORS = (
    Portal((7, 13, 7, 14)),
    Portal((12, 10, 13, 10)),
    Portal((4, 6, 5, 6)),
    Portal((21, 13, 21, 14), locked=True),
    Portal((26, 10, 27, 10)),
    Portal((8, 3, 8, 4), secret=True),
)
_PINS = (
    (
        (2, 11),
        "The porch",
        "Moonlight falls down the stair behind you. Wet footprints, small and bare, lead to the east door. "
        "Somewhere below, a bell tolls once.",
    ),
    (
        (14, 16),
        "The drowned nave",
        "Black water lies between the pillars. By a fire of broken pews, looters are quarrelling over the iron door "
        "in the east wall. They have not found its key.",
    ),
    (
        (7, 8),
        "The north passage",
        "The dust here is unbroken, and one flagstone has no mortar round it.",
    ),
    (
        (3, 2),
        "The vestry",
        "Rotten robes hang in a row, and a candle is still burning. Its flame leans towards the east wall.",
    ),
    (
        (15, 2),
        "The reliquary",
        "An iron key lies on the altar, under a line of worn letters: “Ring for the living. The rest will come "
        "unasked.”",
    ),
    (
        (26, 1),
        "The bell crypt",
        "A cracked bell hangs over an open grave. The sexton does not turn round. “You are late,” she says, "
        "and whistles.",
    ),
)
_LIGHTS = (
    Light((1, 13), 3, 0x9CC4FF),
    Light((19, 11), 4, 0xFF9440),
    Light((6, 2), 2),
    Light((14, 3), 3, 0xFFE49A),
    Light((24, 2), 4, 0x7DF0B0),
    Light((28, 2), 4, 0x7DF0B0),
)
_SCENERY = (
    *props("pillar", 1.1, (12.5, 11.5), (17.5, 11.5), (12.5, 15.5), (17.5, 15.5)),
    *props("pillar", 1.1, (25.5, 4.5), (27.5, 4.5), (25.5, 7.5), (27.5, 7.5)),
    *props("campfire", 1, (19.5, 11.5)),
    *props("rug", 3, (4.5, 3.5), (14.5, 3.5), height=2),
    *props("bones", 0.9, (24.5, 6.5), (28.5, 8.5), (22.5, 13.5), turn=25),
)
_LOOTERS, _RINGERS = Group("The looters"), Group("The bell-ringers")
_HOUNDS = Group("The grave hounds", "due", 3, _RINGERS.name)
# A name, its starter sheet, its square and its group.
_CAST: tuple[tuple[str, str, Square, Group | None], ...] = (
    ("Sir Aldric", "Knight", (4, 13), None),
    ("Kestrel", "Duellist", (3, 11), None),
    ("Maelis", "Mage", (2, 13), None),
    ("Brother Oswin", "Priest", (3, 15), None),
    ("Harl", "Bandit", (20, 10), _LOOTERS),
    ("Snik", "Goblin", (18, 10), _LOOTERS),
    ("Nettle", "Goblin", (19, 16), _LOOTERS),
    ("The Sexton", "Hexer", (26, 2), _RINGERS),
    ("Old Tenor", "Skeleton", (24, 4), _RINGERS),
    ("Old Treble", "Skeleton", (28, 4), _RINGERS),
    ("Dirge", "Wolf", (23, 13), _HOUNDS),
    ("Knell", "Wolf", (25, 13), _HOUNDS),
)


def dungeon(seed: int) -> Fight:
    game = game_named("mage-wars")
    sheets = {sheet.name: sheet for sheet in game.forms.starters}
    knocked_down = Give(effect=game.powers.conditions[0], turns="1")
    pit = Trap(
        (9, 8), "Pit", note="The flagstone tips over a ten-foot drop.", results=(Damage(dice="2d6"), knocked_down)
    )
    draught = Mark(((6.6, 4.5),), "blue", "A draught", secret=True)
    board = Board.drawn(_MAP).but(portals=_DOORS, marks=(draught,), theme="stone", decals=_SCENERY)
    state = new_encounter(game.key, "The drowned chapel", board, seed, light="dark").but(
        fog=Fog("sight"),
        pins=tuple(Pin(at, title, text, number=number) for number, (at, title, text) in enumerate(_PINS, 1)),
        lights=_LIGHTS,
        traps=(pit,),
    )
    step = Step(state)
    ids = {name: f"u{number}" for number, (name, *_) in enumerate(_CAST, 1)}
    recruits = (
        Recruit(sheets[kind].but(name=name), FOES if group else PARTY, at, ids[name]) for name, kind, at, group in _CAST
    )
    banner = Effect("Grave banner", "always", modifiers=(Modifier("av", 10),), aura=4)
    for command in (
        Add(tuple(recruits)),
        *(SetGroup((ids[name],), group) for name, _, _, group in _CAST if group),
        SetSight((ids["Sir Aldric"],), light=5),
        SetSight((ids["Kestrel"], ids["Snik"], ids["Nettle"]), darkvision=6),
        AddEffect((ids["The Sexton"],), banner),
    ):
        run(step, command)
    step.events.clear()
    ready = Fight.of(step.state)
    run(step, Explore())
    return Fight(ready.then(step).moments[-1:])

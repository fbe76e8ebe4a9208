"""Translates the keys of a case that has a preset: monsters, stat blocks, and the faces that dice show."""

import engine
from engine import dice


def settings_of(preset):
    return dict(vars(engine.any_game.PRESETS[preset]))


def sheet_of(take, blocks):
    """The sheet of a unit's `monster` or `block`, or None if it has neither."""
    monster, block = take("monster", None), take("block", None)
    if not (monster or block):
        return None
    from engine.fifth.bestiary import open_bestiary
    from engine.fifth.blocks import read_stat_blocks

    if monster:
        return open_bestiary().sheet(monster)
    text = blocks[block]
    (read,) = read_stat_blocks(text, open_bestiary().spells if "spell" in text.lower() else None)
    return read.sheet


class Faces:
    """Rolls each unit's d20s as a step lists them, where the last repeats. Every other die shows `face`."""

    def __init__(self, d20s, face):
        self.d20s, self.face, self.roller = {unit: list(faces) for unit, faces in d20s.items()}, face, ""

    def die(self, sides):
        if sides != 20:
            return min(sides, self.face)
        left = self.d20s.get(self.roller) or [10]
        return left.pop(0) if len(left) > 1 else left[0]

    def total(self, request):
        self.roller = request.unit
        return dice.parse(request.dice).roll(self, []) if request.dice else self.face

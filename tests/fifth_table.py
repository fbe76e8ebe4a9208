"""A Fifth edition fight whose dice are chosen, for playing spells and heroes."""

import engine
from engine.fifth.spells import Caster
from engine.systems.any_game.fifth_edition import FIFTH_EDITION
from engine.systems.any_game.scores import Scores
from tests.cases.fifth import Faces
from tests.monsters import bestiary

CASTER = Caster(attack=7, difficulty=15, modifier=4, level=5, slots=(4, 3, 3, 3, 2, 1, 1, 1, 1))


def spells():
    return bestiary().spells


def creature(name, hp=100, **fields):
    """It has AC 15, no bonus to any roll, and a sword for 1d8 + 2 at +5."""
    plain = {"defence": 15, "attack": 5, "damage": "1d8+2", "damage_type": "slashing", "speed": 30, "scores": Scores()}
    return engine.any_game.Sheet(name, hp=hp, **plain | fields)


def mage(*names, caster=CASTER, **fields):
    powers = tuple(spells().power(name, caster) for name in names)
    return creature("Mage", attack=None, repertoire=powers, counters=caster.counters, **fields)


class Table:
    """Each unit is (sheet, square), and acts in the order given. Those whose ids begin with "f" are foes.

    Every d20 shows 10 and every other die 3, unless a command lists a unit's d20s. Offers are declined unless taken.
    """

    def __init__(self, **units):
        settings = vars(FIFTH_EDITION) | {"order": "hand"}
        self.fight, self.offered = engine.Fight.of(engine.new_encounter("any-game", **settings)), []
        sides = {key: "foes" if key.startswith("f") else "party" for key in units}
        self.do(engine.Add([engine.Recruit(sheet, sides[key], at, id=key) for key, (sheet, at) in units.items()]))
        self.do(engine.Configure(real_dice=True)).do(engine.Start())

    def __getitem__(self, key):
        return self.fight.state.units[key]

    def do(self, command, take=(), face=3, **d20s):
        faces, rolls, answers, self.offered = Faces(d20s, face), [], [], []
        while True:
            try:
                self.fight = self.fight.do(command, rolls, answers=answers)
                return self
            except engine.RollNeeded as needed:
                rolls.append(faces.total(needed.request))
            except engine.AnswerNeeded as needed:
                question = needed.questions[0]
                self.offered.append(question.power)
                answers.append(question.yes() if question.power in take else question.no())

    @property
    def actor(self):
        return next(iter(self.fight.state.turns))

    def use(self, power, *targets, at=None, slot=0, option="", **dice):
        paying = {"paid_from": f"level {slot} slots" if slot else "", "option": option}
        return self.do(engine.powers.Use(self.actor, power, targets=targets, at=at, **paying), **dice)

    def attack(self, target, **dice):
        return self.do(engine.any_game.Attack(self.actor, target), **dice)

    def move(self, to, **dice):
        return self.do(engine.Move(self.actor, to), **dice)

    def end(self, **dice):
        return self.do(engine.EndTurn(self.actor), **dice)

    def turn_of(self, key, **dice):
        """End turns until this unit's next."""
        self.end(**dice)
        while self.actor != key:
            self.end(**dice)
        return self

    def hurt(self, key, amount):
        return self.do(engine.ChangeHp((key,), -amount))

    def refusal(self, power, *targets, **aim):
        refusal = self.fight.plan(engine.powers.Use(self.actor, power, targets=targets, **aim)).refusal
        return refusal and refusal.code

    def lost(self, key):
        return self[key].full_hp - self[key].hp

    def effects(self, key):
        return {effect.name for effect in self[key].effects if not effect.trait}

    @property
    def zones(self):
        return {zone.effect.name: zone.template for zone in self.fight.state.zones}

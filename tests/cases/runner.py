"""Plays one case through the engine's public interface. It translates, and holds no rule."""

import engine

from .games import GAMES

REQUIRED = object()


class Failure(Exception):
    pass


class Keys:
    """Hands out the keys of a table, and fails on any that nobody took."""

    def __init__(self, table):
        self.left = dict(table)

    def __call__(self, key, default=REQUIRED):
        if default is REQUIRED and key not in self.left:
            raise Failure(f"missing key {key!r}")
        return self.left.pop(key, default)

    def done(self):
        if self.left:
            raise Failure(f"unknown keys {sorted(self.left)}")


def failure_of(case):
    """What went wrong, or None."""
    where = "setup"
    try:
        table = Table(case)
        for number, step in enumerate(table.steps, 1):
            where = f"step {number} ({step.get('do')})"
            table.play(step)
    except (Failure, engine.Refused, engine.BadInput) as error:
        return f"{where}: {error}"
    except Exception as error:
        return f"{where}: {error!r}"
    return None


class Table:
    def __init__(self, case):
        take = Keys(case)
        take("name"), take("rules", ())
        key, self.steps, drawn = take("game"), take("steps"), take("map", None)
        self.game = GAMES[key]
        portals = [engine.Portal(line, kind) for kind in ("door", "window") for line in take(f"{kind}s", ())]
        board = engine.Board.drawn(drawn) if drawn else engine.Board(30, 30)
        board = board.but(walls=take("walls", ()), portals=portals)
        fight = engine.Fight.of(engine.new_encounter(key, board=board, **take("settings", {})))
        self.recruits, present = {}, []
        for name, unit in take("units").items():
            self.recruits[name] = self.recruit(name, {k: v for k, v in unit.items() if k != "late"})
            if not unit.get("late"):
                present.append(self.recruits[name])
        take.done()
        self.fight = engine.Fight.of(fight.do(engine.Add(present)).do(engine.Configure(real_dice=True)).state)
        # The dice of each step, by the clock at which it was declared: held actions roll later.
        self.dice = {}
        self.named_effects = {"ward"}

    def recruit(self, name, unit):
        take = Keys(unit)
        hp, at, near = take("hp", 100), take("at", None), take("near", None)
        sheet = self.game.sheet(take("name", name), take, {"hp": take("max_hp", hp), "size": take("size", 1)})
        recruit = engine.Recruit(sheet, take("side"), at, id=name, hp=hp, near=near, off_mat=not (at or near))
        take.done()
        return recruit

    def play(self, step):
        take = Keys(step)
        do, expect, refused = take("do"), take("expect", {}), take("refused", None)
        dice = {key: take(key, None) for key in ("roll", "against", "amount", "rolls")}
        force, code = take("force", False), None
        if do in ("undo", "redo"):
            self.fight = getattr(self.fight, do)()
        elif do == "reload":
            self.fight = engine.load(engine.save(self.fight).decode())
        else:
            command = self.command(do, take)
            if (warns := take("warns", None)) is not None:
                compare("warns", warns, bool(self.fight.plan(command).warning))
            try:
                self.do(command, dice, force)
            except engine.Refused as error:
                code = error.refusal.code
        take.done()
        if code not in (refused if isinstance(refused, list) else [refused]):
            raise Failure(f"expected {refused or 'acceptance'}, got {code or 'acceptance'}")
        self.check(expect)

    def do(self, command, dice, force):
        declared, rolls = self.dice | {self.fight.state.clock: dice}, []
        while True:
            try:
                self.fight, self.dice = self.fight.do(command, rolls, force), declared
                return
            except engine.RollNeeded as needed:
                rolls.append(total_for(needed.request, declared[needed.request.cause]))

    def command(self, do, take):
        match do:
            case "start":
                return engine.Start(take("units", None))
            case "move":
                return engine.Move(take("by"), take("to", None), take("via", ()), take("squares", None))
            case "end":
                return engine.EndTurn(take("by"))
            case "join":
                return engine.Add([self.recruits[take("unit")]], *place(take))
            case "seat":
                return engine.Seat(take("unit"), *place(take))
            case "zone":
                effect = self.game.effect(take, name=take("name"), hp=take("hp"))
                return engine.AddZone(engine.Zone(engine.Template("circle", take("at"), take("radius")), effect))
            case "fog":
                return engine.SetFog(take("mode"))
            case "remove":
                return engine.Remove([take("unit")])
            case "place":
                return engine.Place({take("unit"): take("at", None)})
            case "set":
                return self.edit(take("unit"), take("hp", None), take("inhibited", None))
            case "effect":
                turns, name = take("turns", None), take("name")
                self.named_effects.add(name)
                lasts = {"lasts": "fight"} if turns is None else {"lasts": "turns", "turns": turns}
                return engine.AddEffect([take("unit")], self.game.effect(take, name=name, hp=take("hp", 0), **lasts))
            case "door":
                return engine.SetPortal(take("door"), take("open"))
            case "finish":
                return engine.Finish()
        if do not in self.game.STEPS:
            raise Failure(f"unknown step {do!r}")
        return self.game.STEPS[do](take)

    def edit(self, unit, hp, inhibited):
        known = inhibited is not None and unit in self.fight.state.units
        status = self.fight.state.units[unit].status.but(inhibited=inhibited) if known else None
        return engine.Edit(unit, hp=hp, status=status)

    def check(self, expect):
        state = self.fight.state
        facts = {
            "round": state.round,
            "active": sorted(state.active),
            "order": [sorted(slot.units) for slot in state.order if slot.units],
            "outcome": state.outcome,
            "clock": engine.time_elapsed(state),
        }
        for key, expected in expect.items():
            if isinstance(expected, dict) and key in state.units:
                for name, value in expected.items():
                    compare(f"{key}.{name}", value, self.fact(state, state.units[key], name))
            elif key == "shown":
                compare(key, expected, sorted(figure.id for figure in engine.players_view(self.fight).figures))
            elif key in facts:
                compare(key, expected, facts[key])
            else:
                raise Failure(f"unknown key or absent unit {key!r}")

    def fact(self, state, unit, name):
        turn = state.turns.get(unit.id)
        match name:
            case "hp" | "standing" | "name":
                return getattr(unit, name)
            case "at":
                return list(unit.at or ())
            case "effects":
                return sorted(effect.name for effect in unit.effects if effect.name in self.named_effects)
            case "squares":
                return engine.squares_left(state, turn) if turn else 0
            case "moved":
                return float(turn.moved if turn else 0)
        if name not in self.game.FACTS:
            raise Failure(f"unknown key {unit.id}.{name}")
        return self.game.FACTS[name](unit, turn)


def place(take):
    if take("out", False):
        return ("out",)
    return next(((how, take(how)) for how in ("before", "after", "with") if how in take.left), ())


def total_for(request, dice):
    if request.purpose == "initiative":
        total = (dice["rolls"] or {}).get(request.unit, dice["roll"])
    elif request.dice.endswith("d6"):
        total = dice["amount"]
    else:
        total = dice["against" if request.purpose == "defence" or " against " in request.purpose else "roll"]
    return total if total is not None else 3 if request.dice == "1d6" else 10


def compare(what, expected, got):
    if not (abs(got - expected) <= 0.001 if isinstance(got, float) else got == expected):
        raise Failure(f"{what}: expected {expected!r}, got {got!r}")

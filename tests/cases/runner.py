"""Plays one case through the engine's public interface. It translates, and holds no rule."""

import engine
from engine.kernel.game import conditions_of
from engine.rules.heights import height_of

from . import exploring, fifth, maps, powers
from .games import GAMES

REQUIRED = object()
RESULT_ROLLS = (
    "damage of ",
    "healing of ",
    "turns of ",
    "count of ",
    "shield of ",
    "amount of ",
    "recharge of ",
    "backfire ",
)
# The keys of a step that name units.
NAMING = ("by", "target", "targets", "caught", "unit", "units", "before", "after", "with")

# What a case has unless it says otherwise, where that is not the game's default.
USUAL_SETTINGS = {"mage-wars": {"hit_roll": "d20"}}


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


class Replies:
    """Takes the offered powers that a step names, and declines any other."""

    def __init__(self, take, do):
        self.taken, self.remembered, self.expected = take("take", ()), take("remember", False), take("offered", None)
        self.target, self.answers = take("target", "") if do == "end" else "", []

    def answer(self, questions):
        for each in questions:
            taken = each.power in self.taken
            self.answers.append(each.yes(self.target, self.remembered) if taken else each.no(self.remembered))

    def check(self):
        if self.expected is not None:
            compare("offered", self.expected, sorted({answer.unit for answer in self.answers}))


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
        settings = USUAL_SETTINGS.get(key, {}) | take("settings", {})
        self.preset, self.blocks = take("preset", None), take("blocks", {})
        if self.preset:
            settings = fifth.settings_of(self.preset) | settings
        settings["actions"] = (*settings.get("actions", ()), *powers.powers_of(take("actions", {}), Keys, self.game))
        fight = engine.Fight.of(engine.new_encounter(key, board=board, **settings))
        if drawn_by_others := take("uvtt", None):
            fight = fight.do(maps.laying(drawn_by_others))
        self.recruits, present, self.given_effects, then = {}, [], set(), []
        for name, unit in take("units").items():
            own = Keys(unit)
            then += exploring.unit_commands(name, own)
            late = own("late", False)
            self.recruits[name] = self.recruit(name, own.left)
            if not late:
                present.append(self.recruits[name])
        then += exploring.setting_out(take, Keys, self.game)
        if fog := take("fog", None):
            then.append(engine.SetFog(fog))
        take.done()
        for command in (engine.Add(present), *then, engine.Configure(real_dice=True)):
            fight = fight.do(command)
        self.fight = engine.Fight.of(fight.state)
        # The dice of each step, by the clock at which it was declared: held actions roll later.
        self.dice = {}
        self.named_effects = {"ward"}

    def recruit(self, name, unit):
        take = Keys(unit)
        at, near = take("at", None), take("near", None)
        if sheet := fifth.sheet_of(take, self.blocks):
            hp = take("hp", sheet.hp)
        else:
            hp = take("hp", 100)
            common = {"hp": take("max_hp", hp), "size": take("size", 1), "darkvision": take("darkvision", 0)}
            common |= {speed: take(speed, 0) for speed in ("flying", "climbing", "swimming", "blindsight")}
            common |= powers.sheet_fields(take, Keys, self.game)
            sheet = self.game.sheet(take("name", name), take, common)
        self.given_effects |= powers.effect_names(sheet)
        recruit = engine.Recruit(sheet, take("side"), at, id=name, hp=hp, near=near, off_mat=not (at or near))
        take.done()
        return recruit

    def ids(self, names):
        """A summoned unit is known by its name, and any other by its id."""
        if isinstance(names, list):
            return [self.ids(name) for name in names]
        return next((unit.id for unit in self.fight.state.units.values() if known_as(unit) == names), names)

    def play(self, step):
        take = Keys({key: self.ids(value) if key in NAMING else value for key, value in step.items()})
        do, expect, refused = take("do"), take("expect", {}), take("refused", None)
        totals = () if self.preset else ("roll", "against", "amount", "amounts", "rolls", "totals")
        dice = {key: take(key, None) for key in totals} or {"d20": take("d20", {}), "face": take("face", 3)}
        replies = Replies(take, do)
        force, code = take("force", False), None
        if do in ("undo", "redo"):
            self.fight = getattr(self.fight, do)()
        elif do == "reload":
            self.fight = engine.load(engine.save(self.fight).decode())
        else:
            command = self.command(do, take)
            if without := take("without", None):
                command = command.but(without=without)
            if (warns := take("warns", None)) is not None:
                compare("warns", warns, bool(self.fight.plan(command).warning))
            try:
                self.do(command, dice, force, replies)
            except engine.Refused as error:
                code = error.refusal.code
        take.done()
        replies.check()
        if code not in (refused if isinstance(refused, list) else [refused]):
            raise Failure(f"expected {refused or 'acceptance'}, got {code or 'acceptance'}")
        self.check(expect)

    def do(self, command, dice, force, replies):
        declared, rolls = self.dice | {self.fight.state.clock: dice}, []
        amounts = {cause: list(given.get("amounts") or ()) for cause, given in declared.items()}
        faces = self.preset and fifth.Faces({self.ids(unit): d20s for unit, d20s in dice["d20"].items()}, dice["face"])
        while True:
            try:
                self.fight, self.dice = self.fight.do(command, rolls, force, replies.answers), declared
                return
            except engine.AnswerNeeded as needed:
                replies.answer(needed.questions)
            except engine.RollNeeded as needed:
                cause = needed.request.cause
                request = needed.request
                rolls.append(faces.total(request) if faces else total_for(request, declared[cause], amounts[cause]))

    def command(self, do, take):
        match do:
            case "start":
                return engine.Start(take("units", None))
            case "move":
                way = take("to", None), take("via", ()), take("squares", None)
                return engine.Move(take("by"), *way, unaware=take("unaware", False))
            case "fly":
                return engine.Fly(take("by"), take("rise"))
            case "end":
                return engine.EndTurn(take("by"))
            case "join":
                return engine.Add([self.recruits[take("unit")]], *place(take))
            case "seat":
                return engine.Seat(take("unit"), *place(take))
            case "zone":
                effect = self.game.effect(take, name=take("name"), hp=take("hp"))
                circle = engine.Template("circle", take("at"), take("radius"))
                return engine.AddZone(engine.Zone(circle, effect, secret=take("secret", False)))
            case "fog":
                return engine.SetFog(take("mode"))
            case "remove":
                return engine.Remove([take("unit")])
            case "bring":
                return self.bring(take)
            case "place":
                return engine.Place({take("unit"): take("at", None)})
            case "set":
                return self.edit(take("unit"), take("hp", None), take("inhibited", None))
            case "effect":
                turns, name = take("turns", None), take("name")
                self.named_effects.add(name)
                lasts = {"lasts": "fight"} if turns is None else {"lasts": "turns", "turns": turns}
                fields = {key: take(key) for key in ("lasts", "light", "aura", "aura_for", "bars") if key in take.left}
                fields |= {"modifiers": tuple(engine.powers.Modifier(*each) for each in take("add", {}).items())}
                effect = self.game.effect(take, name=name, hp=take("hp", 0), **lasts | fields)
                return engine.AddEffect([take("unit")], effect)
            case "condition":
                conditions = {each.name: each for each in conditions_of(self.fight.state)}
                return engine.AddEffect([take("unit")], conditions[take("name")])
            case "door":
                return engine.SetPortal(take("door"), take("open"))
            case "use":
                use = powers.use(take, Keys, self.game)
                if use.stunt:
                    self.given_effects |= powers.effect_names(
                        self.game.sheet("", Keys({}), {"repertoire": [use.stunt]})
                    )
                return use
            case "let-go":
                return engine.powers.LetGo(take("unit"))
            case "habit":
                return engine.powers.SetHabit(take("unit"), take("power"))
            case "short-rest":
                return engine.exploring.Rest(short=True, dice=take("dice", {}))
            case "play-on":
                return engine.PlayOn()
            case "finish":
                return engine.Finish()
        if do in exploring.STEPS:
            return exploring.STEPS[do](take, self)
        if do not in self.game.STEPS:
            raise Failure(f"unknown step {do!r}")
        return self.game.STEPS[do](take)

    def bring(self, take):
        """Play goes on in the encounter that the party is brought `into`, which is written as a case is."""
        from engine.commands.campaign import BringParty

        command = BringParty.out_of(self.fight.state, take("rested", False)).but(near=take("near", None))
        self.fight = Table({"name": "", "game": command.game, "steps": (), **take("into")}).fight
        return command

    def edit(self, unit, hp, inhibited):
        known = inhibited is not None and unit in self.fight.state.units
        status = self.fight.state.units[unit].status.but(inhibited=inhibited) if known else None
        return engine.Edit(unit, hp=hp, status=status)

    def check(self, expect):
        state = self.fight.state
        facts = {
            "round": state.round,
            "active": sorted(known_as(state.units[key]) for key in state.active),
            "order": [sorted(known_as(state.units[key]) for key in slot.units) for slot in state.order if slot.units],
            "units": sorted(map(known_as, state.units.values())),
            "zones": len(state.zones),
            "outcome": state.outcome,
            "clock": engine.time_elapsed(state),
        }
        for key, expected in expect.items():
            if isinstance(expected, dict) and self.ids(key) in state.units:
                unit = state.units[self.ids(key)]
                borne = {effect.name.lower() for effect in unit.effects}
                for name, value in expected.items():
                    if name in ("has", "lacks"):
                        compare(f"{key}.{name}", value, [each for each in value if (each in borne) == (name == "has")])
                    else:
                        compare(f"{key}.{name}", value, self.fact(state, unit, name))
            elif key == "shown":
                compare(
                    key,
                    expected,
                    sorted(known_as(state.units[figure.id]) for figure in engine.players_view(self.fight).figures),
                )
            elif key in facts:
                compare(key, expected, facts[key])
            elif key in exploring.FACTS | exploring.SQUARES:
                compare(key, expected, exploring.fact(key, expected, self.fight))
            else:
                raise Failure(f"unknown key or absent unit {key!r}")

    def fact(self, state, unit, name):
        turn = state.turns.get(unit.id)
        match name:
            case "hp" | "full_hp" | "standing" | "name" | "side" | "cooldowns" | "counters" | "concentrating":
                return getattr(unit, name)
            case "left_to_gm":
                return sorted(power.name for power in unit.sheet.repertoire if power.by_hand)
            case "height":
                return height_of(state, unit)
            case "at":
                return list(unit.at or ())
            case "effects":
                names = [effect.name for effect in unit.effects]
                named = [name for name in names if name in self.named_effects - self.given_effects]
                return sorted([*named, *self.given_effects.intersection(names)])
            case "squares":
                return engine.squares_left(state, turn) if turn else 0
            case "budgets":
                return list(engine.any_game.budgets_left(state, unit).values())
            case "moved":
                return float(turn.moved if turn else 0)
        if name not in self.game.FACTS:
            raise Failure(f"unknown key {unit.id}.{name}")
        return self.game.FACTS[name](unit, turn)


def known_as(unit):
    """The engine makes up the ids of those who are summoned or brought."""
    return unit.name if unit.summoned or (unit.id[1:].isdigit() and unit.id[0] == "u") else unit.id


def place(take):
    if take("out", False):
        return ("out",)
    return next(((how, take(how)) for how in ("before", "after", "with") if how in take.left), ())


def total_for(request, dice, amounts):
    """`amounts` has those still to come for the dice of a power's results."""
    if request.purpose in (dice["totals"] or ()):
        total = dice["totals"][request.purpose]
    elif request.purpose == "initiative":
        total = (dice["rolls"] or {}).get(request.unit, dice["roll"])
    elif request.purpose.startswith(RESULT_ROLLS):
        total = amounts.pop(0) if amounts else dice["amount"]
    elif not request.dice or (request.dice.endswith("d6") and not request.purpose.startswith("attack")):
        total = dice["amount"]
    else:
        total = dice["against" if request.purpose == "defence" or " against " in request.purpose else "roll"]
    if total is None and ">=" in request.dice:
        return 0
    return total if total is not None else 3 if request.dice == "1d6" else 10


def compare(what, expected, got):
    if not (abs(got - expected) <= 0.001 if isinstance(got, float) else got == expected):
        raise Failure(f"{what}: expected {expected!r}, got {got!r}")

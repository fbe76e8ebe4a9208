"""The fields of an effect, wherever it is: in a power, on a weapon, or made up by the GM."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.model.effects import Effect, Modifier
from engine.model.powers import Power
from engine.model.summary import BARS, BOONS
from engine.model.triggers import When
from engine.model.units import Sheet
from engine.records.schema import editable
from engine.rules.powers import patterns
from engine.rules.powers.sentences import sentence
from engine.words import titled
from ui.features.units.card import row
from ui.features.units.editor.bench import Bench
from ui.features.units.editor.layout import adder, adders, chosen, part, parts
from ui.features.units.editor.parts import PartsForm
from ui.features.units.editor.resistances import ResistanceFields
from ui.features.units.editor.rolls import PLUS, RollFields
from ui.kit.forms import below
from ui.kit.html import Child, h
from ui.storage.sheets import unused_name

LASTS = (
    ("turns", "Some turns"),
    ("fight", "The fight"),
    ("day", "Until a long rest"),
    ("always", "Until removed"),
    ("next-turn", "Until its next turn"),
    ("giver-turn", "Until the source's next turn"),
    ("giver-turn-end", "Until the source's next turn ends"),
)
_MEMBERS = {
    "bars": {bar: "Cannot act" if bar == "act" else f"No {words}" for bar, words in BARS.items()},
    "boons": {boon: titled(words) for boon, words in BOONS.items()},
    "states": {
        "hiding": "Hiding",
        "invisible": "Cannot be seen",
        "blind": "Cannot see",
        "afraid": "Afraid of its source",
        "provoked": "Goes for its source",
        "controlled": "Controlled by its source",
        "read": "Its sheet is shown",
        "charmed": "Charmed by its source",
        "crawling": "Crawls",
        "dead": "Dead",
    },
}
_ENDINGS = {
    "until_attack": "Ends once it has attacked",
    "until_hurt": "Ends once it is hurt",
    "until_used": "Ends once it has changed a roll",
    "until_cast": "Ends once it has cast",
    "until_attacked": "Ends once it has been attacked",
    "hold": "Held by its source",
    "marks": "Remembers its source",
}
_GRANTS = {"flying": "Flying speed", "climbing": "Climbing speed", "darkvision": "Darkvision"}
_ZONE_FLAGS = {"difficult": "Difficult ground", "obscures": "Blocks sight"}
_SAVES = (("end", "As its turn ends"), ("start", "As its turn starts"))


class EffectFields:
    """The fields of an effect in a form. Most methods take the effect's path in that form."""

    def __init__(self, form: PartsForm[Any], bench: Bench) -> None:
        self.form, self.bench, self.game = form, bench, form.page.game
        self.resistances, self.rolls = ResistanceFields(form), RollFields(form)

    def name_field(self, path: str, label: str = "", **more: Any) -> Child:
        return self.form.field(below(path, "name"), label, **{"on_input": partial(self.named, path), **more})

    def named(self, path: str, text: str) -> None:
        form, at = self.form, below(path, "name")
        for name in form.read(at, text, form.find(at)[1]):
            form.put(path, patterns.renamed_effect(form.get(path), name))

    def view(self, path: str) -> Child:
        """Draw all the fields of an effect whose turns are a plain number."""
        form = self.form
        lasts = [each for each in LASTS if "giver" not in each[0] or form.get(path).lasts == each[0]]
        turns = form.when(form.get(path).lasts == "turns", below(path, "turns"))
        first = parts(self.name_field(path), form.field(below(path, "lasts"), options=lasts), turns)
        return first, self.does(path)

    def does(self, path: str, is_trait: bool = False) -> Child:
        """Draw what an effect does. A trait never ends and is never used up, so it is offered less."""
        form, effect = self.form, self.form.get(path)
        in_use = [self._modifiers(path), self._ticks(path), self._shield(path), self._radii(path), self._endings(path)]
        flags = {} if is_trait else {**_ENDINGS, "stacks": "Does not stack"}
        changes = (
            bool(self.game.stats) and adder("Change a number", partial(self.add_modifier, path, form.edition)),
            self.rolls.adders(path),
            self._tick_offers(path),
            not (is_trait or effect.shield_dice) and form.offer("Shield", below(path, "shield"), 10),
            self.resistances.adder(below(path, "resists")),
            form.offer("Sheds light", below(path, "light"), 6),
            [form.offer(label, below(path, name), 6) for name, label in _GRANTS.items()],
            form.offer("Immune to effects", below(path, "immune"), ("Poisoned",)),
            form.offer("Aura", below(path, "aura"), 4),
            self._gives
            and (
                adder(
                    "Does something when…", partial(self.add_power, path, "enters" if effect.aura else "turn-starts")
                ),
                adder("Gives a power", partial(self.add_power, path, None)),
            ),
        )
        endings = (
            form.offer("Ends on a save", below(path, "ends_on_save"), "end"),
            self.game.powers.has_contests and form.offer("Can be escaped", below(path, "escape"), "strength"),
            form.offer("Ends with another effect", below(path, "ends_with"), "Poisoned"),
            self._flags(path, flags, False),
        )
        offers = (
            adders(changes),
            h("small.aside", "What it can and cannot do"),
            adders(self._members(path, False)),
            not is_trait and (h("small.aside", "How it ends"), adders(endings)),
        )
        return (
            parts(in_use, self.resistances.view(below(path, "resists"))),
            self.rolls.view(path),
            self._powers(path),
            adders(
                self._members(path, True),
                self._flags(path, flags, True),
                form.disclosure("Add to the effect", below(path, "adding"), offers),
            ),
        )

    def _endings(self, path: str) -> Child:
        form, escape, difficulty = self.form, below(path, "escape"), below(path, "difficulty")
        escaping = form.in_use(escape) and part(
            form.number_choice(escape, "Escaped with", ()),
            not form.get(path).ends_on_save and form.field(difficulty, title="0 for a contest with its source."),
            form.clearer("the escape", escape),
            look="broad",
        )
        return self._save(path), escaping, form.optional("the other effect", below(path, "ends_with"))

    def _save(self, path: str) -> Child:
        form, (when, stat, difficulty) = self.form, (below(path, n) for n in ("ends_on_save", "save", "difficulty"))
        return form.in_use(when) and part(
            form.field(when, "Ends on a save", _SAVES),
            form.save_choice(stat),
            form.when(form.has_difficulty, difficulty),
            form.clearer("the repeated save", when, stat, difficulty),
            look="broad saving",
        )

    @property
    def _gives(self) -> bool:
        """True unless the effect is in a power that an effect gives, as powers go only one level deep (R14)."""
        return self.bench.holder != "effect"

    def _powers(self, path: str) -> Child:
        rows = [
            row(
                power.name,
                "",
                sentence(self.game, power),
                partial(self.edit_power, path, index),
                self.form.dropper(power.name, below(path, "powers", index)),
            )
            for index, power in enumerate(self.form.get(path).powers)
        ]
        return bool(rows) and h("ul.list.rows", rows)

    def add_power(self, path: str, when: When | None) -> None:
        effect = self.form.get(path)
        self.form.check_room(below(path, "powers"), "The powers of an effect")
        name = unused_name(effect.name, [power.name for power in effect.powers])
        power = patterns.automatic(self.game, name, when) if when else patterns.blank_stunt(self.game).but(name=name)
        self._show_power(path, len(effect.powers), power)

    def edit_power(self, path: str, index: int) -> None:
        self._show_power(path, index, self.form.get(path).powers[index])

    def _show_power(self, path: str, index: int, power: Power) -> None:
        form, effect, bench = self.form, self.form.get(path), self.bench._replace(holder="effect")

        def take(owner: Sheet) -> None:
            form.put(below(path, "powers"), owner.repertoire)
            form.forget(below(path, "adding"))

        # The power editor works on a sheet, so the effect's other powers are put on a blank one.
        owner = self.game.sheet(effect.name, repertoire=effect.powers[:index] + effect.powers[index + 1 :])
        dialog = bench.power_dialog(bench, power, owner, index, take)
        dialog.title = f"A power of {effect.name}"
        bench.over(dialog)

    def _radii(self, path: str) -> Child:
        return (
            self.form.optional("the light", below(path, "light"), label="Light radius"),
            self.form.optional("the aura", below(path, "aura"), below(path, "aura_for"), label="Aura radius"),
            [self.form.optional(label.lower(), below(path, name)) for name, label in _GRANTS.items()],
            self.form.optional("the immunity", below(path, "immune")),
        )

    def _shield(self, path: str) -> Child:
        form, effect = self.form, self.form.get(path)
        number, rolled = below(path, "shield"), below(path, "shield_dice")
        if not (form.in_use(number) or effect.shield_dice):
            return None
        return part(form.amount(number, rolled), form.clearer("the shield", number, rolled))

    def zone(self, path: str) -> Child:
        """Draw the fields of a zone: what it does each turn, to those who enter it, and to its ground."""
        entering = self._gives and adder("When entered…", partial(self.add_power, path, "enters"))
        on, off = (self._flags(path, _ZONE_FLAGS, each) for each in (True, False))
        return parts(self._ticks(path)), self._powers(path), adders(on, self._tick_offers(path), entering, off)

    def add_modifier(self, path: str, _edition: int) -> None:
        taken = [each.stat for each in self.form.get(path).modifiers]
        stat = next((stat for stat in self.game.stats if stat not in taken), self.game.stats[0])
        self.form.go_to(below(self.form.append(below(path, "modifiers"), Modifier(stat)), "stat"))

    def _modifiers(self, path: str) -> Child:
        form = self.form
        listed = (below(path, "modifiers", index) for index in range(len(form.get(path).modifiers)))
        return [
            part(
                form.field(below(each, "stat")),
                form.amount(below(each, "by"), below(each, "dice")),
                form.field(below(each, "percent")),
                form.when(form.get(each).less, below(each, "less"), options=PLUS),
                form.when(form.get(each).at_least, below(each, "at_least")),
                form.when(form.get(each).dose, below(each, "dose")),
                form.dropper(f"change {index + 1}", each),
            )
            for index, each in enumerate(listed)
        ]

    def _own_fields(self, ticking: bool) -> dict[str, str]:
        """Return the labels, by name, of the game's own effect fields: those that act each turn, or else the rest."""
        kind = self.game.effect
        own = (each for each in editable(kind).items() if each[0] not in Effect.FIELDS)
        return {name: shape.field.label for name, shape in own if (name in kind.TICKING) == ticking}

    def _ticks(self, path: str) -> Child:
        form, damage = self.form, (below(path, "damage"), below(path, "damage_type"))
        return (
            form.in_use(damage[0])
            and part(
                form.field(damage[0], "Damage each turn"),
                form.damage_type(damage[1]),
                form.clearer("the damage", *damage),
            ),
            form.optional("the healing", below(path, "healing"), label="Healing each turn"),
            form.optional("HP each turn", below(path, "hp")),
            [form.optional(label, below(path, name)) for name, label in self._own_fields(True).items()],
            form.get(path).ticks and [form.field(below(path, name)) for name in self._own_fields(False)],
        )

    def _tick_offers(self, path: str) -> Child:
        form = self.form
        return (
            form.offer("Damage each turn", below(path, "damage"), "1d6"),
            form.offer("Healing each turn", below(path, "healing"), "1d6"),
            [form.offer(label, below(path, name), -1) for name, label in self._own_fields(True).items()],
        )

    def switch(self, path: str, member: str) -> None:
        members = self.form.get(path)
        self.form.put(
            path, tuple(each for each in members if each != member) if member in members else (*members, member)
        )

    def _members(self, path: str, on: bool) -> Child:
        """Draw buttons to remove the bars, boons and states that are on or, if not `on`, to add the rest."""
        effect = self.form.get(path)
        return [
            (chosen if on else adder)(words, partial(self.switch, below(path, name), member))
            for name, members in _MEMBERS.items()
            for member, words in members.items()
            if (member in getattr(effect, name)) == on
        ]

    def _flags(self, path: str, flags: Mapping[str, str], on: bool) -> Child:
        return [self.form.flag(words, below(path, name), on) for name, words in flags.items()]

"""The part of a game that the page draws: its offers and meters, its words, and what its editors start from."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Generic, TypeVar

from ..model.effects import Effect
from ..model.powers import Power
from ..model.scale import SQUARES
from ..model.state import Encounter, Settings, Turn
from ..model.units import PARTY, Sheet, Unit
from ..records import Field
from .offers import Badge, Fate, Meter, Offer

SheetT = TypeVar("SheetT", bound=Sheet)
TurnT = TypeVar("TurnT", bound=Turn)
SettingsT = TypeVar("SettingsT", bound=Settings)


class PowerForms:
    """The facts about a game that the power editor, and the sentence that describes a power, need."""

    # The kind that a new power starts with, keyed by "blow", "spell", "item" or "stunt".
    kind_for: Mapping[str, str] = {}
    # For each kind of power, the field values that it fixes, which the editor need not ask for.
    settled: Mapping[str, Mapping[str, object]] = {}
    # The numbers on a sheet that attacks are made with and against, and how much a new power changes one by.
    attack_stats: tuple[str, ...] = ()
    defence_stat = ""
    boost = 10
    # The numbers that a save can be rolled with, besides any that the GM has named. The first is the usual one.
    save_stats: tuple[str, ...] = ()
    # Whether a save is rolled against the power's difficulty.
    has_difficulty = False

    def price_name(self, power: Power) -> str:
        """Return the power's price in words, or "" if its kind says it all."""
        return power.price

    def reaction_price(self, power: Power) -> str:
        """Return the price of a power that has a trigger, in words."""
        return "free" if power.price == "free" else "a reaction"

    def check_name(self, power: Power) -> str:
        return "attack roll"


class Forms(Generic[SheetT, TurnT, SettingsT]):
    """A description of a game for the page. No rule depends on anything here. Only `offers` is required."""

    powers = PowerForms()
    # The unit in which distances are shown and typed, and the length of a square in words where the game gives one.
    scale = SQUARES
    square = ""
    # What the log says of a unit that reaches 0 HP.
    fallen = "drops"
    # Whether the GM gives the order as a fight starts.
    ordered_by_hand = False
    # The settings that the dialog for a new encounter asks for. Each is a choice.
    asked_settings: tuple[str, ...] = ()
    # The fields of a sheet that its editor always shows.
    usual_fields: tuple[str, ...] = ()
    # What forms call a field in place of its own label. A field that is called "" is left out.
    labels: Mapping[str, str] = {}
    # Other headings that a roster may have for a field.
    aliases: Mapping[str, str] = {}
    # The prices by which the list of all actions is divided, with their headings.
    price_groups: Mapping[str, str] = {}
    # Sheet values that make every attack hit. A player's device assumes them for foes whose numbers it lacks.
    defenceless: Mapping[str, int] = {}
    starters: Sequence[Sheet] = ()
    # The names of the starters that are meant for the party. The others are meant as foes.
    starter_heroes: Collection[str] = ()
    usual_effects: Sequence[Effect] = ()
    # The actions that the game gives every unit. A common action of the same name takes the place of one.
    listed_actions: Sequence[Power] = ()
    # Whole sets of settings, by name. The GM can keep more.
    presets: Mapping[str, Settings] = {}

    def label(self, field: Field) -> str:
        """Return what forms call a field. The label of a distance names its unit."""
        label = self.labels.get(field.label, field.label)
        if field.kind not in ("distance", "length") or self.scale.is_squares:
            return label
        return label.replace("Squares", self.scale.title) if "Squares" in label else f"{label}, {self.scale.many}"

    def offers(self, state: Encounter, unit: Unit) -> Sequence[Offer]:
        """Return what a unit can do in its turn."""
        raise NotImplementedError

    def rulings(self, state: Encounter, unit: Unit | None) -> Sequence[Offer]:
        """Return what the GM can decide about a unit or, with None, about the table."""
        return ()

    def switches(self, state: Encounter, unit: Unit) -> Sequence[Offer]:
        """Return what can be turned on and off for a unit's next deed."""
        return ()

    def meters(self, state: Encounter, unit: Unit, turn: TurnT) -> Sequence[Meter]:
        """Return what is left of a turn, apart from its movement."""
        return ()

    def badges(self, state: Encounter, unit: Unit) -> Sequence[Badge]:
        """Return the game's own marks on a miniature."""
        return ()

    def fate(self, unit: Unit) -> Fate:
        """Return how a unit at 0 HP is drawn. By default a hero is down, as they may be brought back."""
        return Fate("down" if PARTY in (unit.side, unit.home_side) and not unit.summoned else "dead")

    def concerned(self, state: Encounter) -> Collection[str]:
        """Return the units whose badges depend on more than themselves. No other is redrawn unless it changes."""
        return ()

    def numbers(self, unit: Unit) -> Sequence[tuple[str, int]]:
        """Return the numbers that an attacker wants to know, most telling first."""
        return ()

    def is_a_bonus(self, label: str) -> bool:
        """Return whether the number of this label, from `numbers`, is added to a roll and so is written with a sign."""
        return False

    def facts(self, sheet: SheetT, settings: SettingsT) -> Sequence[str]:
        """Return sentences on what follows from a sheet's numbers."""
        return ()

    def time_elapsed(self, state: Encounter) -> str:
        """Return the fight's clock in words, or "" if the game's rounds have no length."""
        return ""

"""Spells as powers. A spell's record gives its price, range and text, and a table gives what its prose says."""

from .book import Spellbook
from .casting import Caster
from .record import Spell

__all__ = ["Caster", "Spell", "Spellbook"]

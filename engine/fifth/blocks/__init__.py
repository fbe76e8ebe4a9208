"""The one reader of stat blocks. `docs/stat-blocks.md` says what it takes, and how to teach it a phrase."""

from .model import Entry, StatBlock
from .reading import read_stat_blocks

__all__ = ["Entry", "StatBlock", "read_stat_blocks"]

"""Heroes from a short form: a class, a level, six scores and some picks, from which the rest of a sheet follows."""

from .callings import CALLINGS
from .catalogue import Pick, catalogue, suggested
from .drafts import Draft, draft_of, facts, following, usual_draft
from .sheets import hero_sheet, sample_party
from .updating import edit_of, kept_edits, updated_sheet

__all__ = [
    "CALLINGS",
    "Draft",
    "Pick",
    "catalogue",
    "draft_of",
    "edit_of",
    "facts",
    "following",
    "hero_sheet",
    "kept_edits",
    "sample_party",
    "suggested",
    "updated_sheet",
    "usual_draft",
]

"""Format 2 filed encounters in folders. A folder becomes one campaign for each game that is in it.

The campaign's id holds the folder's name, so that every browser and every backup comes to the same campaign.
"""

from __future__ import annotations

from typing import NamedTuple

from ...kernel.game import TITLES


class Folder(NamedTuple):
    game: str
    name: str


def campaign_for(game: str, folder: str) -> str:
    """Return the id of the campaign that this game's encounters in a folder join, or "" for those in no folder."""
    return f"folder/{game}/{folder}" if folder.strip() else ""


def folder_of(campaign: str) -> Folder | None:
    """Return the folder that a campaign was made from, if any."""
    match campaign.split("/", 2):
        case ["folder", game, name] if game in TITLES and name.strip():
            return Folder(game, name[:80])
    return None

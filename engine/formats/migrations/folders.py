"""Encounters used to be filed in folders. A folder becomes one campaign for each game that is in it.

The campaign's id holds the folder's name, so that every browser and every backup comes to the same campaign.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ...kernel.game import TITLES


class Folder(NamedTuple):
    game: str
    name: str


def campaign_for(game: str, folder: str) -> str:
    """Return the id of the campaign that this game's encounters in a folder join, or "" for those in no folder."""
    return f"folder/{game}/{folder}" if folder.strip() else ""


def in_campaign(state: Any) -> Any:
    """Return a stored snapshot, of any version, with its campaign in place of its folder if it has one."""
    if not (isinstance(state, dict) and isinstance(folder := state.get("folder"), str)):
        return state
    rest = {name: value for name, value in state.items() if name != "folder"}
    return rest | {"campaign": state.get("campaign") or campaign_for(state.get("game", ""), folder)}


def folder_of(campaign: str) -> Folder | None:
    """Return the folder that a campaign was made from, if any."""
    match campaign.split("/", 2):
        case ["folder", game, name] if game in TITLES and name.strip():
            return Folder(game, name[:80])
    return None

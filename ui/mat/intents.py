"""What the GM has in hand, for the player screen."""

from __future__ import annotations

from engine.analysis.intents import Intent, aiming, at_targets, carrying
from engine.analysis.odds import Odds
from engine.commands.engaging import Engage
from engine.visibility.secrets import as_known
from ui.kit.numbers import chance_text
from ui.mat.gm_mat import GmMat, is_placed_freely, move_of


def in_hand(mat: GmMat) -> Intent:
    state, hand = mat.page.state, mat.page.hand
    if aim := hand.aiming:
        intent = aiming(state, aim.unit, aim.offer, aim.target, aim.cursor, aim.tentative)
        legal = (target for target in mat.targets.of(state, aim) if not target.plan.refusals)
        return at_targets(state, intent, ((target.unit.id, _chance(target.odds)) for target in legal))
    holding = hand.holding
    if holding is None or hand.tool != "play" or is_placed_freely(state, holding.unit):
        return Intent()
    at, known = holding.cursor, as_known(state)
    moved = at and known.units[holding.unit].at and (at != state.units[holding.unit].at or holding.waypoints)
    move = move_of(known, holding, at) if at and moved else None
    intent = carrying(state, holding.unit, holding.waypoints, move)
    if intent.unit and isinstance(move, Engage) and (offer := move.offer(known)):
        odds = mat.chances.of(state, offer.aimed(move.target), move.target)
        words = f"{offer.label} on {state.units[move.target].name}"
        return at_targets(state, intent.but(words=words), [(move.target, _chance(odds))], line=move.target)
    return intent


def _chance(odds: Odds | None) -> float | None:
    return odds.hit if odds and chance_text(odds) else None

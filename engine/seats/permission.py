"""Judges a player's command: it is carried out, put to the GM, or refused.

A command is judged first on what the player knows, so that no refusal can reveal a secret.
"""

from __future__ import annotations

from itertools import pairwise

from ..board import distance
from ..commands.doors import TryDoor
from ..commands.engaging import Engage
from ..commands.moving import Move
from ..commands.power_offers import STUNT, PowerOffer
from ..commands.powers import Use
from ..kernel.command import Command
from ..kernel.game import game_of
from ..kernel.offers import Offer
from ..kernel.plan import NO_TARGET
from ..model.state import Encounter
from ..model.units import Unit
from ..records import Record
from ..rules.groups import asked_about
from ..rules.powers.results import Summon
from ..visibility.fog import name_for_gm
from ..words import listed
from .harm import fight_with, victims
from .known import KnownEncounter
from .reaching import as_far_as_it_gets, is_beside
from .wording import in_words

# Planning a move takes the GM's page longer with each waypoint, and with each square.
_MOST_WAYPOINTS, _LONGEST_MOVE = 10, 120


class Allowed(Record):
    command: Command


class ForTheGm(Record):
    """A question for the GM: the player wants to do `what`, and the GM picks one of the `answers`.

    If `why` is set, the rules refuse the command, and allowing it is an override. A `firm` question was caused by a
    secret and cannot be withdrawn, or else players could probe for secrets at no cost. For harm outside a fight,
    `victims` names who is harmed, and the GM may run the command `start` instead.
    """

    what: str
    answers: tuple[tuple[str, Command], ...]
    why: str = ""
    firm: bool = False
    victims: str = ""
    start: Command | None = None


class Forbidden(Record):
    """A refusal of a player's command. With `can_ask`, the player may ask the GM to allow it anyway."""

    text: str
    rule: str = ""
    can_ask: bool = False


class Blocked(Record):
    """The verdict on a move that something unknown to the player stops before its first square."""


Judgement = Allowed | ForTheGm | Forbidden | Blocked

GM_IS_DECIDING = Forbidden("Wait a moment: the GM has something to decide.")
_NOT_A_PLAYERS = Forbidden("Only the GM can do that.")


def whose(command: Command) -> str:
    """Return the id of the unit that gives the command, or "" if it names none, as when trying a door."""
    unit = vars(command).get("by") or vars(command).get("unit", "")
    return unit if isinstance(unit, str) else ""


def is_for_players(offer: Offer) -> bool:
    return offer.command.BY_PLAYERS != "never" and offer.whose != "gm"


def judge(state: Encounter, known: KnownEncounter, command: Command, asking: bool = False) -> Judgement:
    """Return the verdict on a player's command. `asking` means that they want the GM to override a known refusal."""
    verdict = _by_the_rules(state, known, command, asking)
    if not isinstance(verdict, (Allowed, ForTheGm)):
        return verdict
    real = verdict.command if isinstance(verdict, Allowed) else verdict.answers[0][1]
    if not (harmed := victims(state, real)):
        return verdict
    if isinstance(verdict, Allowed):
        verdict = ForTheGm(_what(known, command), (("Allow", real),), firm=not victims(known, command))
    names = listed(name_for_gm(state, unit) for unit in harmed)
    return verdict.but(victims=names, start=fight_with(state, harmed))


def _by_the_rules(state: Encounter, known: KnownEncounter, command: Command, asking: bool) -> Judgement:
    verdict = judge_known(known, command, asking)
    if isinstance(verdict, ForTheGm):
        # The GM must hear of all that allowing it would override.
        return verdict.but(why=reasons_against(state, verdict.answers[0][1]))
    if not isinstance(verdict, Allowed):
        return verdict
    real: Command | None = verdict.command
    if (offer := _offer_of(known, command)) and _lacks_nothing(offer):
        # The device's copy of the command may lack a target that is out of sight, so use the GM's copy.
        unit = state.units[whose(command)]
        real = next((each.command for each in game_of(state).forms.offers(state, unit) if each.key == offer.key), real)
    if isinstance(real, TryDoor):
        line = known.board.portals[real.index].line
        return Allowed(TryDoor(next(i for i, p in enumerate(state.board.portals) if p.line == line and not p.secret)))
    if isinstance(real, (Move, Engage)):
        # A move would put off the GM's question about a group, before the GM has read it (X13).
        if asked_about(state):
            return GM_IS_DECIDING
        real = as_far_as_it_gets(state, known, real)
    if real is None:
        return Blocked()
    if why := reasons_against(state, real):
        return ForTheGm(_what(known, command), (("Allow anyway", real),), why, firm=True)
    return Allowed(real)


def judge_known(known: KnownEncounter, command: Command, asking: bool = False) -> Allowed | ForTheGm | Forbidden:
    """Return the verdict that a player's device can reach by itself, without any secret."""
    if command.BY_PLAYERS == "never":
        return _NOT_A_PLAYERS
    if isinstance(command, TryDoor):
        return _at_a_door(known, command)
    fields = vars(command)
    if fields.get("without"):
        return _NOT_A_PLAYERS
    if not {whose(command), *fields.get("followers", ())} <= set(known.own):
        return Forbidden("That creature is not yours.")
    named = (fields.get("target", ""), *fields.get("targets", ()), *fields.get("caught", ()))
    if any(key and key not in known.units for key in named):
        return Forbidden("You do not see that creature.")
    offer = _offer_of(known, command)
    if command.BY_PLAYERS == "offered" and offer is None:
        return _NOT_A_PLAYERS
    if isinstance(command, Use) and command.stunt and command.stunt.has(Summon):
        return Forbidden("Only the GM can make up a stunt that summons.")
    if isinstance(command, (Move, Engage)):
        if _is_too_long(known, command):
            return Forbidden(f"A player's move is limited to {_MOST_WAYPOINTS} waypoints and {_LONGEST_MOVE} squares.")
        command = command.but(unaware=True)
    plan = command.plan(known)
    if offer and _lacks_nothing(offer) and plan.refusals == (NO_TARGET,):
        return Allowed(command)
    if plan.final:
        return Forbidden(plan.final.message, plan.final.rule)
    if plan.refusal and not asking:
        # Include the warning, as asking the GM skips the prompt that would show it.
        said = (*(each.message for each in plan.refusals), plan.warning)
        return Forbidden(" ".join(filter(None, said)), plan.refusal.rule, can_ask=True)
    if ask := offer and next((ask for ask in offer.asks if ask.by_gm), None):
        answers = tuple((label, command.but(**{ask.field: value})) for value, label in ask.choices)
        return ForTheGm(_what(known, command), answers)
    # Off the mat, who is caught is the GM's to say.
    names_the_caught = offer and offer.area and any(ask.field == "caught" for ask in offer.asks)
    if plan.refusal or names_the_caught or (offer and offer.whose == "asks"):
        return ForTheGm(_what(known, command), (("Allow anyway" if plan.refusal else "Allow", command),))
    return Allowed(command)


def _offer_of(known: KnownEncounter, command: Command) -> Offer | None:
    """Return the unit's offer that this command fills in, or None."""
    if command.BY_PLAYERS != "offered":
        return None
    game, unit = game_of(known), known.units[whose(command)]
    offers = (*game.forms.offers(known, unit), *game.forms.switches(known, unit), *game.forms.rulings(known, unit))
    return next((offer for offer in offers if is_for_players(offer) and _fills(command, offer)), None)


def _fills(command: Command, offer: Offer) -> bool:
    if type(command) is not type(offer.command):
        return False
    if offer.key == STUNT:
        return isinstance(command, Use) and command.stunt is not None
    free = [ask.field for ask in offer.asks]
    if offer.aim:
        free += ("target", "targets", "at", "to") if isinstance(offer, PowerOffer) else ("target", "at")
    return all(name in free or value == vars(offer.command)[name] for name, value in vars(command).items())


def _lacks_nothing(offer: Offer) -> bool:
    return not (offer.aim or offer.asks or offer.key == STUNT)


def _is_too_long(known: KnownEncounter, move: Move | Engage) -> bool:
    stops = filter(None, (known.units[move.by].at, *move.via, move.to))
    return len(move.via) > _MOST_WAYPOINTS or sum(distance(a, b, "equal") for a, b in pairwise(stops)) > _LONGEST_MOVE


def _at_a_door(known: KnownEncounter, command: TryDoor) -> Allowed | Forbidden:
    if refusal := command.plan(known).refusal:
        return Forbidden(refusal.message, refusal.rule)
    units: list[Unit] = [known.units[key] for key in known.in_play]
    if not units:
        return Forbidden("It is not your turn.", "T3")
    if not any(is_beside(unit, known.board.portals[command.index]) for unit in units):
        return Forbidden(f"{listed((unit.name for unit in units), 'or')} must stand next to the door first.", "X3")
    return Allowed(command)


def _what(known: KnownEncounter, command: Command) -> str:
    words = in_words(known, known.units[whose(command)], command, _offer_of(known, command))
    return f"{words} {command.plan(known).warning}".rstrip()


def reasons_against(state: Encounter, command: Command) -> str:
    return " ".join(refusal.message for refusal in command.plan(state).refusals)

"""What the GM's mat and a player's share: the camera, and the reach, route and aim of what is in hand."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence

from engine.analysis.odds import is_a_save
from engine.board import Square, Template
from engine.board.templates import caught_squares
from engine.commands.dropping import is_placed_freely, move_of
from engine.commands.engaging import Engage
from engine.commands.moving import reachable
from engine.commands.powers import PowerDeed
from engine.kernel.game import game_of
from engine.kernel.plan import Plan
from engine.model.natures import nature_of_power
from engine.model.powers import Nature
from engine.model.state import Encounter
from engine.rules.aiming import area_from
from engine.rules.powers.provoking import provoked
from engine.words import listed, square_name
from ui.browser import device, dom
from ui.browser.regions import Region, Rows
from ui.controller.controller import Change
from ui.controller.signal import Signal
from ui.kit.html import Html, h, join
from ui.kit.numbers import chance_text, odds_text
from ui.kit.page import Page
from ui.mat import ground, miniatures
from ui.mat.areas import area
from ui.mat.chances import Chances
from ui.mat.framing import Framing
from ui.mat.geometry import Point, middle_of
from ui.mat.gesture import Gesture
from ui.mat.layers import Layers
from ui.mat.provoking import provoked_marks
from ui.mat.targets import Targets
from ui.storage.images import Images

# A class and a few words for each miniature that is marked, by its unit.
Looks = dict[str, tuple[str, str]]

# See `#tag` in mat.css.
_EXTENT = h("rect.extent", width="100%", height="100%")


class Mat(ABC):
    def __init__(
        self, page: Page, images: Images, choose: Callable[[str], object], use_portal: Callable[[int], object]
    ) -> None:
        """Draw the mat whenever the page is drawn.

        `choose` is called when a unit's card is pressed, and `use_portal` when a door is worked by keyboard.
        """
        self.page, self.images = page, images
        self.layers = Layers(dom.by_id("window"), images.address)
        self.camera = self.layers.camera
        self.framing = Framing(page, self.layers)
        self.targets = Targets(page.redraw)
        self.chances = Chances(page.redraw)
        # What the pointer or the keys are in the middle of.
        self.gesture: Gesture | None = None
        self._reacting: tuple[str, ...] = ()
        # The squares of the move that a drop would make now.
        self.route: Sequence[Square] = ()
        self.route_drawn: Signal[[]] = Signal()
        self.pinged: Signal[[Point]] = Signal()
        self.choose, self.use_portal = choose, use_portal
        self.cards = Rows(dom.by_id("cards"))
        self._tag = Region(dom.by_id("tag"), morph=False)
        self._tag_style = self._tag.element.style
        self.dice = Region(dom.by_id("roll"), morph=False)
        page.drawing.subscribe(self.draw)
        page.controller.subscribe(self._changed)

    @abstractmethod
    def draw_table(self, looks: Looks) -> None:
        """Draw the map and the miniatures, as whoever is at this page may see them."""

    @abstractmethod
    def play(self, change: Change) -> None:
        """Play the scene of a change."""

    def _changed(self, change: Change) -> None:
        if change.kind not in ("played", "amended"):
            self.dice.show("")
        if change.kind == "opened":
            self.draw()
            self.framing.frame()
        elif change.kind != "amended":
            self.play(change)
            if not (change.remote and self.gesture):
                self.framing.follow(change.before, change.new_turn)

    def point_out(self, point: Point) -> None:
        """Show a ping on this page alone."""
        self.layers.show("effects", miniatures.ping(point, device.now()))

    def ping(self, point: Point) -> None:
        self.point_out(point)
        self.pinged.send(point)

    def draw(self) -> None:
        page, layers = self.page, self.layers
        state, hand = page.state, page.hand
        looks = dict.fromkeys(hand.selected, ("selected", ""))
        for target in self.targets.of(state, hand.aiming):
            if not target.plan.refusals:
                looks[target.unit.id] = ("target", chance_text(target.odds) if target.odds else "")
        for key, times in Counter(hand.aiming.offer.chosen if hand.aiming else ()).items():
            looks[key] = ("selected", f"×{times}" if times > 1 else "✓")
        if hand.held:
            looks[hand.held] = ("held", "")
        looks |= dict.fromkeys(self._follow_reactions(), ("reacting", ""))
        self.draw_table(looks)
        layers.draw("reach", ground.outlined, state.board.grid, self._reach(state), "reach")
        layers.draw("area", area, state.board.grid, *self._area(state))
        layers.show("extent", _EXTENT if hand.held else "")
        layers.draw("foresight", ground.foresights, self.targets.foresights)
        self.draw_cursor()

    def _follow_reactions(self) -> tuple[str, ...]:
        """Return the units that are asked whether they react. The first is brought into view as it is asked."""
        so_far, before = self.page.so_far, self._reacting
        self._reacting = so_far.reacting if so_far else ()
        if so_far and self._reacting != before and (unit := so_far.state.units.get(self._reacting[0])):
            self.framing.bring_into_view(middle_of(unit))
        return self._reacting

    def _reach(self, state: Encounter) -> int:
        if not (holding := self.page.hand.holding):
            return 0
        unit = state.units[holding.unit]
        return state.board.grid.covered(reachable(state, unit, holding.waypoints), unit.size)

    def _area(self, state: Encounter) -> tuple[int, tuple[Template, ...], Nature]:
        """Return the squares, the templates and the nature of the area that is being aimed or laid."""
        template, aim = self.page.hand.template, self.page.hand.aiming
        if foreseen := next((each for each in self.targets.foresights if each.area), None):
            return foreseen.area, foreseen.templates, foreseen.nature
        nature: Nature = ""
        if aim and aim.offer.area and aim.cursor:
            template = area_from(
                state.units[aim.unit], *aim.offer.area, aim.cursor, aim.offer.area_width, aim.offer.area_flows
            )
            power = state.units[aim.unit].sheet.power_named(aim.offer.label)
            nature = nature_of_power(power) if power else ""
        return (caught_squares(state.board, template), (template,), nature) if template else (0, (), "")

    def draw_cursor(self) -> str:
        """Draw the square pointed at and, for a miniature in hand, the way there. Return that in words."""
        state, hand, at = self.page.state, self.page.hand, self.page.hand.cursor
        unit, via = state.units.get(hand.held), hand.holding.waypoints if hand.holding else ()
        squares: Sequence[Square] = [at] if at and not (hand.aiming and hand.aiming.offer.aim == "corner") else []
        plan, words = None, ("", "")
        if (
            unit
            and at
            and hand.holding
            and (at != unit.at or via)
            and hand.tool == "play"
            and not is_placed_freely(state, unit.id)
        ):
            move = move_of(state, unit.id, at, via, hand.holding.trail)
            plan = move.plan(state)
            squares = plan.route.squares if plan.route else [] if isinstance(move, Engage) else squares
            words = self._engaging(move, plan) if isinstance(move, Engage) else _priced(state, plan)
        size = unit.size if unit else 1
        self.route = plan.route.squares if plan and plan.route else ()
        provoking = provoked(state, unit, self.route) if unit else []
        enemies = [(state.units[question.unit], squares[index]) for index, question in provoking]
        marks = provoked_marks([((*each.at, each.size), left) for each, left in enemies if each.at], size)
        if enemies:
            words = words[0], f"{words[1]}\nProvokes {listed(each.name for each, _ in enemies)}".strip()
        if so_far := self.page.so_far:
            squares, size = so_far.route, so_far.size
        self.layers.show("route", join(marks, ground.route(squares, size, bool(plan and plan.refusals), via)))
        if at and plan:
            self.tag(join(h("b", words[0]), h("small", words[1])), (at[0] + size / 2, at[1]), bool(plan.refusals))
        elif not (self.gesture and self.gesture.tags):
            self._tag.show("")
        self.route_drawn.send()
        return ". ".join(filter(None, (square_name(at), *words))) if at else ""

    def _engaging(self, engage: Engage, plan: Plan) -> tuple[str, str]:
        state, offer = self.page.state, engage.offer(self.page.state)
        assert offer
        title = f"{offer.label} on {state.units[engage.target].name}"
        price = f"{self.page.game.scale.words(plan.squares_used)} · {plan.price}" if plan.route else plan.price
        chances = None if plan.refusal else self.chances.of(state, engage, engage.target)
        there, attack = (state, None) if plan.refusal else engage.on_arrival(state)
        odds = odds_text(chances, is_a_save(there, attack)) if chances else ""
        prospect = plan.refusal.message if plan.refusal else odds
        counted = attack.modifiers(there, engage.target) if isinstance(attack, PowerDeed) else ()
        return title, "\n".join(filter(None, (price, prospect, *(each.words for each in counted), plan.warning)))

    def tag(self, words: Html, over: Point, refused: bool = False) -> None:
        x, y = self.camera.on_screen(over)
        self._tag_style.transform = f"translate({max(110, min(self.camera.width - 110, x)):.0f}px,{max(90, y):.0f}px)"
        self._tag.show(h("div.tag", words, cls=refused and "refused"))


def _priced(state: Encounter, plan: Plan) -> tuple[str, str]:
    refusal, scale = plan.refusal, game_of(state).scale
    if refusal and refusal.code in ("no-path", "occupied"):
        return refusal.code.replace("-", " ").capitalize(), refusal.message
    if state.phase == "exploring" or (refusal and plan.price == "free"):
        return scale.words(plan.squares_used), refusal.message if refusal else plan.warning
    used = f"{scale.words(plan.squares_used)} · {plan.price}"
    return used, refusal.message if refusal else f"{scale.brief(plan.squares_left)} left. {plan.warning}".rstrip(" .")

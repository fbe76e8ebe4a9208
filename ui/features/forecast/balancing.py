"""The Balance dialog: the GM's foes and a wish go in, and line-ups come out, each placed with one tap."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.analysis.arrival import is_foe
from engine.analysis.balance import Balance, Trial, kind_name
from engine.analysis.batches import Batch
from engine.analysis.tally import Chance
from engine.analysis.tours import hostile_groups
from engine.analysis.wishes import WISHES
from engine.kernel.plan import Refused
from engine.model.state import Encounter
from engine.model.summary import named
from engine.model.units import PARTY
from engine.rules.groups import asked_about, members
from engine.words import counted
from ui.browser.preferences import prefer, preference
from ui.controller.controller import Change
from ui.features.forecast.gauge import gauge, interval
from ui.features.forecast.pool import Job, Pool
from ui.features.forecast.subjects import GROUP
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h
from ui.kit.numbers import percent
from ui.kit.widgets import button, checkbox, choices, labelled, select
from ui.mat.miniatures import side_look

_SELECTED, _REST = "selected", "rest"


def _sets_of_foes(state: Encounter, selected: Sequence[str]) -> dict[str, tuple[str, list[str]]]:
    """Return the title and the ids of each set of foes that can be balanced, the likeliest first."""
    met = [group.name for group in asked_about(state)]
    groups = sorted(hostile_groups(state, due_too=True), key=lambda name: name not in met)
    fighting = state.fighters() if state.phase == "fight" else []
    rest = fighting or [unit for unit in state.units.values() if not unit.group]
    title = "The foes in this fight" if fighting else "The foes in no group" if groups else "All the foes"
    sets = {
        _SELECTED: ("The selected foes", [state.units[key] for key in selected]),
        **({} if met else {_REST: (title, rest)}),
        **{GROUP + name: (name, members(state, [name])) for name in groups},
        _REST: (title, rest),
    }
    return {key: (title, ids) for key, (title, units) in sets.items() if (ids := [u.id for u in units if is_foe(u)])}


class Balancing(Dialog):
    title = "Balance"
    look = "balancing"
    help = "fair-fights"

    def __init__(self, page: GmPage, pool: Pool, group: str = "") -> None:
        super().__init__(page)
        self.gm_page, self.pool = page, pool
        self.sets = _sets_of_foes(page.state, page.hand.selected)
        self.about = GROUP + group if GROUP + group in self.sets else next(iter(self.sets), _REST)
        self.wish = WISHES.get(preference("wish"), WISHES["fair"])
        self.search: Balance | None = None
        self.fault, self._made_from = "", page.state
        self._job = Job(self._next_round, page.redraw, self._failed)

    def shown(self) -> None:
        # It is shown again on the way back from the guide.
        if self.search:
            self.go_on()
        else:
            self.choose_foes(self.about)
        self.page.redraw()

    def outlasts(self, change: Change) -> bool:
        return change.before.units is self.page.state.units

    def close(self) -> None:
        self.stop()
        super().close()

    # The search

    def choose_foes(self, about: str) -> None:
        self.stop()
        self.about, self.search, self.fault = about, None, ""
        state = self._made_from = self.page.state
        visit = self.gm_page.controller.visit
        arrival = visit.setting_out() if visit else None
        try:
            self.search = Balance(state, self.sets[about][1] if self.sets else (), self.wish, arrival)
        except Refused as refused:
            self.fault = refused.refusal.message
        self.go_on()

    def choose_wish(self, name: str) -> None:
        prefer("wish", name)
        if self.search and name != self.wish.name:
            self.search.aim(WISHES[name], self.search.kept)
        self.wish = WISHES[name]
        self.go_on()

    def toggle_kept(self, index: int, _: str) -> None:
        if self.search:
            self.search.aim(self.wish, self.search.kept ^ {index})
            self.go_on()

    def go_on(self) -> None:
        if self.search and not self.search.is_done:
            self.pool.start(self._job)

    def stop(self) -> None:
        self.pool.stop(self._job)

    def _next_round(self) -> list[Batch]:
        # Any command closes the dialog without a word to it.
        if not self.search or self.page.dialog is not self:
            return []
        batches = self.search.next_round()
        if not batches:
            self.page.speak(self.search.verdict() or f"Found {counted(len(self.search.offers), 'line-up')}.")
        return batches

    def _failed(self) -> None:
        self.page.inform("The search broke down. The encounter is untouched.", ("Try again", self.go_on))

    def place(self, *counts: int) -> None:
        search, page = self.search, self.gm_page
        if not search or self._made_from is not page.state:
            # A player may have opened a door or moved meanwhile, so the figures no longer hold.
            self.choose_foes(self.about)
            return
        following = self._next_group()
        ways_on = [(f"Balance “{following}”", partial(show_balance, page, self.pool, following))] if following else []
        if counts == search.chosen:
            self.close()
            page.inform(f"Kept as it is: {search.described(counts)}.", *ways_on)
        elif page.do(search.command(counts)):
            page.hand.select(())
            page.make_room()
            page.inform(f"Placed: {search.described(counts)}.", *ways_on, ("Take it back", page.controller.undo))

    def _next_group(self) -> str:
        names = hostile_groups(self.page.state)
        name = self.about.removeprefix(GROUP) if self.about.startswith(GROUP) else None
        return next(iter(names[names.index(name) + 1 :]), "") if name in names else ""

    def _offers(self) -> Sequence[Trial]:
        """Return the line-ups on offer. A GM who stops early gets the nearest so far, with their wider ranges."""
        if not (search := self.search):
            return ()
        return search.offers if search.offers or search.is_done or self.pool.job is self._job else search.nearest()

    def action_for(self, key: str) -> Action | None:
        offers = {str(number): offer for number, offer in enumerate(self._offers(), 1)}
        return partial(self.place, *offers[key].counts) if key in offers else None

    # The view

    def body(self) -> Child:
        titles = ((about, title) for about, (title, _) in self.sets.items())
        chooser = len(self.sets) > 1 and labelled(
            "Foes", select(titles, self.about, id="balance-about", on_input=self.choose_foes)
        )
        if not (search := self.search):
            return chooser, h("p.empty", self.fault)
        keeps = (self._keep(search, index) for index in range(len(search.kinds)))
        control = button("Stop", self.stop) if self.pool.job is self._job else button("Go on", self.go_on)
        return (
            chooser,
            choices("How hard", ((name, name.title()) for name in WISHES), self.wish.name, self.choose_wish),
            h("p.aside", self.wish.sentence),
            # Stop is kept clear of where the line-ups will appear, so that a late tap places nothing.
            h("div.row.ends", h("div.kept", keeps), not search.is_done and control),
            h(
                "div.line-ups",
                search.is_done and (verdict := search.verdict()) and h("p.caution", verdict),
                (self._offer(search, trial) for trial in self._offers()),
                not search.is_done and self._progress(search),
            ),
            h("p.aside", _setting(search)),
        )

    def _keep(self, search: Balance, index: int) -> Html:
        label = f"Keep {search.chosen[index]} × {kind_name(search.kinds[index])}"
        return checkbox(label, index in search.kept, id=f"keep-{index}", on_input=partial(self.toggle_kept, index))

    def _progress(self, search: Balance) -> Child:
        tried = sum(bool(trial.fights) for trial in search.trials.values())
        is_running = self.pool.job is self._job
        said = f"{counted(search.fights, 'fight')} of {counted(tried, 'line-up')}"
        words = h(
            "div.words",
            h("span", "The bots are taking their seats…" if is_running and not tried else said),
            h("progress", value=round(100 * search.progress), max=100, aria_label="The search"),
        )
        return h("div.progress", words)

    def _offer(self, search: Balance, trial: Trial) -> Html:
        miss = trial.miss(self.wish)
        return h(
            "button.line-up",
            h("b", search.described(trial.counts), bool(miss) and h("em", "Too hard" if miss > 0 else "Too easy")),
            h("span.place", "Keep" if trial.counts == search.chosen else "Place"),
            _figure("Party wins", trial.win, side_look(PARTY)),
            _figure("Loses a hero", trial.hero_lost, "risk"),
            type="button",
            title=f"From {counted(trial.fights, 'fight')}. Each range is a 95% interval.",
            on_press=partial(self.place, *trial.counts),
            data_line_up=" ".join(map(str, trial.counts)),
        )


def _figure(label: str, chance: Chance, look: str) -> Html:
    return h(
        "span.figure",
        h("span", label),
        h("b", percent(chance.share)),
        gauge(chance, look),
        h("small", interval(chance)),
    )


def _setting(search: Balance) -> str:
    """Return the sentences that say who fights, and from where."""
    fight, real = search.as_chosen, search.state.units
    party = [unit for unit in fight.units if unit.side == PARTY]
    walks = any(unit.at != real[unit.id].at for unit in party)
    hurt = [unit for unit in party if unit.hp < unit.full_hp]
    sentences = (
        f"Bots play {named(party)} from where they {'would first see these foes' if walks else 'stand'}.",
        f"Wounds count: {named(hurt)}." if hurt else "",
        f"Also in the fight: {named(search.others)}." if search.others else "",
    )
    return " ".join(filter(None, sentences))


def show_balance(page: GmPage, pool: Pool, group: str = "") -> None:
    page.show(Balancing(page, pool, group))

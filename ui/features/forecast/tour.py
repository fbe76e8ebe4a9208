"""The forecast of all groups in turn: how far the party gets, and where it falls."""

from __future__ import annotations

from functools import partial

from engine.analysis.tally import ignored_by_bots
from engine.analysis.tours import Stage, TourForecast
from engine.model.units import PARTY
from ui.features.forecast.actions import ForecastActions
from ui.features.forecast.gauge import chance_view
from ui.kit.html import Html, h, join
from ui.kit.numbers import percent
from ui.kit.widgets import button


def tour_view(actions: ForecastActions, tour: TourForecast) -> Html:
    if not tour.fights:
        return h("p.empty", "The bots are taking their seats…")
    worst = tour.deadliest()
    falls = (
        h("tr", h("th", unit.name, scope="row"), h("td", percent(tour.falls[unit.id] / tour.fights)))
        for unit in tour.heroes
    )
    return join(
        h("h2.verdict", tour.verdict()),
        chance_view(PARTY, tour.clears(), "Beats them all"),
        h("p.caution", "The party is most likely to fall to ", h("b", worst.name), ".") if worst else None,
        h("ol.stages", (_stage(actions, tour, stage, stage is worst) for stage in tour.stages)),
        button("Step through a defeat there", actions.replay_defeat) if worst else None,
        h("table", h("thead", h("tr", h("th", "Creature"), h("th", "Ends at 0 HP"))), h("tbody", falls)),
        h(
            "p.aside",
            "The nearest group comes first. The party neither rests nor heals between fights, and meets no trap. ",
            ignored_by_bots(tour.state),
        ),
    )


def _stage(actions: ForecastActions, tour: TourForecast, stage: Stage, is_worst: bool) -> Html:
    won, lost = stage.wins / tour.fights, stage.defeats / tour.fights
    notes = (
        f"{percent(lost)} fall here" if stage.defeats else "None fall here" if stage.wins else "",
        f"{percent(stage.stalemates / tour.fights)} stalemates" if stage.stalemates else "",
        f"{percent(tour.health_after(stage))} of HP left" if stage.wins else "",
    )
    return h(
        "li",
        h(
            "button.item",
            h("b", stage.name),
            h("span.share", f"{percent(won)} get past"),
            h("span.gauge", h("i", style=f"width:{won:.1%}"), h("s", style=f"left:{won:.1%};width:{lost:.1%}")),
            h("small", " · ".join(filter(None, notes)) or "The party never gets this far"),
            type="button",
            title="Forecast this group alone",
            on_press=partial(actions.show_group, stage.name),
        ),
        cls=is_worst and "worst",
    )

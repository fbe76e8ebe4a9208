"""A forecast, with its what-if beside it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from engine.analysis.playing import MOST_ROUNDS
from engine.analysis.tally import Forecast
from engine.kernel.game import game_of
from engine.model.summary import side_name
from engine.model.units import DRAW, STALEMATE
from engine.records.schema import editable, shapes
from engine.words import counted, listed
from ui.features.forecast.actions import ForecastActions, is_in_the_games_unit
from ui.features.forecast.gauge import chance_view, risk_view
from ui.features.forecast.subjects import FIGHT, GROUP, subject_title, subjects
from ui.features.forecast.tour import tour_view
from ui.kit.help_link import help_link
from ui.kit.html import Child, Html, h, join
from ui.kit.numbers import percent
from ui.kit.widgets import button, choices, labelled, select


def panel(actions: ForecastActions) -> Html:
    forecaster = actions.forecaster
    runs, changes = forecaster.runs, [words for _, words in forecaster.changes]
    if forecaster.tour:
        return join(_about(actions), _progress(actions, "run"), tour_view(actions, forecaster.tour))
    if not runs:
        invitation = h("p.empty", "Bots can play this encounter over and over, to show how it is likely to go.")
        return join(invitation, button("Run it", actions.show, look="primary"), help_link("forecasts"))
    titles = ("As it is", "What if") if len(runs) > 1 else ("",)
    starts = (("now", "From this moment"), ("start", "From the start"))
    group = forecaster.about.removeprefix(GROUP) if forecaster.about.startswith(GROUP) else ""
    from_when = forecaster.about == FIGHT and actions.page.state.phase == "fight"
    return join(
        _about(actions),
        from_when and choices("Play from", starts, forecaster.start, actions.begin),
        _progress(actions, "fight"),
        h("div.compared", (_summary(run, title) for run, title in zip(runs, titles, strict=True))),
        h(
            "div",
            bool(changes)
            and h(
                "div.supposed",
                h("p", f"What if: {listed(changes)}."),
                h(
                    "div.row",
                    button("Apply", actions.apply, look="primary"),
                    button("Discard", forecaster.forget_changes),
                ),
            ),
        ),
        button("Balance the foes", partial(actions.balance, group), "scale"),
        bool(runs[0].fights) and _units(runs),
        _what_if(actions),
        h("h3", "Step through a fight"),
        h(
            "div.grid",
            (
                button(_ending(outcome), partial(actions.replay, outcome))
                for outcome in sorted(runs[-1].outcomes)
                if runs[-1].outcomes[outcome]
            ),
        ),
        h(
            "div.row.ends",
            labelled(
                "Fight number",
                h(
                    "input",
                    value=actions.forecaster.chosen.get("fight", "1"),
                    inputmode="numeric",
                    id="fight-number",
                    on_input=partial(actions.choose, "fight"),
                ),
            ),
            button("Open a copy", partial(actions.replay, "")),
        ),
        h(
            "p.aside",
            runs[0].ignored(),
            f" A fight counts as a stalemate once nothing changes, or after {MOST_ROUNDS} rounds.",
        ),
    )


def _about(actions: ForecastActions) -> Child:
    forecaster, known = actions.forecaster, subjects(actions.page.state)
    if list(known) == [FIGHT] == [forecaster.about]:
        return None
    options = known | {forecaster.about: subject_title(actions.page.state, forecaster.about)}
    chooser = select(options.items(), forecaster.about, id="forecast-about", on_input=actions.begin_about)
    return labelled("The party against", chooser)


def _progress(actions: ForecastActions, noun: str) -> Html:
    forecaster = actions.forecaster
    runs, expected = forecaster.under_way, forecaster.expected_fights
    fights = min([run.fights for run in runs if run.fights < expected(run)] or [run.fights for run in runs])
    control = button("Stop", forecaster.stop) if forecaster.is_running else button("Play more", forecaster.more)
    words = h(
        "div.words",
        h("span", counted(fights, noun), data_fights=fights),
        h("progress", value=sum(run.fights for run in runs), max=sum(map(expected, runs)), aria_label="Fights played"),
    )
    points = ceil(100 * max(chance.margin for run in runs for chance in run.chances()))
    sureness = bool(fights) and f"95% sure of each bar to within {counted(points, 'point')}."
    stale = actions.is_stale and h(
        "div.caution.row", "This is out of date.", button("Run again", actions.begin, look="primary")
    )
    return join(h("div.progress", words, control, help_link("forecasts")), h("div", h("p.aside", sureness), stale))


def _ending(outcome: str) -> str:
    return f"A {outcome}" if outcome in (DRAW, STALEMATE) else f"A win for {side_name(outcome).lower()}"


def _summary(run: Forecast, title: str) -> Html:
    if not run.fights:
        return h("section", title and h("h3", title), h("p.empty", "The bots are taking their seats…"))
    others = [f"{percent(run.outcomes[kind] / run.fights)} {kind}s" for kind in (DRAW, STALEMATE) if run.outcomes[kind]]
    return h(
        "section",
        title and h("h3", title),
        h("h2.verdict", run.verdict()),
        (chance_view(side, chance) for side, chance in run.sides().items()),
        bool(others) and h("p.aside", listed(others)),
        bool(run.heroes) and risk_view(run.hero_lost),
        _lengths(run),
    )


def _lengths(run: Forecast) -> Child:
    lengths = {rounds: count for rounds, count in run.lengths.items() if count}
    if not lengths:
        return None
    first, last, usual = min(lengths), max(lengths), max(lengths, key=lengths.__getitem__)
    bars = (
        h("i", style=f"height:{lengths.get(n, 0) / lengths[usual]:.0%}", title=f"Round {n}: {lengths.get(n, 0)}")
        for n in range(first, last + 1)
    )
    ends = sorted(run.lengths.elements())
    low, high = ends[len(ends) // 10], ends[len(ends) * 9 // 10]
    words = f"Most fights last {counted(high, 'round') if low == high else f'{low} to {high} rounds'}"
    return h(
        "figure.lengths",
        h("figcaption", words),
        h("div", bars, aria_hidden=True),
        h("small", h("span", first), h("span", last), aria_hidden=True),
    )


def _units(runs: Sequence[Forecast]) -> Html:
    reports = [{unit["id"]: unit for unit in run.report()["units"]} if run.fights else {} for run in runs]
    names = {key: unit["name"] for report in reports for key, unit in report.items()}

    def cells(key: str) -> Iterator[Html]:
        for field, shown in (("falls", percent), ("hp_left", "{:.0f}".format)):
            yield h("td", " → ".join(shown(report[key][field]) if key in report else "–" for report in reports))

    rows = [h("tr", h("th", name, scope="row"), cells(key)) for key, name in names.items()]
    head = h("tr", h("th", "Creature"), h("th", "Falls"), h("th", "HP left"))
    return h("div.tall", h("table", h("thead", head), h("tbody", rows)), tabindex=0 if len(rows) > 12 else None)


def _what_if(actions: ForecastActions) -> Html:
    run, (unit, stat) = actions.forecaster.runs[0], actions.forecaster.subject()
    game, fields = game_of(run.state), editable(type(unit.sheet)).items()
    numbers = [(name, game.forms.label(shape.field)) for name, shape in fields if shape.kind in ("int", "float")]
    units = ((other.id, other.name) for other in run.state.units.values())
    present = getattr(unit.sheet, stat)
    in_unit = present is not None and is_in_the_games_unit(game, shapes(type(unit.sheet))[stat])
    value = h(
        "input",
        value=actions.forecaster.chosen.get("value", ""),
        placeholder=game.scale.number(present) if in_unit else present,
        inputmode="numeric",
        id="what-value",
        on_input=partial(actions.choose, "value"),
    )
    return join(
        h("h3", "What if…"),
        labelled("Creature", select(units, unit.id, id="what-unit", on_input=partial(actions.choose, "unit"))),
        h(
            "div.grid",
            button("One more", actions.add_one, "plus"),
            button("Without it", actions.leave_out, "minus"),
        ),
        h(
            "div.row.ends",
            labelled("Stat", select(numbers, stat, id="what-stat", on_input=partial(actions.choose, "stat"))),
            labelled("Becomes", value),
            button("Try", actions.try_number),
        ),
    )

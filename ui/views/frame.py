"""The page's fixed parts, its top bar and its messages."""

from __future__ import annotations

from engine.core.fight import Fight
from engine.core.game import game_of, time_elapsed
from engine.core.state import Encounter
from engine.core.summary import verdict

from ..desk import Desk, Notice
from ..html import Html, h, join
from .ground import patterns
from .widgets import button, icon, icon_button, pan_buttons, rule_link

_SAVES = {
    "saved": ("Saved", "check"),
    "saving": ("Saving", "ellipsis"),
    "failed": ("Not saved", "triangle-alert"),
    "elsewhere": ("Read only", "lock"),
}
TABS = {"log": "Log", "sheet": "Sheet", "forecast": "Forecast"}


def frame(mat: Html) -> Html:
    return join(
        h(
            "header",
            h("div", id="title"),
            h("nav", h("div", id="round"), h("ol", id="order"), aria_label="Order of play", id="strip"),
            h("div", id="commands"),
        ),
        h(
            "main",
            h(
                "div",
                mat,
                id="window",
                tabindex=0,
                role="application",
                aria_label="The mat. Arrow keys move a miniature, and the question mark lists the keys.",
            ),
            h("div", id="cards"),
            h("div", id="tag", aria_hidden=True),
            h("div", id="rail", role="toolbar", aria_label="Tools"),
            h("div", id="corner"),
            h(
                "div",
                h("div", id="alert", role="alert"),
                h("div", id="status", role="status"),
                h("div", id="news", aria_hidden=True),
                id="messages",
            ),
            h("div", id="prompt"),
            h("div.unseen", id="spoken", aria_live="polite"),
        ),
        h(
            "aside",
            h("div", id="tabs"),
            h("div", id="panel", tabindex=-1),
            h(
                "div",
                h("div", id="earlier"),
                h("div", id="log", role="log", aria_live="off", aria_label="The fight's log"),
                id="log-page",
                tabindex=0,
                role="group",
                aria_label="Log",
            ),
            id="drawer",
            aria_label="Log, sheet and forecast",
        ),
        h("footer", id="dock"),
        h("dialog", id="dialog", aria_labelledby="dialog-title"),
        patterns(),
    )


def title(state: Encounter, save_status: str) -> Html:
    words, symbol = _SAVES[save_status]
    saved = h("span.saved", icon(symbol), words, cls=save_status, data_save=save_status)
    return join(
        icon_button("Menu", "table.menu", "menu"),
        h("div.words", h("h1", state.name), h("small", h("span.wide-only", f"{game_of(state).title} · "), saved)),
    )


def round_count(state: Encounter) -> Html:
    if state.phase == "setup":
        return Html()
    return join(h("b", f"Round {state.round}"), " ", h("small", time_elapsed(state)))


def commands(fight: Fight, desk: Desk) -> Html:
    return join(
        icon_button("Undo", "play.undo", "undo-2", disabled=not fight.can_undo),
        icon_button("Redo", "play.redo", "redo-2", disabled=not fight.can_redo),
        h(
            "span.group.wide-only",
            icon_button("Forecast", "forecast.show", "chart-column"),
            icon_button(
                "True size", "table.true_size", "ruler-dimension-line", aria_pressed="true-size" in desk.switches
            ),
            icon_button("Player screen", "screen.show", "tv"),
            icon_button("Export", "files.export", "download"),
        ),
        icon_button("Log and sheet", "table.drawer", "panel-right", aria_expanded=bool(desk.drawer)),
    )


def tabs(desk: Desk) -> Html:
    buttons = (
        button(label, "table.drawer", f"{key}!", role="tab", aria_selected=key == desk.drawer)
        for key, label in TABS.items()
    )
    return join(h("div.choices", buttons, role="tablist"), icon_button("Close the drawer", "table.drawer", "x"))


def notice(shown: Notice | None, source: str = "notice") -> Html:
    """`source` is the action that its buttons go to."""
    if shown is None:
        return Html()
    buttons = (
        button(label, f"table.{source}", index, look="primary" * (not index))
        for index, (label, _) in enumerate(shown.choices)
    )
    dismiss = source == "notice" and icon_button("Dismiss", "table.notice", "x")
    return h(
        "div.notice",
        h("p", shown.text, " ", rule_link(shown.rule)),
        shown.busy and h("progress", aria_label="Working"),
        h("div.row", buttons, dismiss),
        cls=shown.alert and "alert",
    )


def corner(desk: Desk, calibrated: bool, can_fill: bool, blank: bool) -> Html:
    """What the players see, and the controls of a screen that real miniatures stand on."""
    true_size, locked = "true-size" in desk.switches, "locked" in desk.switches
    parts = (
        blank and button("Unblank the player screen", "screen.unblank", symbol="tv"),
        "preview" in desk.switches and button("Leave the players' view", "play.switch", "preview", "eye"),
        true_size
        and button("Calibrate" if calibrated else "Not calibrated: 96 px", "table.calibrate", symbol="credit-card"),
        locked and pan_buttons("table.pan"),
        (true_size or locked)
        and icon_button("Lock the mat", "table.lock", "lock" if locked else "lock-open", aria_pressed=locked),
        true_size and can_fill and icon_button("Full screen", "table.full_screen", "maximize"),
    )
    return h("div.bar", h("div.bar-items", parts)) if any(parts) else Html()


def banner(state: Encounter) -> Html:
    return h("p.banner", icon("trophy"), verdict(state.outcome)) if state.phase == "fight" and state.outcome else Html()

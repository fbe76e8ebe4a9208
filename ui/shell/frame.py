"""The page's fixed parts."""

from __future__ import annotations

from ui.kit.html import Html, h, join
from ui.mat import ground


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
                h("div", id="requests", role="status"),
                h("div", id="status", role="status"),
                h("div", id="reminders", role="status"),
                h("div", id="news", aria_hidden=True),
                h("div", id="roll", aria_hidden=True),
                id="messages",
            ),
            h("div", id="prompt"),
            h("div.unseen", id="spoken", aria_live="polite"),
        ),
        h("section", id="question", tabindex=-1, aria_label="Reactions", aria_live="polite"),
        h("footer", id="dock"),
        # After the dock, so that Tab reaches a turn's actions without passing every line of the log.
        h(
            "aside",
            h("div", id="tabs"),
            h("div", id="panel", tabindex=0),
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
            aria_label="Log, sheet, notes and forecast",
        ),
        h("dialog", id="dialog", aria_labelledby="dialog-title"),
        ground.patterns(),
    )

"""What the players ask, with its answers."""

from __future__ import annotations

from functools import partial

from ui.kit.html import Html, h, join
from ui.kit.widgets import button
from ui.remote.host import Host
from ui.remote.requests import Request


def requests_view(host: Host, shown: object = None) -> Html:
    """Draw only the oldest request, so that nothing moves under the GM's finger as more arrive.

    That of the call which is `shown` in the question strip is left out.
    """
    waiting = [request for request in host.requests if shown is None or request.call is not shown]
    return join(_request(host, waiting[0], len(waiting) - 1)) if waiting else Html()


def _request(host: Host, request: Request, more: int) -> Html:
    # Among many answers, such as a flourish's levels, none is highlighted as the usual one.
    usual = 0 if len(request.answers) <= 2 else None
    answers = (
        button(label, partial(host.answer, request.number, choice), look="primary" if choice == usual else "")
        for choice, (label, _) in enumerate(request.answers)
    )
    return h(
        "div.notice.request",
        h(
            "p",
            h("b", request.seat.name),
            " ",
            request.text,
            request.why and h("small.why", request.why),
            bool(more) and h("small.why", f"{more} more waiting"),
        ),
        request.picture and h("img.portrait", src=request.picture, alt="The portrait"),
        bool(request.points) and h("ul.points", (h("li", point) for point in request.points), tabindex=0),
        h("div.row", answers, button("No", partial(host.answer, request.number, None))),
        id=f"request-{request.number}",
    )

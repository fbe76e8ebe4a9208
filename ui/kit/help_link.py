"""A link to a section of the GM's guide."""

from __future__ import annotations

from ui.kit.html import Html, h
from ui.kit.widgets import icon


def help_link(section: str) -> Html:
    """`section` is the anchor of a heading in docs/guide.md. Without one there is no link."""
    if not section:
        return Html()
    return h("a.help", icon("circle-help"), h("span", "Help"), href=f"#/{section}", data_guide=section)

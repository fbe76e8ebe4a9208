"""The journal's dialog: each evening's recap to read, edit, show and save, and the GM's notes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Literal

from engine.commands.props import ShowHandout
from engine.journal import writing
from engine.journal.keeping import with_new_evening
from engine.journal.markdown import markdown
from engine.journal.recap import Recap, Stop, recaps
from engine.journal.record import LONGEST_TEXT, Journal, Rewrite
from engine.journal.rewriting import text_of
from engine.journal.showing import show_recap
from ui.browser import device, dom, files
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.widgets import button, checkbox, choices, labelled, select
from ui.storage.open_journal import OpenJournal

Tab = Literal["recap", "notes"]


class JournalDialog(Dialog):
    title = "Journal"
    look = "wide steady journal"
    stays = True
    help = "the-journal"

    def __init__(self, page: GmPage, kept: OpenJournal, why_unseen: Callable[[], Notice | None]) -> None:
        """`why_unseen` says why no screen shows a recap that has just been put up, if none does."""
        super().__init__(page)
        self._kept, self._why_unseen = kept, why_unseen
        self._name = page.controller.campaign.name if page.controller.campaign else page.state.name
        self._tab: Tab = "recap"
        # The key of the evening on show. With none, it is the latest that has anything to tell.
        self._evening = ""
        # While the recap is edited: its stops as they read at the start, and what has been typed since, by key.
        self._editing: dict[str, Stop] | None = None
        self._typed: dict[str, str] = {}
        self._names_places = False

    @property
    def _journal(self) -> Journal:
        return self._kept.held or Journal()

    def _recap(self) -> Recap | None:
        known = recaps(self._journal)[::-1]
        chosen = (each for each in known if each.evening.key == self._evening)
        return next(chosen, None) or next((each for each in known if each.happenings), known[0] if known else None)

    def turn_to(self, tab: Tab) -> None:
        self._tab = tab

    def choose_evening(self, key: str) -> None:
        self._evening, self._editing, self._names_places = key, None, False

    def start_evening(self) -> None:
        self._kept.write(lambda journal, stamp: with_new_evening(journal, stamp.now))
        self.choose_evening(recaps(self._journal)[-1].evening.key)

    def join_evening(self, key: str) -> None:
        earlier = [each.evening for each in recaps(self._journal) if each.evening.key == key or each.happenings]
        self._kept.write(partial(writing.joined_to_the_one_before, key))
        self.choose_evening(next((a.key for a, b in pairwise(earlier) if b.key == key), ""))

    def toggle_editing(self) -> None:
        if self._editing is None and (recap := self._recap()):
            self._evening, self._typed = recap.evening.key, {}
            self._editing = {stop.key: stop for stop in recap.stops() or [Stop("evening")]}
            self.page.redraw()
            dom.focus("#dialog .story textarea")
        else:
            self._editing = None

    def toggle_names(self, _: str) -> None:
        self._names_places = not self._names_places

    def write_stop(self, key: str, text: str) -> None:
        if self._editing:
            self._typed[key] = text
            self._kept.write(partial(writing.with_rewrite, self._evening, self._editing[key], text))

    def restore(self, key: str) -> None:
        """Bring back the made sentences that the GM has taken out of a stop. Their own words stay."""
        if self._editing:
            stop, text = self._editing[key], self._typed.get(key, self._editing[key].text)
            kept = {each.key: each.text for each in stop.made if each.text in text}
            self.write_stop(key, text_of(stop.made, Rewrite(text, kept)))

    def close(self) -> None:
        self._kept.catch_up_soon()
        super().close()

    def write_title(self, evening: str, text: str) -> None:
        self._kept.write(partial(writing.with_title, evening, text))

    def write_notes(self, evening: str, text: str) -> None:
        self._kept.write(partial(writing.with_notes, evening, text))

    def show_players(self) -> None:
        if (recap := self._recap()) and self.page.do(show_recap(recap, self._names_places)):
            self.page.tell(self._why_unseen())

    def put_away(self) -> None:
        self.page.do(ShowHandout())

    def save(self, for_players: bool) -> None:
        names = self._names_places or not for_players
        # The name of an encounter that is in no campaign is as secret as any other's.
        title = self._name if names or self.page.state.campaign else "Journal"
        text = markdown(title, self._journal, device.date_text, not for_players, names)
        files.download(f"{title} {'recap' if for_players else 'journal'}", ".md", text.encode(), "text/markdown")

    def body(self) -> Child:
        tabs: tuple[tuple[Tab, str], ...] = (("recap", "Recap"), ("notes", "GM's notes"))
        fault = self._kept.fault and h("p.caution", f"The journal is not being saved. {self._kept.fault}", role="alert")
        top = choices("Page", tabs, self._tab, self.turn_to)
        if self._tab == "notes":
            box = self._box(self._journal.notes.text, partial(self.write_notes, ""), "journal-notes")
            return fault, top, labelled("Notes, which players never see", box, look="filling")
        recap = self._recap()
        options = [(each.evening.key, each.title) for each in reversed(recaps(self._journal))]
        evenings = (
            recap
            and len(options) > 1
            and select(options, recap.evening.key, aria_label="Evening", on_input=self.choose_evening)
        )
        empty = h("p.empty", "Nothing has happened yet. The recap writes itself as the party explores and fights.")
        return (
            fault,
            h("div.row.evenings", top, evenings, button("New evening", self.start_evening, "plus")),
            self._evening_view(recap) if recap else empty,
        )

    def _box(self, text: str, write: Callable[[str], object], name: str, **more: object) -> Html:
        return h("textarea", text, id=name, maxlength=LONGEST_TEXT, on_input=write, **more)

    def _evening_view(self, recap: Recap) -> Child:
        evening, is_editing = recap.evening, self._editing is not None
        retitle = partial(self.write_title, evening.key)
        title = (
            h(
                "input",
                value=evening.title.text,
                placeholder=f"Evening {recap.number}",
                maxlength=80,
                aria_label="Title",
                on_input=retitle,
            )
            if is_editing
            else h("h3", recap.title)
        )
        edit = button("Done" if is_editing else "Edit", self.toggle_editing, "check" if is_editing else "pencil")
        story = list(map(self._edited, self._editing.values()) if self._editing else map(_read, recap.stops()))
        notes = self._box(evening.notes.text, partial(self.write_notes, evening.key), f"notes-{evening.key}", rows=3)
        join = (
            recap.number > 1
            and (is_editing or all(each.aside for _, each in recap.happenings))
            and h("div.row", button("Join to the evening before", partial(self.join_evening, evening.key), "undo-2"))
        )
        return (
            h(
                "article.story",
                h("div.heading", h("div.words", title, h("small", device.date_text(recap.played_at))), edit),
                story or h("p.empty", "Nothing has happened this evening yet."),
                join,
            ),
            checkbox("Tell players the encounters' names", self._names_places, on_input=self.toggle_names),
            labelled("Notes on this evening, which players never see", notes),
        )

    def _edited(self, stop: Stop) -> Html:
        text = self._typed.get(stop.key, stop.text)
        rows = max(3, sum(len(line) // 60 + 1 for line in text.split("\n")))
        box = self._box(text, partial(self.write_stop, stop.key), f"stop-{stop.key}".replace(" ", "-"), rows=rows)
        is_cut = any(each.text not in text for each in stop.made)
        restore = is_cut and h("div.row", button("Put back what happened", partial(self.restore, stop.key), "history"))
        return labelled(stop.lead or "In your own words", box, restore)

    def footer(self) -> Child:
        handout, recap = self.page.state.handout, self._recap()
        has_story = self._tab == "recap" and recap is not None and bool(recap.happenings or recap.evening.rewrites)
        return (
            button("Save as Markdown", partial(self.save, False), "download", title="Every evening, with your notes"),
            has_story and button("Save for players", partial(self.save, True), title="Every evening, without notes"),
            bool(handout and handout.is_recap) and button("Put away", self.put_away),
            has_story and button("Show the players", self.show_players, "tv", "primary"),
        )


def _read(stop: Stop) -> Html:
    paragraphs = (h("p.notes", each.strip()) for each in stop.text.split("\n\n") if each.strip())
    return h("section", stop.lead and h("p.lead", stop.lead), paragraphs)

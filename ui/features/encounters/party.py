"""A campaign's party: who is playing, who sits out and who has left (X18)."""

from __future__ import annotations

from functools import partial

from engine.campaign import changes
from engine.campaign.record import Member, Presence
from ui.controller.controller import new_mark
from ui.kit.actions import Action
from ui.kit.dialog import Dialog
from ui.kit.gm_page import GmPage
from ui.kit.html import Child, Html, h
from ui.kit.notice import Notice
from ui.kit.widgets import button, choices, icon_button
from ui.mat.miniatures import unit_token
from ui.storage.images import Images

_WORDS: dict[Presence, str] = {"playing": "Plays", "sitting-out": "Sits out", "left": "Has left"}


class Party(Dialog):
    page: GmPage
    title = "Party"
    look = "wide"
    stays = True
    help = "campaigns"

    def __init__(self, page: GmPage, images: Images, add_hero: Action) -> None:
        super().__init__(page)
        self._images, self._add_hero = images, add_hero
        self.back = page.dialog if isinstance(page.dialog, Dialog) and page.dialog.help == self.help else None

    def choose(self, hero: str, presence: Presence) -> None:
        controller = self.page.controller
        if not controller.visit or hero not in controller.visit.campaign.members:
            return
        # Undoing the command takes the change back, as the campaign follows who comes and goes where the party is.
        if (command := controller.visit.command_for(hero, presence)) and not self.page.do(command):
            return
        controller.change_campaign(changes.with_presence(controller.visit.campaign, hero, presence, new_mark()))

    def forget(self, hero: str) -> None:
        controller = self.page.controller

        def really() -> None:
            if controller.campaign:
                controller.change_campaign(changes.forgetting(controller.campaign, hero, new_mark()))

        text = "The fights that this hero was in stay as they are. This cannot be undone."
        self.page.tell(Notice(text, (("Forget the hero", really),)))

    def _row(self, member: Member) -> Html:
        hero, name = member.unit, member.name
        facts = (f"{hero.hp}/{hero.full_hp} HP", *(effect.name for effect in hero.effects if not effect.trait))
        portrait = self._images.address(hero.sheet.portrait)
        return h(
            "li",
            unit_token(hero, portrait),
            h("span.words", h("b", name), h("small", " · ".join(facts))),
            member.presence == "left" and icon_button(f"Forget {name}", partial(self.forget, member.id), "trash-2"),
            choices(name, _WORDS.items(), member.presence, partial(self.choose, member.id)),
            cls=member.presence != "playing" and "away",
        )

    def body(self) -> Child:
        if not (campaign := self.page.controller.campaign):
            return h("p.empty", "This encounter is in no campaign.")
        rows = [self._row(member) for member in campaign.members.values()]
        return (
            h("p.aside", f"The heroes of {campaign.name}. One who sits out stays behind, and keeps everything."),
            h("ul.list.heroes", rows) if rows else h("p.empty", "Whoever you add on the side “party” joins."),
        )

    def footer(self) -> Child:
        return button("Add a hero", self._add_hero, "user-plus"), button("Done", self.close, look="primary")

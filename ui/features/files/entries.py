"""The rows of the table of actions that open, share and back up files, and what they open."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING

from ui.kit.action_table import ActionSpec
from ui.kit.actions import Action
from ui.kit.gm_page import GmPage
from ui.storage.open_encounter import OpenEncounter

if TYPE_CHECKING:
    from ui.features.files.backing_up import Backups
    from ui.features.files.exporting import Exporter
    from ui.features.files.importing import Importer, Takers
    from ui.storage.exports import Exports


class FileEntries:
    def __init__(
        self,
        page: GmPage,
        encounter: OpenEncounter,
        leave: Callable[[Action], Awaitable[None]],
        takers: Callable[[], Takers],
    ) -> None:
        self._page, self._encounter, self._leave, self._takers = page, encounter, leave, takers

    def rows(self) -> list[ActionSpec]:
        # fmt: off
        return [
            ActionSpec("Open a file", "upload", self.pick_file, "Encounters and files"),

            ActionSpec("Export", "download", self.export, "Share", purpose="This encounter, as a file"),
            ActionSpec("Export everything", "package", self.export_all, "Share",
                       purpose="All your encounters and your library, as a file"),
            ActionSpec("Share a link", "link", lambda: self.exporter.share_view(), "Share",
                       purpose="What the players see now, with no secrets"),
            ActionSpec("Link for another GM", "key-round", lambda: self.exporter.share_with_gm(), "Share",
                       purpose="A copy to play, with its secrets"),
            ActionSpec("Save the log", "scroll-text", self.save_log, "Share", purpose="As a text file"),

            ActionSpec("Back up now", "hard-drive-download", lambda: self.backups.back_up_now(), "Backups"),
            ActionSpec("Open a backup", "archive-restore", self.pick_file, "Backups"),
            ActionSpec("Backup settings", "folder-sync", self.backup_settings, "Backups"),
        ]
        # fmt: on

    @cached_property
    def _exports(self) -> Exports:
        from ui.storage.exports import Exports

        return Exports(self._encounter)

    @cached_property
    def exporter(self) -> Exporter:
        from ui.features.files.exporting import Exporter

        return Exporter(self._page, self._encounter, self._exports)

    @cached_property
    def backups(self) -> Backups:
        from ui.features.files.backing_up import Backups

        return Backups(self._page, self._encounter, self._exports)

    def importer(self) -> Importer:
        from ui.features.files.importing import Importer
        from ui.features.files.restoring import Restorer

        return Importer(self._page, Restorer(self._page, self._encounter, self._leave, self.backups), self._takers())

    async def export(self) -> None:
        await self.exporter.export()

    async def export_all(self) -> None:
        await self.exporter.export_all()

    def save_log(self) -> object:
        return self.exporter.save_log()

    def last_backup(self) -> str:
        from ui.features.files.backing_up import status

        return status()

    def pick_file(self) -> None:
        from ui.browser import files

        self._page.with_user_gesture("Choose a file", files.pick)

    async def backup_settings(self) -> None:
        from ui.features.files.backup_settings import BackupSettings

        dialog = BackupSettings(self.backups)
        await dialog.refresh()
        self._page.show(dialog)

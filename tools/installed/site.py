"""Writes a built site to a folder, and serves one."""

from __future__ import annotations

import re
import shutil
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Browsers keep storage for each port, so the same one every time keeps the GM's fights.
USUAL_PORT = 8137


def replace_site(folder: Path, files: dict[str, bytes]) -> None:
    """Clears an earlier release's folders, and leaves all else alone."""
    try:
        page = folder / "index.html"
        if page.exists() and b"<title>Inchmat</title>" not in page.read_bytes():
            raise SystemExit(f"{folder} already holds another site's index.html. Choose another folder.")
        for old in folder.glob("*-*"):
            if re.fullmatch(r"(app|runtime)-[0-9a-f]{10}", old.name):
                shutil.rmtree(old)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise SystemExit(f"The site cannot be written to {folder}: {error.strerror}.") from None


class Handler(SimpleHTTPRequestHandler):
    # Some systems map these wrongly, and browsers then refuse them.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".txt": "text/plain; charset=utf-8",
    }

    def handle(self) -> None:
        # A page that is closed in mid-download is no fault.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


def server(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder)))


def serve(folder: Path, port: int | None) -> None:
    try:
        running = server(folder, USUAL_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is not None:
            raise SystemExit(f"Port {port} cannot be used: {error}.") from None
        running = server(folder)
        print(f"Port {USUAL_PORT} is taken. Fights saved at that address will not show at this one.")
    print(f"Inchmat is at http://127.0.0.1:{running.server_port}/ (Ctrl+C stops it)", flush=True)
    with running, suppress(KeyboardInterrupt):
        running.serve_forever()

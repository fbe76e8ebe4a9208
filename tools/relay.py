"""As much of a Nostr relay as Trystero needs, on loopback. It keeps nothing and checks no signature."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from . import isolation


@contextmanager
def relay() -> Iterator[str]:
    """Gives its address."""
    isolation.check()
    topics: dict[tuple[ServerConnection, str], list[str]] = {}

    def send(client: ServerConnection, *message: object) -> None:
        with suppress(ConnectionClosed):
            client.send(json.dumps(message))

    def answer(client: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            for text in client:
                match json.loads(text):
                    case ["REQ", name, wanted]:
                        topics[client, name] = wanted["#x"]
                        send(client, "EOSE", name)
                    case ["CLOSE", name]:
                        topics.pop((client, name), None)
                    case ["EVENT", event]:
                        send(client, "OK", event["id"], True, "")
                        for (other, name), heard in list(topics.items()):
                            if event["tags"][0][1] in heard:
                                send(other, "EVENT", name, event)

    with serve(answer, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"

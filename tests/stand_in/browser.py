"""Tabs that share storage, locks and channels. `js` and `pyscript` lead to whichever tab's code is running."""

import asyncio
import gc
import html
import io
import itertools
import json
import random
import sys
import types
from collections import defaultdict
from contextvars import ContextVar, copy_context
from functools import cache, partial
from types import SimpleNamespace as Thing
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from PIL import Image

from engine.limits import BadInput
from tools import guide, rulebook, srd

from .connection import Connection
from .elements import Document, morph

ADDRESS = "http://127.0.0.1/"
# A timer longer than this never runs: it only clears a notice away, or frees a download.
_SOON_MS = 500
_TAB = ContextVar("tab")


class JsException(Exception):
    pass


class _OfThisTab:
    def __init__(self, name):
        vars(self)["_name"] = name

    def __getattr__(self, name):
        return getattr(getattr(_TAB.get(), self._name), name)

    def __setattr__(self, name, value):
        setattr(getattr(_TAB.get(), self._name), name, value)


class _Registered(dict):
    """Each tab has its own buttons. Markup that is drawn outside any has these."""

    def __getitem__(self, name):
        return dict.__getitem__(getattr(_TAB.get(None), "registered", self), name)

    def __setitem__(self, name, function):
        dict.__setitem__(getattr(_TAB.get(None), "registered", self), name, function)


def _proxy(work):
    def called(*arguments):
        return work(*arguments)

    called.destroy = lambda: None
    return called


def _module(name, **members):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)


def _from_tab(name):
    if _TAB.get(None) is None:
        raise AttributeError(name)
    return getattr(_TAB.get(), name)


def install():
    """Puts the stand-in in place of the browser, and of the few parts of `ui.browser` that need a real one."""
    _module("js", __getattr__=_from_tab)
    _module("pyodide")
    _module(
        "pyodide.ffi", JsException=JsException, create_once_callable=_proxy, jsnull=None, to_js=lambda value, **_: value
    )
    _module("pyscript", document=_OfThisTab("document"), window=_OfThisTab("window"))
    _module("pyscript.ffi", create_proxy=_proxy)
    from ui.browser import archives, connection, database, files, printer, workers
    from ui.kit import actions

    rules = json.dumps([rule | {"html": html.escape(rule["text"])} for rule in rulebook.rules()])
    archives.read = lambda name, is_late=False: rules.encode() if name == "rulebook.json" else b""
    archives.install, archives.require_rest, archives.fetch_rest = list, list, partial(asyncio.sleep, 0)
    actions.registered = _Registered()
    database.Database, workers.Worker = _Database, _Worker
    files.read, files.fitted, files.download, files.HeldImage = _read, _fitted, _download, _HeldImage
    files.piece, files.joined = lambda data: files.Piece(data, len(data)), _joined
    connection.Connection = lambda heard: Connection(_TAB.get(), heard)
    connection.is_possible = lambda: True
    files.fetch_own, printer.print_pages = _fetch_own, _print_pages
    files.check_image, archives.fetch_roster_reader = _fitted, partial(asyncio.sleep, 0)


class _Database:
    def __init__(self, on_closed):
        self._browser = _TAB.get().browser
        self._stores, self.on_written = self._browser.stores, list

    async def get_each(self, store, keys):
        await asyncio.sleep(0)
        return {key: self._stores[store][key] for key in keys if key in self._stores[store]}

    async def get(self, store, key):
        return (await self.get_each(store, [key])).get(key)

    get_object = get

    async def items(self, store):
        return await self.get_each(store, sorted(self._stores[store]))

    async def keys(self, store):
        return list(await self.items(store))

    async def write(self, writes, *claims):
        from ui.browser.database import StorageError

        await asyncio.sleep(0)
        if self._browser.is_full:
            raise StorageError("QuotaExceededError")
        if self._stores["revisions"].keys() & claims:
            raise StorageError("ConstraintError")
        for store, key, value in [*writes, *(("revisions", claim, "1") for claim in claims)]:
            if value is None:
                self._stores[store].pop(key, None)
            else:
                self._stores[store][key] = value.encode() if isinstance(value, str) else value
        self.on_written()


class _Worker:
    """It answers only while a test waits for something."""

    def __init__(self):
        self._answers = []

    async def ask(self, text):
        self._answers.append(answer := asyncio.get_event_loop().create_future())
        _TAB.get().browser.asked.append((text, answer))
        return await answer

    def end(self):
        for answer in self._answers:
            if not answer.done():
                answer.set_result("")


class File:
    def __init__(self, name, data):
        self.name, self.data, self.size = name, data, len(data)

    def slice(self, start, end):
        return File(self.name, self.data[start:end])


# Markdown passes for HTML here: its links are tags already.
_OWN_FILES = {
    "guide.json": lambda: guide.as_json(list).encode(),
    "bestiary.json": cache(srd.bestiary),
    "creatures.svg": lambda: b"<svg hidden></svg>",
}


async def _fetch_own(name):
    browser = _TAB.get().browser
    browser.fetched.append(name)
    await asyncio.sleep(0)
    return _OWN_FILES[name]() if name in _OWN_FILES and browser.is_online else b""


async def _print_pages(markup):
    _TAB.get().document.getElementById("paper").innerHTML = str(markup)


async def _read(file):
    return file.data


async def _fitted(data, longest=0, transparent=False):
    try:
        return data, *Image.open(io.BytesIO(data)).size
    except OSError:
        raise BadInput("The image is damaged: the browser cannot show it.") from None


def _joined(pieces, mime=""):
    return b"".join(getattr(piece, "blob", piece) for piece in pieces)


def _download(name, ending, data, mime=""):
    browser = _TAB.get().browser
    kept = browser.backups if name.startswith("inchmat-backup-") else browser.downloads
    kept.append(data if isinstance(data, bytes) else _joined(data))


class Folder:
    """The handle of a folder that the GM picks. Its `permission` is "granted" or "prompt"."""

    name = "Campaign"

    def __init__(self):
        self.files, self.permission, self.is_gone = {}, "granted", False

    async def queryPermission(self, _):
        return self.permission

    async def requestPermission(self, _):
        self.permission = "granted"
        return self.permission

    async def keys(self):
        for name in list(self.files):
            yield name

    async def removeEntry(self, name):
        del self.files[name]

    async def getFileHandle(self, name, _):
        if self.is_gone:
            raise JsException("NotFoundError")

        async def write(data):
            self.files[name] = data

        stream = Thing(write=write, close=partial(asyncio.sleep, 0))
        return Thing(createWritable=partial(asyncio.sleep, 0, stream))


class _HeldImage:
    def __init__(self, data):
        self._data, self.address = data, f"blob:{id(self)}"

    async def data(self):
        return self._data


class Storage(dict):
    getItem, setItem = dict.get, dict.__setitem__


class _Locks:
    def __init__(self):
        # By name: the tab that holds it, and a future that ends its hold.
        self.held = {}

    async def request(self, name, how, work):
        await asyncio.sleep(0)
        while how.get("mode") == "shared" and name in self.held:
            await asyncio.wait([self.held[name][1]])
            await asyncio.sleep(0)
        if how.get("mode") == "shared":
            return work(name)
        if name in self.held and how.get("ifAvailable"):
            return await work(None)
        self.let_go(name, stolen=True)
        ended = asyncio.get_event_loop().create_future()
        self.held[name] = (_TAB.get(), ended)
        asyncio.ensure_future(work(name)).add_done_callback(lambda _: ended.done() or self.let_go(name))
        if await ended:
            raise JsException("AbortError")

    def let_go(self, name, stolen=False):
        if name in self.held:
            self.held.pop(name)[1].set_result(stolen)


class _Listened(Thing):
    def __init__(self, **members):
        super().__init__(listeners=defaultdict(list), **members)

    def addEventListener(self, kind, listener, _=None):
        self.listeners[kind].append(listener)


class Browser:
    def __init__(self, locks=True, folder=None):
        """With a `folder` to pick, it can write to folders."""
        self.folder, self.backups, self.time_passed = folder, [], 0
        # Playwright leaves its own loop marked as running, once a test in this process has used it.
        self._other_loop = asyncio._get_running_loop()
        asyncio._set_running_loop(None)
        self.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        self.stores, self.local, self.locks = defaultdict(dict), Storage(), _Locks() if locks else None
        self.channels, self.asked, self.downloads, self.errors, self.popups = [], [], [], [], []
        self.is_full, self.is_online, self.fetched = False, True, []
        self.connections, self.said = [], []
        # These run only when a test lets time pass.
        self.slow_timers = {}
        self.timers, self.count, self.random = {}, itertools.count(1), random.Random(5)

    def settle(self):
        """Runs all that is due, and all that follows from it."""
        asyncio.set_event_loop(self.loop)
        while self.loop._ready or self.timers:
            if self.loop._ready:
                self.loop.call_soon(self.loop.stop)
                self.loop.run_forever()
            else:
                tab, work = self.timers.pop(next(iter(self.timers)))
                tab.run(work)

    def pass_time(self, rounds=1):
        """Each slow timer that is waiting runs, and that so many times."""
        for _ in range(rounds):
            self.timers, self.slow_timers = self.timers | self.slow_timers, {}
            self.settle()

    def wait(self, minutes):
        """The GM does nothing for so long."""
        for _ in range(minutes * 2):
            self.time_passed += 30_000
            self.pass_time()

    def work_on(self):
        """Has a forecast's worker answer. False if none is asked for anything."""
        from engine.analysis import batches

        self.asked = [(text, answer) for text, answer in self.asked if not answer.done()]
        for text, answer in self.asked[:1]:
            answer.set_result(batches.answer(text))
        busy = bool(self.asked)
        self.settle()
        return busy

    def close(self):
        from ui.browser import locks

        self.timers.clear()
        tasks = asyncio.all_tasks(self.loop)
        for task in tasks:
            task.cancel()
        self.loop.run_until_complete(asyncio.gather(*tasks, asyncio.sleep(0), return_exceptions=True))
        self.loop.close()
        asyncio._set_running_loop(self._other_loop)
        locks._ours.clear()
        gc.unfreeze()


class Tab:
    """One loading of the page. Its attributes are what `js` offers."""

    def __init__(self, browser, address, session=None, start=True, local=None):
        """With `local` storage of its own, it is on another device."""
        from ui import main

        self.browser, self.address, self.is_open = browser, urljoin(ADDRESS, address), True
        self.document, self.registered = Document(), {}
        self.localStorage, self.sessionStorage = browser.local if local is None else local, Storage(session or {})
        sizes = {"innerWidth": 1440, "innerHeight": 900, "outerWidth": 1440, "outerHeight": 900, "devicePixelRatio": 1}
        self.window = _Listened(
            matchMedia=lambda media: Thing(matches="min-width" in media),
            open=lambda address, *_: browser.popups.append(address) or True,
            dispatchEvent=browser.errors.append,
            Event=Thing(new=str),
            **sizes,
        )
        self.screen = Thing(width=1920, height=1080)
        self.navigator = Thing(vendor="", userAgent="", **{"locks": browser.locks} if browser.locks else {})
        self.history = Thing(replaceState=lambda _, __, address: setattr(self, "address", address))
        self.URLSearchParams = Thing(new=lambda search: dict(parse_qsl(search)))
        # Each look at the clock finds it a second on, so no tap is ever half of a double one.
        self.performance = Thing(now=lambda: 1000 * next(browser.count))
        self.Date = Thing(
            now=lambda: self.performance.now() + browser.time_passed,
            new=lambda time: Thing(toLocaleString=lambda *_: time),
        )
        self.Math, self.console = Thing(random=browser.random.random), Thing(error=browser.errors.append)
        self.Object, self.Idiomorph = Thing(fromEntries=None), Thing(morph=morph)
        self.ResizeObserver = Thing(new=lambda _: Thing(observe=lambda _: None))
        self.encodeURIComponent, self.buzzes = quote, []
        self.navigator.vibrate, self.navigator.userActivation = (
            self.buzzes.append,
            Thing(hasBeenActive=True, isActive=True),
        )
        self.BroadcastChannel = Thing(new=self._channel)
        if browser.folder:
            self.showDirectoryPicker = lambda _: asyncio.sleep(0, browser.folder)
        if start:
            self.run(main.start)
            browser.settle()

    @property
    def location(self):
        parts = urlsplit(self.address)
        fragment = f"#{parts.fragment}" if parts.fragment else ""
        return Thing(origin=ADDRESS[:-1], hostname=parts.hostname, pathname="/", search=parts.query, hash=fragment)

    def run(self, work, *arguments):
        asyncio.set_event_loop(self.browser.loop)
        context = copy_context()
        context.run(_TAB.set, self)
        if self.is_open:
            context.run(work, *arguments)

    def setTimeout(self, work, milliseconds):
        number = next(self.browser.count)
        (self.browser.timers if milliseconds < _SOON_MS else self.browser.slow_timers)[number] = (self, work)
        return number

    def clearTimeout(self, number):
        self.browser.timers.pop(number, None)
        self.browser.slow_timers.pop(number, None)

    def requestAnimationFrame(self, work):
        self.setTimeout(lambda: work(0), 0)

    def _channel(self, name):
        def post(text):
            for tab, other in self.browser.channels:
                if other.name == name and other is not channel and self.is_open:
                    for listener in other.listeners["message"]:
                        tab.setTimeout(lambda listener=listener: listener(Thing(data=text)), 0)

        channel = _Listened(name=name, postMessage=post, close=lambda: self.browser.channels.remove((self, channel)))
        self.browser.channels.append((self, channel))
        return channel

    def send(self, to, kind, **fields):
        """An event for the listeners of `to`. Whether one of them prevented what the browser would do next."""
        prevented = []
        usual = {
            "type": kind,
            "target": to,
            "timeStamp": self.performance.now(),
            "isTrusted": False,
            "cancelable": True,
        }
        keys = dict.fromkeys(("shiftKey", "ctrlKey", "altKey", "metaKey", "repeat"), False)
        event = Thing(**usual | keys | fields, preventDefault=lambda: prevented.append(kind), stopPropagation=list)
        # The few parts that listen for themselves keep their events.
        own = hasattr(event.target, "closest") and to is self.document and event.target.closest("#lobby, #knobs")
        to = own if own and kind in own.listeners else to
        for listener in list(to.listeners.get(kind, ())):
            self.run(listener, event)
        self.browser.settle()
        return bool(prevented)

    def close(self):
        self.send(self.window, "pagehide")
        self.is_open = False
        locks = self.browser.locks
        for name in [name for name, (tab, _) in locks.held.items() if tab is self] if locks else ():
            locks.let_go(name)
        self.browser.settle()

import re
import shutil
import subprocess
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, picture
from tools import browsing
from tools.installed.site import Handler

from .table import Table


@pytest.fixture
def visit(visit_in_chromium):
    return partial(visit_in_chromium, cold=True)


def test_a_first_visit_shows_progress_and_opens_on_a_fight_with_a_hint_and_no_dialog(visit, site):
    table, held = visit("./licences.txt", wait=False), []
    table.page.route("**/*.wasm", lambda route: held.append(route))
    table.page.goto(site)
    table.page.wait_for_function("document.querySelector('#loading-bar').value > 0.1")
    expect(table.page.locator(".loading-mat")).to_be_visible()
    held[0].continue_()
    table.ready()
    expect(table.page.locator(".hint")).to_contain_text("Drag Kestrel")
    assert not table.dialog.is_visible() and table.unit("Kestrel").get_attribute("aria-current") == "true"


@pytest.mark.parametrize(
    ("file", "body"),
    [("*.wasm", None), ("*.wasm", "junk"), ("app.zip", "junk"), ("core.js", None), ("python_stdlib.zip", None)],
)
def test_a_broken_download_says_so_and_offers_a_retry(visit, site, file, body):
    page = visit("./licences.txt", noisy=True, wait=False).page
    page.route(
        f"**/{file}", lambda route: route.fulfill(body=body, content_type="application/wasm") if body else route.abort()
    )
    page.goto(site)
    expect(page.get_by_role("alert")).to_contain_text("could not start")
    assert "Traceback" not in page.locator("body").inner_text()
    page.unroute_all()
    page.get_by_role("button", name="Retry").click()
    browsing.ready(page)


# Compiling never ends, and the test says when the page's patience runs out.
SLOW_DEVICE = """{
  WebAssembly.instantiateStreaming = () => new Promise(() => window.compiling = true);
  const later = setTimeout;
  window.setTimeout = (work, delay) => delay > 30_000 ? void (window.runOut = work) : later(work, delay);
}"""


@pytest.mark.parametrize("is_held", [False, True])
def test_a_download_is_said_to_have_stalled_only_if_it_has(visit, site, is_held):
    page = visit("./licences.txt", wait=False, script=SLOW_DEVICE).page
    if is_held:
        page.route("**/app.zip", lambda _: None)
    page.goto(site)
    page.wait_for_function("window.compiling")
    if not is_held:
        page.wait_for_load_state("networkidle")
    page.evaluate("runOut()")
    assert ("has stalled" in page.locator("#loading-text").inner_text()) == is_held


def test_python_never_runs_on_a_switched_stack(visit):
    table = visit(script="WebAssembly.promising = () => { throw new Error('Stack switching is on'); };")
    table.press("End turn")
    table.saved()


@pytest.mark.parametrize("lacking", ["WebAssembly", "FinalizationRegistry", "WebAssembly.Tag", "TextDecoder"])
def test_an_old_browser_is_told(visit, lacking):
    page = visit("", script=f"delete window.{lacking};", wait=False, noisy=True).page
    expect(page.get_by_role("alert")).to_contain_text("too old")


@pytest.mark.parametrize("ending", [".mjs", ".wasm"])
def test_a_host_that_serves_the_wrong_type_is_named(visit, monkeypatch, ending):
    monkeypatch.setitem(Handler.extensions_map, ending, "application/octet-stream")
    # A host of its own, of which the browser has nothing cached.
    with browsing.served() as root:
        page = visit("", wait=False, noisy=True, root=root).page
        expect(page.get_by_role("alert")).to_contain_text(f"serves {ending} files as application/octet-stream")


def test_opening_the_page_from_disk_says_to_serve_it(visit):
    page = visit("", root=(browsing.SITE / "index.html").as_uri(), wait=False, noisy=True).page
    expect(page.get_by_role("alert")).to_contain_text("does not run it from a file")


def test_at_a_plain_http_address_a_fight_is_played_kept_and_not_shared_with_the_world(visit, site):
    table = visit(root=site.replace("127.0.0.1", browsing.LAN_NAME))
    assert not table.page.evaluate("isSecureContext")
    table.give("Crypt 24x16.png", picture((1680, 1120)))
    table.press("Import", "True size", "End turn")
    table.reload()
    expect(table.players().page.locator("#caption")).to_contain_text("Maelis to act")
    table.menu("Link for another GM")
    expect(table.dialog).to_contain_text("opens only on this network")


def test_an_unexpected_error_keeps_the_last_good_state(visit):
    table = visit(noisy=True, cold=False)
    table.page.evaluate(
        "() => { const morph = Idiomorph.morph; Idiomorph.morph = () => { Idiomorph.morph = morph; throw new "
        "Error('boom'); }; }"
    )
    table.press("End turn")
    expect(table.alert).to_contain_text("Something unexpected went wrong")
    assert "Traceback" not in table.page.locator("body").inner_text() and table.fight().state.active == ("u1",)
    table.press("End turn")
    assert table.actor() == "Maelis"


def test_a_first_visit_plays_without_the_rest_and_waits_for_it_only_when_it_must(visit, site):
    page = visit("./licences.txt", noisy=True, wait=False, cold=True).page
    page.route("**/rest.zip", lambda route: route.abort())
    page.goto(site)
    table = Table(page)
    table.drag((7, 7), table.at("Snik"))
    expect(page.locator("[data-roll]")).to_be_attached()
    table.press("End turn", "Undo", "Export")
    expect(table.alert).to_contain_text("did not download")
    page.unroute_all()
    assert table.fight().can_redo


def test_every_import_resolves_in_the_shipped_runtime():
    (library,), (app,) = browsing.SITE.glob("*/pyodide/python_stdlib.zip"), browsing.SITE.glob("*/app.zip")
    program = """
import sys, types, sitecustomize
sys.path[:0] = "app.zip", "rest.zip"
for name in ("pyscript", "pyscript.ffi"):
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].__dict__.update(document=None, window=None, create_proxy=None)
for archive in sys.path[:2]:
    for name in sitecustomize.files_in(archive):
        if name.endswith(".py") and name.startswith(("ui/", "engine/")):
            __import__(name[:-3].replace("/", ".").removesuffix(".__init__"))
import csv, hashlib, html, traceback
assert html.unescape("&amp;&minus;&nbsp;") == "&−\\xa0"
for codec in "utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split():
    "é".encode(codec)
print("imported", hashlib.sha256(b"").hexdigest()[:4])
"""
    script = """import {loadPyodide} from 'pyodide'; import {readFileSync} from 'node:fs';
    const [, library, app, program] = process.argv, python = await loadPyodide({stdLibURL: library});
    for (const name of ['app.zip', 'rest.zip']) python.FS.writeFile(name, readFileSync(app.replace('app.zip', name)));
    python.runPython(program);"""
    done = subprocess.run(
        ["node", "--input-type=module", "-e", script, library, app, program], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout == "imported e3b0\n", done.stderr[-1500:]


def test_it_works_offline_and_an_update_is_offered_not_forced(visit, tmp_path):
    folder = tmp_path / "inchmat"
    shutil.copytree(browsing.SITE, folder)
    with browsing.served(folder) as root:
        table = visit(root=root, service_workers="allow")
        page = table.page
        page.wait_for_function("navigator.serviceWorker.controller")
        assert table.fingers.send("Page.getAppManifest")["errors"] == []
        page.evaluate("caches.open('another-site')")
        table.press("End turn")
        (old,) = folder.glob("app-*")
        old.rename(folder / "app-0000000000")
        for name in ("index.html", "service-worker.js", "manifest.webmanifest"):
            (folder / name).write_text((folder / name).read_text("utf-8").replace(old.name, "app-0000000000"), "utf-8")
        page.evaluate("navigator.serviceWorker.ready.then(registration => registration.update())")
        expect(page.locator("#status")).to_contain_text("new version")
        table.reload()
        assert old.name in page.locator("html").get_attribute("data-app")
        with page.expect_navigation():
            table.press("Update now")
        table = Table(page)
        assert "app-0000000000" in page.locator("html").get_attribute("data-app") and table.actor() == "Maelis"
        assert [name for name in page.evaluate("caches.keys()") if not name.startswith("inchmat:")] == ["another-site"]
    # The server is gone now.
    table.reload()
    table.menu("Guide")
    expect(table.dialog.locator(".pages")).to_contain_text("Before the players come")
    table.press("Close")
    table.menu("Rulebook")
    table.press("Close", "Forecast")
    expect(page.locator("[data-fights]")).to_have_attribute("data-fights", re.compile("[1-9]"))

"""The decoder of rosters is fetched only for a roster file, and is there offline."""

from playwright.sync_api import expect

from tools import browsing

ROSTER = "name,hp\r\nSeñor Tröll,41\r\n"


def test_the_decoder_is_fetched_for_the_first_roster_and_again_if_that_failed(visit):
    table = visit(noisy=True, cold=True)
    fetched = "performance.getEntriesByType('resource').filter(each => each.name.endsWith('decoder.zip')).length"
    assert table.page.evaluate(fetched) == 0
    for failure in (lambda route: route.abort(), lambda route: route.fulfill(body="<h1>Sign in to this network</h1>")):
        table.page.route("**/decoder.zip", failure)
        table.give("foes.csv", ROSTER.encode())
        expect(table.alert).to_contain_text("did not download")
        table.page.unroute_all()
    asked = []
    table.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    files = [ROSTER.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    for data in (*files, ROSTER.replace("\n", "").encode("mac-roman")):
        table.give("foes.csv", data)
        expect(table.dialog.locator("tbody th")).to_have_text("Señor Tröll")
        table.press("Close")
    assert asked == ["decoder.zip"]


def test_a_first_roster_opens_offline(visit):
    with browsing.served() as root:
        table = visit(root=root, service_workers="allow")
        table.page.wait_for_function("navigator.serviceWorker.controller")
    # The server is gone now.
    table.give("foes.csv", ROSTER.encode("cp1252"))
    table.press("Import")
    assert table.hp("Señor Tröll") == 41

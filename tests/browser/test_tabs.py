"""Several tabs on one storage, and one tab on a slow device."""

SAMPLE = "Ambush at the toll gate"
STALLED_LOCKS = """if (window.LockManager) {
  const request = LockManager.prototype.request;
  LockManager.prototype.request = function (...parts) {
    const answer = request.apply(this, parts);
    for (const end = performance.now() + 700; performance.now() < end; );
    return answer;
  };
}"""


def test_the_only_tab_is_never_read_only_however_long_it_stalls(visit):
    table = visit(script=STALLED_LOCKS)
    table.press("End turn")
    table.reload()
    table.menu("New encounter")
    table.press("Entwined sample", "Menu", "Encounters")
    table.hit(table.dialog.locator(".item", has_text=SAMPLE))
    table.press("End turn")
    table.saved()
    assert table.actor() == "Snik" and not table.alert.inner_text()


def test_a_browser_that_refuses_locks_has_no_other_tab(visit):
    table = visit(
        script="if (window.LockManager) LockManager.prototype.request = () => Promise.reject(new DOMException());"
    )
    table.press("End turn")
    table.saved()

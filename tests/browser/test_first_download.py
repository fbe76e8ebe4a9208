"""What a first visit downloads and imports before it is ready."""

from pathlib import Path

from tools import browsing

_MOST_BYTES = 4_800_000
_LISTED = Path(__file__).with_name("imported_at_the_start.txt")
_IMPORTED = """async () => {
  const script = Object.assign(document.createElement('script'), {type: 'py'});
  script.textContent = `
import js, sys
origins = {name: getattr(getattr(module, "__spec__", None), "origin", None) for name, module in sys.modules.items()}
js.imported = " ".join(name for name, origin in origins.items() if ".zip/" in str(origin))`;
  document.body.append(script);
  while (!window.imported) await new Promise(requestAnimationFrame);
  return imported.split(' ');
}"""


def test_a_first_visit_keeps_to_its_size_and_imports_only_what_is_listed(visit_in_chromium, site):
    page = visit_in_chromium("./licences.txt", noisy=True, wait=False, cold=True).page
    page.route("**/rest.zip", lambda route: route.abort())
    sizes = browsing.download_before_ready(page, site)
    assert sum(sizes.values()) <= _MOST_BYTES, sizes
    unlisted = sorted(set(page.evaluate(_IMPORTED)) - set(_LISTED.read_text().split()))
    assert not unlisted, f"Import these where they are first used, or add them to {_LISTED.name}: {' '.join(unlisted)}"

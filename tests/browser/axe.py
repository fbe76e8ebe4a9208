"""axe-core's checks of accessibility."""

from tests.support import ROOT

_VIOLATIONS = """async ([selector, rules]) => {
  // axe measures every element of the page, whichever part it checks. Most are the shapes of icons, in no such part.
  if (selector) document.querySelector('body > svg[hidden]').replaceChildren();
  const part = selector ? document.querySelector(selector) : document;
  const only = rules.length ? {runOnly: rules} : {};
  const {violations} = await axe.run(part, {resultTypes: ['violations'], selectors: false, ...only});
  return violations.map(v => [v.id, v.nodes.map(n => n.html.slice(0, 150))]);
}"""


def violations(page, selector="", rules=()):
    """In the whole page, or in one part, by all rules or only some. Checking a part leaves the page's icons blank."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    return page.evaluate(_VIOLATIONS, [selector, rules])

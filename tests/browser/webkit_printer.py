"""Prints the site's mat from WebKitGTK, for test_printing.py. It runs in the system's Python, which has PyGObject.

Its arguments are the site's address, a folder, and papers such as iso_a4:0.25, with their margins in inches.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402

address, folder, *papers = sys.argv[1:]
PRESS_PRINT = """(async () => {
  const pause = () => new Promise((done) => setTimeout(done, 500));
  const until = async (find) => { while (!find()) await pause(); await pause(); return find(); };
  const named = (name) => [...(document.querySelector('dialog[open]') || document).querySelectorAll('button')].find(
    (each) => each.getClientRects().length && (each.ariaLabel || each.innerText).trim() === name);
  await until(() => document.querySelector('html[data-ready]'));
  addEventListener('afterprint', (event) => event.stopImmediatePropagation());
  window.print = () => webkit.messageHandlers.print.postMessage('');
  for (const name of ['Menu', 'Table', 'Print']) (await until(() => named(name))).click();
  const paper = await until(() => [...document.querySelectorAll('dialog option')].find((one) => one.text === 'PAPER'));
  paper.selected = true;
  for (const kind of ['input', 'change']) paper.parentNode.dispatchEvent(new Event(kind, {bubbles: true}));
  (await until(() => named('Print'))).click();
})(); 0"""


def next_paper(*_):
    if not papers:
        Gtk.main_quit()
        return
    view.evaluate_javascript(PRESS_PRINT.replace("PAPER", "A4" if "a4" in papers[0] else "Letter"), -1)


def print_to_file(*_):
    paper = papers.pop(0)
    name, margin = paper.split(":")
    setup, settings = Gtk.PageSetup(), Gtk.PrintSettings()
    setup.set_paper_size(Gtk.PaperSize.new(name))
    for side in ("top", "right", "bottom", "left"):
        getattr(setup, f"set_{side}_margin")(float(margin), Gtk.Unit.INCH)
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, f"file://{folder}/{paper}.pdf")
    operation = WebKit2.PrintOperation(web_view=view, page_setup=setup, print_settings=settings)
    operation.connect("finished", next_paper)
    operation.print_()


view, window = WebKit2.WebView(is_ephemeral=True), Gtk.Window(default_width=1440, default_height=900)
view.get_user_content_manager().register_script_message_handler("print")
view.get_user_content_manager().connect("script-message-received::print", print_to_file)
view.connect("load-changed", lambda _, event: event == WebKit2.LoadEvent.FINISHED and next_paper())
view.load_uri(f"{address}?sample=mage-wars")
window.add(view)
window.show_all()
GLib.timeout_add_seconds(240, Gtk.main_quit)
Gtk.main()

"""Writing in the editor, as a GM does."""


def write(table, *steps):
    """A step is "Button", "Label: text to type" or "Label > option to choose". Of fields with one label, the last."""
    for step in steps:
        label, typed, text = step.partition(": ")
        name, chosen, option = step.partition(" > ")
        if typed:
            table.dialog.get_by_label(label, exact=True).last.fill(text)
        elif chosen:
            table.dialog.get_by_role("combobox", name=name, exact=True).last.select_option(label=option)
        elif (item := _item(table, step)).count() and not table.button(step).count():
            table.hit(item.first)
        else:
            table.press(step)


def _item(table, name):
    """A pattern or a sheet in a list, which has more words than its name."""
    return table.dialog.locator(".item").filter(has=table.page.get_by_text(name, exact=True))


def sentence(table):
    return table.page.locator("#sentence")


def card_row(table, name):
    """In the editor if that is open, and otherwise in the drawer."""
    scope = table.dialog if table.dialog.is_visible() else table.page.locator("#panel")
    return scope.locator(f'[data-row="{name}"]')


def open_row(table, name):
    table.hit(card_row(table, name).locator(".item"))


def open_sheet(table):
    """That of the acting unit, in the drawer."""
    table.keys("s")

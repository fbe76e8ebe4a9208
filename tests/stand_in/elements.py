"""As much of the DOM as the page uses, over lxml."""

import re
from functools import cache
from types import SimpleNamespace

import lxml.html
from cssselect import HTMLTranslator
from lxml import etree

from tests.support import ROOT


class _Translator(HTMLTranslator):
    def xpath_attrib_includes(self, xpath, name, value):
        """A plain search first, which spares most elements the slow test for a whole word."""
        return super().xpath_attrib_includes(self.xpath_attrib_substringmatch(xpath, name, value), name, value)


_CSS = _Translator()
# lxml.html's own parser calls Python to choose the class of each node that is looked at.
_CLASSES = etree.ElementNamespaceClassLookup(etree.ElementDefaultClassLookup(lxml.html.HtmlElement))
_CLASSES.get_namespace(None).update(
    {"input": lxml.html.InputElement, "select": lxml.html.SelectElement, "textarea": lxml.html.TextareaElement}
)
_PARSER = etree.HTMLParser()
_PARSER.set_element_class_lookup(_CLASSES)
_BY_ID = etree.XPath("descendant::*/@id[. = $name]/..")
_INDEX = (ROOT / "index.html").read_text("utf-8")


@cache
def matcher(selector, axis="descendant::"):
    return etree.XPath(_CSS.css_to_xpath(selector, prefix=axis))


class _Dataset:
    def __init__(self, node):
        vars(self)["_node"] = node

    def __setattr__(self, name, value):
        self._node.set(f"data-{name}", str(value))


class _Style(SimpleNamespace):
    def setProperty(self, name, value):
        setattr(self, name, value)


class _Classes:
    def __init__(self, node):
        self._classes = node.classes

    def add(self, name):
        self._classes.add(name)

    def toggle(self, name, on):
        self._classes.add(name) if on else self._classes.discard(name)


def _parsed(markup):
    return etree.fromstring(f"<html><body>{markup or ''}</body></html>", _PARSER)[0]


class Element:
    """One for each node, so that its listeners and its style stay with it."""

    clientWidth, clientHeight, offsetHeight, hidden = 1100, 740, 0, False

    def __init__(self, document, node):
        self.document, self.node = document, node
        self.listeners, self.style = {}, _Style()

    dataset = property(lambda self: _Dataset(self.node))
    classList = property(lambda self: _Classes(self.node))
    className = property(None, lambda self, names: self.node.set("class", names))
    textContent = property(lambda self: self.node.text_content())
    open = property(lambda self: "open" in self.node.attrib)
    type = property(lambda self: self.node.get("type"))
    children = property(lambda self: SimpleNamespace(item=lambda index: self.document.element(self.node[index])))
    content = property(lambda self: self.node)
    innerHTML = property(None, lambda self, markup: self.fill(_parsed(markup)))

    def fill(self, parent):
        self.node.text, self.node[:] = parent.text, list(parent)

    def insertAdjacentHTML(self, where, markup):
        parsed = list(_parsed(markup))
        for new in parsed if where == "beforeend" else reversed(parsed):
            if where == "afterend":
                self.node.addnext(new)
            else:
                self.node.insert(0 if where == "afterbegin" else len(self.node), new)

    def remove(self):
        self.node.getparent().remove(self.node)

    def getAttribute(self, name):
        return self.node.get(name)

    def setAttribute(self, name, value):
        self.node.set(name, value)

    def removeAttribute(self, name):
        self.node.attrib.pop(name, None)

    def toggleAttribute(self, name, on):
        self.node.set(name, "") if on else self.node.attrib.pop(name, None)

    def matches(self, selector):
        return self.document.is_in(selector, self.node)

    def closest(self, selector):
        found = matcher(selector, "ancestor-or-self::")(self.node)
        return self.document.element(found[-1] if found else None)

    def addEventListener(self, kind, listener, _=None):
        self.listeners.setdefault(kind, []).append(listener)

    def showModal(self):
        self.toggleAttribute("open", True)

    def close(self):
        self.toggleAttribute("open", False)

    def focus(self, _=None):
        self.document.activeElement = self

    def click(self):
        """The file input's. No chooser opens: a test gives the file."""

    def getBoundingClientRect(self):
        return SimpleNamespace(left=0, top=0, width=0, height=0)

    def getAnimations(self, _):
        return []

    def scrollIntoView(self, _):
        pass


class Document(Element):
    hidden, visibilityState, fullscreenEnabled = False, "visible", False

    def __init__(self):
        super().__init__(self, etree.fromstring(_INDEX, _PARSER))
        self._elements, self._by_id = {}, {}
        self.documentElement = self.element(self.node)
        self.body = self.activeElement = self.element(self.node.body)

    def element(self, node):
        if node is not None and node not in self._elements:
            self._elements[node] = Element(self, node)
        return self._elements.get(node)

    def is_in(self, selector, node):
        # Only a selector that names no ancestor can be tried on one node.
        parts = selector.split(", ")
        return any(node in (self.select(part) if " " in part else matcher(part, "self::")(node)) for part in parts)

    def querySelector(self, selector):
        return self.element(next(iter(self.select(selector)), None))

    def querySelectorAll(self, selector):
        return [*map(self.element, self.select(selector))]

    def getElementById(self, name):
        node = self._by_id.get(name)
        if node is None or node.get("id") != name or self.node not in node.iterancestors("html"):
            node = self._by_id[name] = next(iter(_BY_ID(self.node, name=name or "")), None)
        return self.element(node)

    def select(self, selector):
        """A selector that begins with an id is tried only within that element."""
        if found := re.fullmatch(r"#([\w-]+)(?: ([^,+~>][^,]*))?", selector):
            start = self.getElementById(found[1])
            return [] if start is None else matcher(found[2])(start.node) if found[2] else [start.node]
        return matcher(selector)(self.node)

    def createElement(self, tag):
        return Element(self, lxml.html.Element(tag))


def morph(element, content, how):
    if how["morphStyle"] == "innerHTML":
        element.fill(content)
    else:
        element.node.getparent().replace(element.node, content[0])

"""An HTML page, read for its elements and for the requests that it offers."""

from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit


@dataclass(frozen=True)
class Ask:
    """A request. Its file inputs are only named, for the sender to fill."""

    method: str
    path: str
    query: dict = field(default_factory=dict)
    form: dict = field(default_factory=dict)
    files: tuple = ()
    button: str = ""

    @classmethod
    def to(cls, method, address):
        parts = urlsplit(address)
        return cls(method, parts.path, dict(parse_qsl(parts.query, keep_blank_values=True)))

    def carrying(self, values):
        if self.method == "GET":
            return replace(self, query=self.query | values)
        return replace(self, form=self.form | values)


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address, self.elements, self.text = address, [], ""
        self._links, self._forms = [], {}
        self._form = self._select = self._textarea = None
        self.feed(html)

    def asks(self):
        """Each link, and each form as each of its buttons would send it."""
        yield from self._links
        for form in self._forms.values():
            for button in form["buttons"] or [{}]:
                method = button.get("formmethod", form["method"]).upper()
                if method == "DIALOG":
                    continue
                address = urljoin(self.address, button.get("formaction", form["action"]))
                pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
                ask = Ask.to(method, address).carrying(form["values"] | pressed)
                label = "".join(f"{name}={value[:12]}" for name, value in pressed.items())
                yield replace(ask, files=tuple(form["files"]), button=label)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        self.elements.append((tag, attrs))
        for address in (attrs.get("href", ""), attrs.get("hx-get", "")):
            if address.startswith(("/", "?")):
                self._links.append(Ask.to("GET", urljoin(self.address, address)))
        if tag == "form":
            self._form = self._form_called(attrs.get("id", len(self.elements)))
            self._form.update(method=attrs.get("method", "get"), action=attrs.get("action", ""))
        elif form := self._form_called(attrs["form"]) if "form" in attrs else self._form:
            self._control(form, tag, attrs)

    def _form_called(self, name):
        blank = {"method": "get", "action": "", "values": {}, "files": [], "buttons": []}
        return self._forms.setdefault(name, blank)

    def _control(self, form, tag, attrs):
        name, values = attrs.get("name"), form["values"]
        kind = attrs.get("type", "submit" if tag == "button" else "")
        if kind == "submit":
            form["buttons"].append(attrs)
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in values:
                values[self._select] = attrs.get("value", "")
        elif tag == "select":
            self._select = name
        elif not name or name == "csrfmiddlewaretoken":
            return
        elif tag == "textarea":
            self._textarea, values[name] = (values, name), ""
        elif kind == "file":
            form["files"].append(name)
        elif tag == "input" and (kind not in ("checkbox", "radio") or "checked" in attrs):
            values[name] = attrs.get("value", "on" if kind == "checkbox" else "")

    def handle_data(self, data):
        self.text += data
        if self._textarea:
            values, name = self._textarea
            values[name] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        self._textarea = None

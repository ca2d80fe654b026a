"""`{% page_links request page %}`: numbered links, which keep the rest of the address."""

from html import escape
from typing import Any

from django import template
from django.core.paginator import Page
from django.http import HttpRequest
from django.utils.http import urlencode
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def page_links(request: HttpRequest, page: "Page[Any]") -> SafeString:
    others = [(name, values) for name, values in request.GET.lists() if name != "page"]
    start = escape(urlencode([*others, ("page", "")], doseq=True))

    def link(number: int) -> str:
        current = ' aria-current="page"' if number == page.number else ""
        return f'<a href="?{start}{number}"{current}>{number}</a>'

    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return SafeString("\n".join(link(n) if isinstance(n, int) else escape(str(n)) for n in numbers))

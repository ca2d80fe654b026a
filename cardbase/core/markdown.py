"""A designer's Markdown as HTML that is safe to put in a page."""

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def render_markdown(text: str, top_level: int = 2, *, link_rel: str = "") -> SafeString:
    """Render Markdown with `top_level` as its highest heading, and `link_rel` on each link."""
    tokens = _MARKDOWN.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    shift = top_level - min((int(token.tag[1]) for token in headings), default=top_level)
    for token in headings:
        token.tag = f"h{min(int(token.tag[1]) + shift, 6)}"
    for token in tokens:
        # A table's alignment comes as an inline style, which the CSP forbids.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        for child in token.children or ():
            if link_rel and child.type == "link_open":
                child.attrs = {"rel": link_rel, **child.attrs}
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return mark_safe(html)

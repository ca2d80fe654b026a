"""`{% fragment snapshot KEY... %}...{% endfragment %}`: a part of a page that is rendered once.

The keys name all that it depends on, besides the snapshot and the language.
"""

from django import template
from django.template.base import FilterExpression, Parser, Token

from cardbase.catalogue.fragments import fragments_of

register = template.Library()


class FragmentNode(template.Node):
    def __init__(self, nodelist: template.NodeList, arguments: list[FilterExpression]) -> None:
        self.nodelist, self.arguments = nodelist, arguments

    def render(self, context: template.Context) -> str:
        snapshot, *keys = (argument.resolve(context) for argument in self.arguments)
        if not snapshot:  # The pages that mend a broken game have none.
            return self.nodelist.render(context)
        return fragments_of(snapshot).get((self, *keys), lambda: self.nodelist.render(context))


@register.tag
def fragment(parser: Parser, token: Token) -> FragmentNode:
    nodelist = parser.parse(("endfragment",))
    parser.delete_first_token()
    return FragmentNode(nodelist, list(map(parser.compile_filter, token.split_contents()[1:])))

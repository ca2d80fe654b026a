from django.urls import path, register_converter

from cardbase.catalogue.converters import TermName
from cardbase.catalogue.views import rulebook

register_converter(TermName, "term")

urlpatterns = [
    *(path(f"{n}/", rulebook.rules_page, name=n) for n in "keywords editions colors tribes formats".split()),
    path("search-help/", rulebook.rules_page, name="search_help"),
    path("editions/<term:name>/", rulebook.rules_page, name="edition"),
    path("formats/<term:format_id>/", rulebook.rules_page, name="format"),
]

from django.urls import path, register_converter

from cardbase.catalogue.reference import rulebook
from cardbase.catalogue.reference import views as reference
from cardbase.catalogue.reference.converters import TermName

register_converter(TermName, "term")

urlpatterns = [
    path("formats/", rulebook.formats_page, name="formats"),
    path("formats/<term:format_id>/", rulebook.format_page, name="format"),
    path("editions/", reference.editions_page, name="editions"),
    path("editions/<term:name>/", reference.edition_page, name="edition"),
    path("colors/", reference.colors_page, name="colors"),
    path("tribes/", reference.tribes_page, name="tribes"),
    path("keywords/", reference.keywords_page, name="keywords"),
    path("search-help/", reference.search_help_page, name="search_help"),
]

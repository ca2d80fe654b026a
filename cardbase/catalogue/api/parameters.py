"""What a client may ask about cards."""

from rest_framework import serializers

from cardbase.core.api.parameters import Paging, Parameters, Text


class Search(Paging):
    q = Text(default="", allow_blank=True, help_text="A query, as on the search page.")


class PrintingSearch(Search):
    edition = Text(default="", allow_blank=True, help_text="An edition's name, code or alias.")


class Completion(Parameters):
    q = Text(default="", allow_blank=True, help_text="Part of a name.")
    limit = serializers.IntegerField(min_value=1, max_value=50, default=10)


class Lookup(Parameters):
    name = Text(help_text="A card's name, label or alias. Case and accents may differ.")

"""What a client may send. Each class both checks the input and describes it in the schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from rules import InputError

PAGE_SIZE = 100
LARGEST_PAGE = 500


@contextmanager
def blaming(parameter: str) -> Iterator[None]:
    """Say which parameter a problem is in."""
    try:
        yield
    except InputError as error:
        raise error.at(key=parameter) from None


class Text(serializers.CharField):
    """Kept as sent, so that positions and line numbers hold. A number is not taken for text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class Parameters(serializers.Serializer[None]):
    @classmethod
    def read(cls, data: object) -> dict[str, Any]:
        given = cls(data=data)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)


class StrictParameters(Parameters):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A misspelt setting must not pass for one that took effect."""
        if strange := self.initial_data.keys() - {*self.fields, "csrfmiddlewaretoken"}:
            # A lone surrogate in a name could not be sent back.
            names = sorted(name.encode(errors="replace").decode() for name in strange)
            message = _("There is no such setting.")
            raise serializers.ValidationError(dict.fromkeys(names, message), "unknown_setting")
        return attrs


class Paging(Parameters):
    page = serializers.IntegerField(min_value=1, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=LARGEST_PAGE, default=PAGE_SIZE)

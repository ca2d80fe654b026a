"""Lists, a page at a time."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from cardbase.core.api.answers import Answer, From
from cardbase.core.api.parameters import Paging


class Pagination(PageNumberPagination):
    """Refuses a bad `page` or `page_size`, where DRF would pass over it."""

    invalid_page_message = "{message}"

    def get_page_size(self, request: Request) -> Any:
        return Paging.read(request.query_params)["page_size"]

    def get_page_number(self, request: Request, paginator: object) -> Any:
        return Paging.read(request.query_params)["page"]

    def get_previous_link(self) -> str | None:
        """Keep `page=1` in the link, since a client may read the number there."""
        link = super().get_previous_link()
        if not link or not self.page:
            return None
        return replace_query_param(link, "page", self.page.number - 1)


class PageJson(Answer):
    count: Annotated[int, From("page.paginator.count")]
    next: Annotated[str | None, From(Pagination.get_next_link)]
    previous: Annotated[str | None, From(Pagination.get_previous_link)]

    @classmethod
    def of(cls, request: Request, items: Any, each: Callable[[Any], Answer], **more: Any) -> Self:
        """Make the page that the request asks for. Only its own items are passed to `each`."""
        pagination = Pagination()
        try:
            page: list[Any] = pagination.paginate_queryset(items, request) or []
        except NotFound as error:
            raise NotFound({"page": str(error)}, code="no_such_page") from None
        return cls.read(pagination, results=list(map(each, page)), **more)

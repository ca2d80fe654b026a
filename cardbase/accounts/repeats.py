"""Recognising a form that arrives twice, where what it makes has no key to know it by.

The form's field `newest` holds the highest id that its page listed.
"""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from cardbase.accounts.models import User


def made_already(request: HttpRequest, alike: QuerySet[Any]) -> bool:
    """Whether one of these is newer than the form. Call it in the transaction that makes one."""
    # A second click may overtake the first, so they queue for the user's row.
    User.objects.select_for_update(no_key=True).filter(pk=request.user.pk or 0).first()
    try:
        return alike.filter(pk__gt=int(request.POST["newest"])).exists()
    except (KeyError, ValueError):
        return False

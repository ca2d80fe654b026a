from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from cardbase.catalogue.print_jobs import deck_faces
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.views.printing import pdf_response
from cardbase.catalogue.wording.problems import describe_problem
from rules import Deck, InputError


def deck_pdf(
    request: HttpRequest, snapshot: Snapshot, deck: Deck, name: str, back: str
) -> HttpResponseBase:
    """The deck's sheets, or the page at `back` with the reason why there are none."""
    try:
        return pdf_response(request, snapshot, deck_faces(deck), name)
    except InputError as error:
        for problem in error.problems:
            messages.error(request, describe_problem(problem))
        return redirect(back)

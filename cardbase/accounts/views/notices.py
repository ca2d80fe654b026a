from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def notice(request: HttpRequest, heading: str, text: str, status: int = 200) -> HttpResponse:
    """A page that says only how things stand, and what to do next."""
    context = {"heading": heading, "text": text}
    return render(request, "accounts/notice.html", context, status=status)

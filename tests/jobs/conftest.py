import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import RequestFactory
from django_tasks import task_backends
from django_tasks.backends.dummy import DummyBackend

from cardbase.accounts.visitors import ensure_visitor_key
from cardbase.jobs.running import new_job, start_job
from cardbase.jobs.state import SHORT_PRINTS


@pytest.fixture(autouse=True)
def own_cache(settings, tmp_path):
    settings.CACHE_DIR = tmp_path / "data" / "cache"


@pytest.fixture
def backend(settings):
    usual = task_backends["default"]

    def use(kind):
        task_backends["default"] = kind("default", settings.TASKS["default"])

    yield use
    task_backends["default"] = usual


@pytest.fixture
def queued(backend, settings):
    """Jobs wait until the test runs them."""
    settings.PRINT_WAIT_SECONDS = 0
    backend(DummyBackend)


@pytest.fixture
def visitor():
    """`visitor()` gives a function that starts jobs as one new visitor."""

    def arrive(address="127.0.0.1"):
        request = RequestFactory().get("/", REMOTE_ADDR=address)
        request.user, request.session = AnonymousUser(), SessionStore()
        ensure_visitor_key(request)
        request.session.save()

        def start(task, *arguments, lane=SHORT_PRINTS):
            job = new_job(request, "Cards", "/")
            job.lane = lane
            return start_job(job, task, *arguments)

        return start

    return arrive

"""PostgreSQL for real sites. The suite's own DATABASE_URL names the server."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.sites import Site


@pytest.fixture
def new_postgres():
    """`new_postgres()` gives the URL of an empty database, which lasts as long as the test."""
    url = os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        pytest.skip("DATABASE_URL does not name a PostgreSQL server")
    with postgres_databases(url) as create:
        yield create


@contextmanager
def postgres_databases(url):
    names = []
    with psycopg.connect(url, autocommit=True) as server:

        def create():
            names.append(f"site_{secrets.token_hex(6)}")
            server.execute(f"CREATE DATABASE {names[-1]}")
            return urlsplit(url)._replace(path=f"/{names[-1]}").geturl()

        yield create
        for name in names:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_site(request, tmp_path):
    """A site that has never started, on each kind of database."""
    if request.param == "sqlite":
        return Site(tmp_path / "data")
    return Site(tmp_path / "data", DATABASE_URL=request.getfixturevalue("new_postgres")())

import pytest

from tests.sites import Site


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_site(request, tmp_path):
    """A site that has never started, on each kind of database."""
    if request.param == "sqlite":
        return Site(tmp_path / "data")
    return Site(tmp_path / "data", DATABASE_URL=request.getfixturevalue("new_postgres")())
